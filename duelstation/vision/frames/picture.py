"""A picture, with the smaller copies in which it is searched and followed."""

import math

import cv2
import numpy as np

from duelstation.errors import ImageError
from duelstation.vision.seen.pose import Array

_WORKING_PIXELS = 640 * 360
# OpenCV is three times as fast at making three such channels as at making one.
_GREY_WEIGHTS = np.array([[0.25, 0.5, 0.25]] * 3, np.float32)


class Picture:
    """A BGR `image`. Its `small` and `grey` copies are `scale` times its size."""

    def __init__(self, image: Array) -> None:
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ImageError("A picture must be an 8-bit array of rows, columns and B, G, R.")
        self.image = image
        self.height, self.width = image.shape[:2]
        pixels = self.height * self.width
        self.scale = min(2.0, math.sqrt(_WORKING_PIXELS / pixels), 2000 / max(image.shape[:2]))
        self._halves = [image]
        nearest = self.halved(max(0, math.floor(-math.log2(self.scale))))
        self.small = _resized(nearest, *_size(image, self.scale))
        self.grey = to_grey(self.small)

    def brightness(self) -> float:
        """The level of the lightest parts, from 0 to 255."""
        values = self.grey[::8, ::8].ravel()
        place = len(values) * 99 // 100
        return float(np.partition(values, place)[place])

    def halved(self, times: int) -> Array:
        while len(self._halves) <= times:
            self._halves.append(_half(self._halves[-1]))
        return self._halves[times]


def to_grey(image: Array) -> Array:
    """A grey copy, with more blue than is usual, so that red and yellow ink stay dark."""
    return cv2.extractChannel(cv2.transform(image, _GREY_WEIGHTS), 0)


def scaled(image: Array, scale: float) -> Array:
    return _resized(image, *_size(image, scale))


def _size(image: Array, scale: float) -> tuple[int, int]:
    return max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))


def _resized(image: Array, width: int, height: int) -> Array:
    """By halves where it can be: OpenCV averages exact halves many times faster."""
    while image.shape[0] >= 2 * height and image.shape[1] >= 2 * width:
        image = _half(image)
    return image if image.shape[:2] == (height, width) else cv2.resize(image, (width, height))


def _half(image: Array) -> Array:
    rows, columns = max(1, image.shape[0] // 2), max(1, image.shape[1] // 2)
    even = image[: 2 * rows, : 2 * columns]
    return cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA)
