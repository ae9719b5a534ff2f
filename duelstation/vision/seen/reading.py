"""What the reader reports about one picture."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from duelstation.cards import Card
from duelstation.vision.seen.pose import Array, Point, Pose

CHOICES = 53  # the 52 cards by code, then the joker
FRENCH_INDICES, UNO_INDICES = "french", "uno"
_SURE = 0.9
SETTLED = 0.97  # clarity
SUSPECTED = 0.5  # legibility
STILL = 0.6  # pixels; a lying card seems to move less than this from one frame to the next


class Corner(NamedTuple):
    """One index: how likely it is to be one at all, and if so, to be each card."""

    pose: Pose
    presence: float
    chances: Array
    on_right: float
    smear: float = 0.0  # in index heights
    kind: str = FRENCH_INDICES
    found: float = 1.0  # the finder's own chance that it is an index
    # Only a live picture has these two.
    step: Point | None = None  # pixels moved since the frame before
    age: int = 0  # looks for which it has lain still

    @property
    def label(self) -> int:
        return int(self.chances.argmax())

    @property
    def name(self) -> tuple[str, int]:
        return self.kind, self.label

    @property
    def clarity(self) -> float:
        return self.presence * self.chances.item(self.chances.argmax())  # max() is slower


@dataclass(frozen=True, eq=False)
class SeenCard:
    """One physical card, with its clearest corner first."""

    corners: tuple[Corner, ...]
    chances: Array
    presence: float
    aside: str = ""  # its name, if it is a taught card that is not in play
    is_foreign: bool = False  # its index is of another kind of pack
    outline: Array | None = None  # if it was read by its whole face
    is_too_covered: bool = False  # what would tell it from another card is under the next

    @cached_property
    def card(self) -> Card:
        return Card(int(self.chances.argmax()))

    @cached_property
    def confidence(self) -> float:
        return float(self.chances.max()) * self.presence

    @property
    def sure(self) -> bool:
        return self.confidence >= _SURE

    @property
    def pose(self) -> Pose:
        """That of its clearest corner."""
        return self.corners[0].pose

    @property
    def index_height(self) -> float:
        """Pixels from the top of the rank to the foot of the suit."""
        return self.corners[0].pose.height

    @property
    def outlines(self) -> list[Array]:
        """Four (x, y) points around each part that was read."""
        if self.outline is not None:
            return [self.outline]
        box = [(-0.36, -0.58), (0.36, -0.58), (0.36, 0.58), (-0.36, 0.58)]
        return [np.array([c.pose.moved(*at, 0, 0).centre for at in box]) for c in self.corners]

    @cached_property
    def legibility(self) -> float:
        """The chance that it is there and of the rank read; a thumb may well cover its suit."""
        rank = self.card.rank
        return self.presence * float(self.chances[4 * rank : 4 * rank + 4].sum())

    @cached_property
    def solidity(self) -> float:
        """The chance that it is a card at all. Clutter reads as a little of every rank."""
        if self.outline is not None:
            return self.presence  # a half-covered six is as like a seven as an eight
        ranks = np.add.reduceat(self.chances, np.arange(0, CHOICES, 4))
        return self.presence * float(np.sort(ranks)[-2:].sum())

    @property
    def age(self) -> int:
        """For how many looks some corner of it has lain untouched."""
        return max(corner.age for corner in self.corners)

    @property
    def x(self) -> float:
        """The x of its topmost corner, which is what orders a fan."""
        return min((corner.pose for corner in self.corners), key=attrgetter("y", "x")).x

    def gap_to(self, other: "SeenCard") -> float:
        """The distance between the two cards' nearest corners, in index heights."""
        gaps = (a.pose.distance_to(b.pose) for a in self.corners for b in other.corners)
        return min(gaps) / self.index_height


@dataclass(frozen=True)
class Reading:
    """The cards in a picture, left to right."""

    seen: tuple[SeenCard, ...] = ()
    faint: tuple[SeenCard, ...] = ()  # too unclear to report, but perhaps cards
    strays: tuple[SeenCard, ...] = ()  # cards that are not in play, or of another kind of pack
    unknown: tuple[Corner, ...] = ()  # marks on things that are shaped like cards, but not known

    @property
    def everything(self) -> tuple[SeenCard, ...]:
        return self.seen + self.faint + self.strays

    @property
    def aside(self) -> tuple[str, ...]:
        return tuple(stray.aside for stray in self.strays if stray.aside)

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(seen.card for seen in self.seen)

    @property
    def sure(self) -> bool:
        """Whether there are cards, each is clear, and nothing else is likely to be one."""
        doubtful = any(faint.legibility > SUSPECTED for faint in self.faint)
        cards = self.seen + self.strays
        return bool(cards) and not doubtful and all(c.sure and not c.is_foreign for c in cards)
