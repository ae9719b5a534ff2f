"""Carries marks in one frame over to the next, which is far cheaper than finding them."""

import math
from collections import deque

import cv2
import numpy as np

from duelstation.vision.frames.picture import Picture
from duelstation.vision.seen.pose import Array, Point, Pose
from duelstation.vision.seen.reading import STILL, Corner

_READS_AT_REST = 2
_LOOKS_BETWEEN_READS = 16  # otherwise an index that lies still keeps its reading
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

    def moved(self, corners: list[Corner]) -> list[Corner]:
        """The last frame's corners, where they are now."""
        return list(map(self._moved, corners, self._steps(corners, backwards=False)))

    def unmoved(self, corners: list[Corner]) -> list[Corner]:
        """After frames were skipped: those of the last look's corners that are as they were."""
        return [
            corner._replace(step=(0, 0), age=corner.age + 1)
            for corner in corners
            if corner.age and self._is_same(corner.pose, self._looked_at[0])
        ]

    def trace_back(self, corners: list[Corner]) -> list[Corner]:
        """Newly found corners, with their past."""
        return [
            corner._replace(step=step, age=self._age(corner.pose) if _is_still(step) else 0)
            for corner, step in zip(corners, self._steps(corners, backwards=True), strict=True)
        ]

    def _moved(self, corner: Corner, step: Point | None) -> Corner:
        x, y = step or (0, 0)
        pose = corner.pose._replace(x=corner.pose.x + x, y=corner.pose.y + y)
        has_stayed = _is_still(step) and self._is_same(pose, self._looked_at[0])
        return corner._replace(pose=pose, step=step, age=corner.age + 1 if has_stayed else 0)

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


def is_due_a_read(corner: Corner) -> bool:
    return corner.age < _READS_AT_REST or corner.age % _LOOKS_BETWEEN_READS == 0


def _is_still(step: Point | None) -> bool:
    return step is not None and math.hypot(*step) < STILL
