"""Carries the indices of one frame over to the next, which is far cheaper than finding them."""

import math
from collections import deque

import cv2
import numpy as np

from duelstation.vision.candidates import Candidate
from duelstation.vision.inputs import Array, Point, Pose
from duelstation.vision.reading import STILL, Corner, Reading
from duelstation.vision.search import IndexSearch, Picture

_READS_AT_REST = 2
_LOOKS_BETWEEN_READS = 16  # otherwise an index that lies still keeps its reading
_MOST_CARRIED = 12.0  # pixels; an index that went further is read again
_LOOKS_KEPT = 4
_SAME_PIXELS = 0.85  # correlation
_FLOW_NOISE = 0.3  # pixels of the grey copy, which may be several of a large frame's
_FLOW_STOP = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.03
_FLOW = {"winSize": (13, 13), "maxLevel": 3, "criteria": _FLOW_STOP}


class Follower:
    """Gives each corner its step since the frame before, and its age.

    Call `advance` with every frame, and `count_look` after each that was looked at.
    """

    def __init__(self, picture: Picture) -> None:
        self._now = picture
        self._first = self._before = picture.grey
        self._gain = 1.0
        self._looks = 0
        self._looked_at: deque[Array] = deque(maxlen=_LOOKS_KEPT)

    def advance(self, picture: Picture, gain: float) -> None:
        """Moves on to a frame. `gain` is its light over the last one's."""
        self._before, self._now = self._now.grey, picture
        self._gain = gain

    def count_look(self) -> None:
        self._looked_at.appendleft(self._now.grey)
        self._looks += 1

    def follow(self, reading: Reading, search: IndexSearch) -> list[Corner]:
        """The corners of the last frame's `reading`, where they are now."""
        cards = reading.seen + reading.faint
        steps = iter(self._steps([c for card in cards for c in card.corners], backwards=False))
        moved = [[self._moved(corner, next(steps)) for corner in card.corners] for card in cards]
        # One corner speaks for a card that was read with no doubt; the others are only carried.
        speakers = self._read_again([corners[0] for corners in moved], search)
        carried: list[Corner] = []
        others: list[Corner] = []
        for card, speaker, (_, *rest) in zip(cards, speakers, moved, strict=True):
            agreement = speaker.presence * speaker.chances[card.card]
            is_confirmed = card.confidence > 0.99 and agreement > 0.9
            for corner in rest:
                is_near = corner.step is not None and math.hypot(*corner.step) < _MOST_CARRIED
                (carried if is_confirmed and is_near else others).append(corner)
        return speakers + carried + self._read_again(others, search)

    def keep_unmoved(self, reading: Reading) -> list[Corner]:
        """After frames were skipped: the corners of the last look that are just as they were."""
        return [
            corner._replace(step=(0, 0), age=corner.age + 1)
            for card in reading.seen + reading.faint
            for corner in card.corners
            if corner.age and self._is_same(corner.pose, self._looked_at[0])
        ]

    def trace_back(self, corners: list[Corner]) -> list[Corner]:
        """Newly found corners, with their past."""
        corners = [corner for corner in corners if corner.presence > 0.05]
        return [
            corner._replace(step=step, age=self._age(corner.pose) if _is_still(step) else 0)
            for corner, step in zip(corners, self._steps(corners, backwards=True), strict=True)
        ]

    def _moved(self, corner: Corner, step: Point | None) -> Corner:
        x, y = step or (0, 0)
        pose = corner.pose._replace(x=corner.pose.x + x, y=corner.pose.y + y)
        has_stayed = _is_still(step) and self._is_same(pose, self._looked_at[0])
        return corner._replace(pose=pose, step=step, age=corner.age + 1 if has_stayed else 0)

    def _read_again(self, corners: list[Corner], search: IndexSearch) -> list[Corner]:
        ages = enumerate(corner.age for corner in corners)
        due = [at for at, age in ages if age < _READS_AT_REST or age % _LOOKS_BETWEEN_READS == 0]
        candidates = [Candidate(corners[place].found, corners[place].pose) for place in due]
        corners = list(corners)
        for place, fresh in zip(due, search.read(self._now, candidates), strict=True):
            corners[place] = fresh._replace(step=corners[place].step, age=corners[place].age)
        return corners

    def _age(self, pose: Pose) -> int:
        """For how many looks an index has lain there unnoticed, as far as can be told."""
        for age, grey in enumerate(self._looked_at):
            if not self._is_same(pose, grey):
                return age
        return self._looks if self._is_same(pose, self._first) else len(self._looked_at)

    def _is_same(self, pose: Pose, grey: Array) -> bool:
        """Whether an earlier picture shows the same thing at `pose`, in whatever light."""
        scale = self._now.scale
        side = max(8, round(pose.height * scale))
        centre = pose.x * scale, pose.y * scale
        patches = (cv2.getRectSubPix(each, (side, side), centre) for each in (self._now.grey, grey))
        now, then = (patch.ravel() - np.float32(cv2.mean(patch)[0]) for patch in patches)
        return float(now @ then) > _SAME_PIXELS * math.sqrt((now @ now) * (then @ then))

    def _steps(self, corners: list[Corner], backwards: bool) -> list[Point | None]:
        """Each corner's step from the frame before to this one, or None where it was lost."""
        if not corners or not self._looks:
            return [None] * len(corners)
        before = cv2.convertScaleAbs(self._before, alpha=self._gain)
        starts = np.array([corner.pose.centre for corner in corners], np.float32) * self._now.scale
        first, second = (self._now.grey, before) if backwards else (before, self._now.grey)
        ends, followed, _ = cv2.calcOpticalFlowPyrLK(first, second, starts, None, **_FLOW)
        steps = starts - ends if backwards else ends - starts
        steps[np.linalg.norm(steps, axis=1) < _FLOW_NOISE] = 0
        steps /= self._now.scale
        return [(x, y) if ok else None for (x, y), ok in zip(steps.tolist(), followed, strict=True)]


def _is_still(step: Point | None) -> bool:
    return step is not None and math.hypot(*step) < STILL
