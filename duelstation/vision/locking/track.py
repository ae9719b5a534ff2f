"""One card's history in front of a camera: how it came, how it moves, and what it has read as."""

import math
from collections import deque
from enum import Enum, auto
from itertools import product

import numpy as np

from duelstation.vision.seen.pose import Array, Point
from duelstation.vision.seen.reading import CHOICES, STILL, SeenCard

_FADE = 0.7  # how much of its evidence a card keeps from one frame to the next
_MOST_FRAMES_WORTH = 1.6  # frames share their faults, so many are worth little more than one
_FLOOR = 1e-4
_SHARP = 0.2  # the most smear, in index heights, that a reading is trusted through
_STIRRED = 3.0  # pixels in two frames
_LOOKS_TO_SETTLE = 3
# In index heights a frame. Tremor goes to and fro; a slide keeps on the same way.
_FASTEST_TREMOR = 0.6
_SLOWEST_SLIDE = 0.08
_UNEVEN_JOLT = 0.3  # a rocking stand moves some parts of the picture this much more than others


class Role(Enum):
    IN_PLAY = auto()
    DISMISSED = auto()  # of a hand that has been dealt with, and has not left yet
    SCENERY = auto()  # it lay by while another hand locked


class Track:
    """One card over time, which is counted in looks: the frames that the lock was given.

    A `jolt` is how far the scenery moved since the last look, which is the stand's doing.
    """

    def __init__(self, seen: SeenCard, born: int, jolt: Point) -> None:
        self.latest = seen
        self.born = born
        self.role = Role.IN_PLAY
        self.missed = self.looks = 0
        # These two are averaged over the last few looks.
        self.solidity = seen.solidity
        self.height = seen.index_height
        self.outstayed: set[Track] = set()  # cards that came or moved while this one lay still
        self.has_settled = False
        self.is_in_a_floor_place = False  # the same index was seen lying just there
        self._steps: deque[Point] = deque(maxlen=2)
        self._still_looks = self._tremors = 0
        self.forget_readings()
        self.add(seen, jolt)

    def forget_readings(self) -> None:
        self._scores = np.zeros(CHOICES)
        self._weight = 0.0
        self._sharp_looks = 0

    def add(self, seen: SeenCard, jolt: Point) -> None:
        if (step := self.step_to(seen)) is not None:
            self._note_step(step, seen, jolt)
        self.latest = seen
        self.missed = 0
        self.looks += 1
        self.solidity += (seen.solidity - self.solidity) / min(3, self.looks)
        self.height += (seen.index_height - self.height) / min(6, self.looks)
        if self._is_sharp:
            weight = max(0.05, seen.legibility**2)
            floor = _FLOOR if seen.outline is None else _FLOOR**_MOST_FRAMES_WORTH
            self._scores = self._scores * _FADE + np.log(seen.chances + floor) * weight
            self._weight = self._weight * _FADE + weight
            self._sharp_looks += 1

    def step_to(self, seen: SeenCard) -> Point | None:
        steps = [corner.step for corner in seen.corners if corner.step is not None]
        if steps:
            return sorted(steps, key=lambda step: math.hypot(*step))[(len(steps) - 1) // 2]
        if not self.looks:
            return None
        pairs = product(seen.corners, self.latest.corners)
        moves = [(new.pose.x - old.pose.x, new.pose.y - old.pose.y) for new, old in pairs]
        return min(moves, key=lambda step: math.hypot(*step))

    def _note_step(self, step: Point, seen: SeenCard, jolt: Point) -> None:
        self._steps.append(step)
        length = math.hypot(*step)
        if length < STILL:
            self._still_looks = max(self._still_looks + 1, seen.age)
        else:
            self._still_looks = 0
            if not self.has_settled:
                self.outstayed.clear()  # it only paused
            # A card is not held just because the stand shakes.
            moved_with_scenery = math.dist(step, jolt) < _UNEVEN_JOLT * math.hypot(*jolt)
            is_tremor = length < _FASTEST_TREMOR * seen.index_height and not moved_with_scenery
            if is_tremor and not self.has_settled:
                self._tremors += 1
        self.has_settled |= self._still_looks >= _LOOKS_TO_SETTLE

    @property
    def chances(self) -> Array:
        """Its chance of being each card, from the sharp frames if there were any."""
        if not self._weight:
            return self.latest.chances
        # A face's doubt is of what is covered, and that is the same in every frame.
        worth = _MOST_FRAMES_WORTH if self.latest.outline is None else 1.0
        scores = self._scores * min(1.0, worth / self._weight)
        chances = np.exp(scores - scores.max())
        return chances / chances.sum()

    @property
    def is_still(self) -> bool:
        return self._still_looks >= 1

    @property
    def is_at_rest(self) -> bool:
        return self._still_looks >= 2

    @property
    def has_lain_long(self) -> bool:
        """Whether it has lain for longer than a held card ever happens to pause."""
        return self._still_looks >= 2 * _LOOKS_TO_SETTLE

    @property
    def is_stirring(self) -> bool:
        return sum(math.hypot(*step) for step in self._steps) > _STIRRED

    @property
    def is_held(self) -> bool:
        """Whether it has trembled, as a card does in a hand."""
        return self._tremors >= 2

    @property
    def is_sliding(self) -> bool:
        lengths = [math.hypot(*step) / self.latest.index_height for step in self._steps]
        if not lengths or lengths[-1] > _FASTEST_TREMOR:
            return True
        if min(lengths) < _SLOWEST_SLIDE and lengths[-1] < 0.5 * _FASTEST_TREMOR:
            return False
        directions = [math.atan2(y, x) for x, y in self._steps]
        return math.cos(directions[0] - directions[-1]) > 0.75

    @property
    def is_well_seen(self) -> bool:
        return self._is_sharp and self._sharp_looks >= 2 and self._weight >= 0.4

    @property
    def _is_sharp(self) -> bool:
        return self.latest.corners[0].smear < _SHARP
