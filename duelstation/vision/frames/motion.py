"""What has changed in a camera's picture, so that an unchanging scene costs almost nothing."""

from itertools import compress

import cv2
import numpy as np

from duelstation.vision.frames.picture import Picture, scaled
from duelstation.vision.seen.pose import Array, Point, Pose

_CELL = 4  # pixels of the grey picture
_BLOCK = 4 * _CELL
_LEAST_CELLS = 3  # fewer than this may be noise
_RUSHING_SHARE = 0.03


class ChangeDetector:
    """Compares each frame with those before it, allowing for light that flickers."""

    def __init__(self, picture: Picture) -> None:
        self.brightness = picture.brightness()
        self.gain = 1.0  # this frame's light, over the last one's
        self.has_changed = True
        self.is_rushing = False  # something large is moving fast
        self._reference = _cells(picture)
        self._blocks = scaled(self._reference, _CELL / _BLOCK)
        self._changed = np.zeros(self._reference.shape, bool)
        self._cells_a_pixel = self._reference.shape[1] / picture.width

    def see(self, picture: Picture) -> None:
        cells = _cells(picture)
        blocks = scaled(cells, _CELL / _BLOCK)
        self.brightness = picture.brightness()
        self.gain = _median((blocks + 2) / (self._blocks + 2))
        jumps = np.abs(blocks - self._blocks * self.gain) > 0.2 * self.brightness + 4
        self.is_rushing = bool(jumps.mean() > _RUSHING_SHARE)
        self._blocks = blocks

        # Each cell is compared with its last change, not the last frame, so slow drift adds up.
        self._reference *= _median((cells[::4, ::4] + 2) / (self._reference[::4, ::4] + 2))
        change = cv2.absdiff(cells, self._reference)
        noise = min(_median(change[::4, ::4]), 0.02 * self.brightness + 1)
        changed = change > max(6.0, 0.05 * self.brightness, 7 * noise)
        self.has_changed = int(np.count_nonzero(changed)) >= _LEAST_CELLS
        if self.has_changed:
            np.copyto(self._reference, cells, where=changed)
            self._changed = changed

    def untouched(self, poses: list[Pose]) -> list[Pose]:
        """Those of `poses` that the latest change did not come near."""
        near = cv2.dilate(self._changed.view(np.uint8), None)
        cells = np.reshape(poses, (-1, 4))[:, :2] * self._cells_a_pixel
        columns, rows = np.clip(cells, 0, np.subtract(near.shape[::-1], 1)).astype(int).T
        return list(compress(poses, near[rows, columns] == 0))

    def centre_of_change(self) -> Point | None:
        rows, columns = np.nonzero(self._changed)
        if not len(rows):
            return None
        return _median(columns) / self._cells_a_pixel, _median(rows) / self._cells_a_pixel


def _cells(picture: Picture) -> Array:
    return scaled(picture.grey, 1 / _CELL).astype(np.float32)


def _median(values: Array) -> float:
    """The median, several times faster than numpy's own on arrays this small."""
    return float(np.partition(values.ravel(), values.size // 2)[values.size // 2])
