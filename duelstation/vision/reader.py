"""From one picture to its cards."""

import numpy as np

from duelstation.errors import ImageError
from duelstation.vision.candidates import gaps_in_fans
from duelstation.vision.grouping import group_corners
from duelstation.vision.inputs import Array
from duelstation.vision.reading import Reading
from duelstation.vision.search import IndexSearch, Picture


class CardReader:
    """Reads BGR pictures. One reader serves one thread."""

    def __init__(self) -> None:
        self._search = IndexSearch()

    def read(self, image: Array, decks: int = 1) -> Reading:
        """The cards in `image`; a card can be there once for each of the `decks`."""
        picture, search = picture_of(image), self._search
        corners = search.read_new(picture, search.glance(picture), [])
        corners += search.read_new(picture, gaps_in_fans(corners), corners)
        reading = group_corners(corners, decks)
        if reading.sure and not reading._faint and not picture.needs_a_look(corners):
            return reading
        corners += search.read_new(picture, search.look(picture), corners)
        if picture.needs_a_closer_look(corners):
            corners += search.read_new(picture, search.look_closer(picture), corners)
        corners += search.read_new(picture, gaps_in_fans(corners), corners)
        return group_corners(corners, decks)


def picture_of(image: Array) -> Picture:
    if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
        raise ImageError("A picture must be an 8-bit array of rows, columns and B, G, R.")
    return Picture(image)
