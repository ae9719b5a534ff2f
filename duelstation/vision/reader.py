"""From one picture to its cards."""

from duelstation.vision.faces import table
from duelstation.vision.faces.album import album_of
from duelstation.vision.faces.face import Face
from duelstation.vision.faces.reading import FaceReader
from duelstation.vision.faces.search import SEARCHES, CardSearch, whole_of
from duelstation.vision.frames.picture import Picture
from duelstation.vision.indices.candidates import Candidate, gaps_in_fans
from duelstation.vision.indices.grouping import group_corners
from duelstation.vision.indices.search import (
    IndexSearch,
    needs_a_closer_look,
    needs_a_look,
    suits_careful_finder,
)
from duelstation.vision.pack import ORDINARY, Pack
from duelstation.vision.seen.outlines import middle
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import Reading

_MOST_ZOOMS = 3
_A_CARD = 0.9  # presence


class CardReader:
    """Reads BGR pictures. One reader serves one thread."""

    def __init__(self) -> None:
        self.index_search = IndexSearch()
        self.card_search = CardSearch()

    def read(self, image: Array, decks: int = 1, pack: Pack = ORDINARY) -> Reading:
        """The cards in `image`; a card can be there once for each of the `decks`."""
        picture = Picture(image)
        reading = self._by_index(picture, decks, pack.indices) if pack.indices else Reading()
        if not pack.cards:
            return reading
        faces = {face: face.seen() for face in self._faces(picture, pack)}
        return table.reading_of(faces, reading, decks)

    def _by_index(self, picture: Picture, decks: int, kind: str) -> Reading:
        search = self.index_search
        carefully = suits_careful_finder(kind)
        corners = search.read_new(picture, search.glance(picture, carefully), [])
        corners += search.read_new(picture, gaps_in_fans(corners), corners)
        reading = group_corners(corners, decks, kind)
        if reading.sure and not reading.faint and not needs_a_look(picture, corners):
            return reading
        corners += search.read_new(picture, search.look(picture, carefully), corners)
        if needs_a_closer_look(picture, corners):
            corners += search.read_new(picture, search.look_closer(picture, carefully), corners)
        corners += search.read_new(picture, gaps_in_fans(corners), corners)
        reading = group_corners(corners, decks, kind)
        if not carefully or any(card.sure for card in reading.everything):
            return reading
        corners += search.read_new(picture, self._on_bare_cards(picture), corners)
        return group_corners(corners, decks, kind)

    def _on_bare_cards(self, picture: Picture) -> list[Candidate]:
        """A joker's mark may be far smaller than an index, but its card is plain to see."""
        fits = [fit for fit in self.card_search.find(picture, []) if fit.presence > _A_CARD]
        found = []
        for fit in fits[:_MOST_ZOOMS]:
            found += self.index_search.joker_marks(picture, fit.outline)
            if fit.is_plainly_a_card:
                found += self.index_search.zoom(picture, middle(fit.outline), carefully=True)
        return found

    def _faces(self, picture: Picture, pack: Pack) -> list[Face]:
        reader = FaceReader(picture, album_of(pack), self.card_search)
        faces = [reader.read(whole_of(picture))]
        for turn in range(len(SEARCHES)):
            faces = reader.with_more(faces, [face for face in faces if face.is_settled], turn)
        return faces
