"""A whole card that has been found, and what it has been read as."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from duelstation.cards import JOKER
from duelstation.vision.faces import belief
from duelstation.vision.faces.album import Album, Guess
from duelstation.vision.nets.cards import Fit
from duelstation.vision.pack import TaughtCard
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Array, Point, Pose
from duelstation.vision.seen.reading import CHOICES, Corner, SeenCard

COVERED, UNCOVERED = 0.7, 0.85  # the share that shows
KNOWN = 0.5  # presence
_SETTLED = 0.995
_INDEX_SHARE = 0.22  # of a card's length


@dataclass(frozen=True, eq=False)
class Face:
    """`fit` has a short side first. The `guesses` are the best first."""

    fit: Fit
    album: Album
    guesses: list[Guess]

    @property
    def taught(self) -> TaughtCard:
        return self.album.cards[self.guesses[0].number]

    @cached_property
    def presence(self) -> float:
        """The chance that it is a card of the pack."""
        return belief.is_of_pack(self.guesses, self.fit.share_shown)

    @cached_property
    def _chances(self) -> Array:
        """Each guess's."""
        return belief.chances(self.guesses, self.fit.share_shown)

    @property
    def merit(self) -> float:
        """Which of two readings of one place is the better."""
        return self.guesses[0].likeness * (self.presence + 0.1)

    @property
    def is_settled(self) -> bool:
        return bool(self.presence * self._chances[0] > _SETTLED)

    @cached_property
    def true_outline(self) -> Array:
        """Where its corners are, if the best guess is right."""
        unit = outlines.box(1, 1)
        to_seen = outlines.mapping(unit + self.guesses[0].bend, self.fit.outline)
        return outlines.mapped(unit, to_seen)

    def seen(self, step: Point | None = None, age: int = 0) -> SeenCard:
        """As a card with an index at each end, which is how the lock knows cards."""
        chances = np.full(CHOICES, 1e-7)
        for guess, chance in zip(self.guesses, self._chances, strict=True):
            rival = self.album.cards[guess.number]
            if self.taught.card is None:
                chances[JOKER] += chance * (rival is self.taught)
            elif rival.card is not None:
                chances[rival.card] += chance
        presence = self.presence * min(1.0, float(chances.sum()))
        chances += belief.unguessed(self.guesses[0], self.fit.share_shown) / CHOICES
        chances /= chances.sum()
        ends = (_index_place(outlines.turned(self.fit.outline, turn)) for turn in (0, 2))
        corners = tuple(Corner(pose, presence, chances, 0, step=step, age=age) for pose in ends)
        aside = self.taught.name if self.taught.card is None else ""
        is_too_covered = self.fit.share_shown < UNCOVERED and chances.max() < _SETTLED
        return SeenCard(corners, chances, presence, aside, False, self.fit.outline, is_too_covered)


def _index_place(outline: Array) -> Pose:
    top_left, top_right, _, bottom_left = outline
    down = bottom_left - top_left
    x, y = (top_left + 0.12 * (top_right - top_left) + 0.14 * down).tolist()
    return Pose(x, y, math.atan2(down[1], down[0]), _INDEX_SHARE * outlines.extent(outline)[1])
