"""From one picture to its cards."""

from duelstation.vision.candidates import gaps_in_fans
from duelstation.vision.grouping import group_corners
from duelstation.vision.inputs import Array
from duelstation.vision.reading import Reading
from duelstation.vision.search import IndexSearch, Picture


class CardReader:
    """Reads BGR pictures. One reader serves one thread."""

    def __init__(self) -> None:
        self.search = IndexSearch()

    def read(self, image: Array, decks: int = 1) -> Reading:
        """The cards in `image`; a card can be there once for each of the `decks`."""
        picture = Picture(image)
        corners = self.search.read_new(picture, self.search.glance(picture), [])
        corners += self.search.read_new(picture, gaps_in_fans(corners), corners)
        reading = group_corners(corners, decks)
        if reading.sure and not reading.faint and not picture.needs_a_look(corners):
            return reading
        corners += self.search.read_new(picture, self.search.look(picture), corners)
        if picture.needs_a_closer_look(corners):
            corners += self.search.read_new(picture, self.search.look_closer(picture), corners)
        corners += self.search.read_new(picture, gaps_in_fans(corners), corners)
        return group_corners(corners, decks)
