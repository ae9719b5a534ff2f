"""The picture of one card, with a record of where its indices are printed."""

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2

from duelstation.vision.nets.inputs import GLYPHS
from duelstation.vision.seen.pose import Array
from models.assets import CYRILLIC_QUEEN
from models.chance import Colour
from models.ink import stamp, turned
from models.sheets import Box

# The Russian queen and ace share the reader's outputs for the German queen and the French ace.
_READ_AS = {CYRILLIC_QUEEN: "D", "T": "1"}

Point = tuple[float, float]


class Mark(NamedTuple):
    """An index on a face. It runs from `start` to `end`; the boxes hold what must be seen."""

    glyph: int
    suit: int
    start: Point
    end: Point
    rank_box: Box
    suit_box: Box
    on_right: bool = False


@dataclass
class Face:
    image: Array
    marks: list[Mark] = field(default_factory=list)

    def add_both_ends(self, mark: Mark) -> None:
        height, width = self.image.shape[:2]

        def opposite(box: Box) -> Box:
            return width - box[2], height - box[3], width - box[0], height - box[1]

        other_end = mark._replace(
            start=(width - mark.start[0], height - mark.start[1]),
            end=(width - mark.end[0], height - mark.end[1]),
            rank_box=opposite(mark.rank_box),
            suit_box=opposite(mark.suit_box),
        )
        self.marks += [mark, other_end]

    def add_indices(
        self, glyph: str, suit: int, rank_box: Box, suit_box: Box, corners: int
    ) -> None:
        width = self.image.shape[1]
        label = GLYPHS.index(_READ_AS.get(glyph, glyph))
        for on_right in (False, True)[: corners // 2]:
            if on_right:
                rank_box, suit_box = (
                    (width - b[2], b[1], width - b[0], b[3]) for b in (rank_box, suit_box)
                )
            ends = _index_ends(rank_box, suit_box)
            self.add_both_ends(Mark(label, suit, *ends, rank_box, suit_box, on_right))

    def print_frame(self, left: float, top: float, ink: Colour, thickness: int = 1) -> None:
        height, width = self.image.shape[:2]
        corners = (round(left), round(top)), (round(width - left), round(height - top))
        cv2.rectangle(self.image, *corners, ink, thickness, cv2.LINE_AA)

    def stamp_both_ends(self, mask: Array, x: float, y: float, ink: Colour) -> None:
        height, width = self.image.shape[:2]
        stamp(self.image, mask, x, y, ink)
        stamp(self.image, turned(mask), width - x, height - y, ink)


def box_around(mask: Array, x: float, y: float) -> Box:
    height, width = mask.shape
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _index_ends(rank_box: Box, suit_box: Box) -> tuple[Point, Point]:
    """A line down the card, as long as a crop must be to hold both the rank and the suit."""
    suit_x, suit_y = (suit_box[0] + suit_box[2]) / 2, (suit_box[1] + suit_box[3]) / 2
    if suit_y > rank_box[3]:
        return (suit_x, rank_box[1]), (suit_x, suit_box[3])
    # The suit is beside the rank.
    x, y = (rank_box[0] + suit_box[2]) / 2, (rank_box[1] + rank_box[3]) / 2
    length = max(1.25 * (suit_box[2] - rank_box[0]), 1.8 * (rank_box[3] - rank_box[1]))
    return (x, y - length / 2), (x, y + length / 2)
