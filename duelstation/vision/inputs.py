"""What the two networks see and say. Training uses the same code, so they cannot drift apart."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Point = tuple[float, float]

# The finder answers once per 4x4 pixels with: chance, x, y, direction (two), log height.
FINDER_STRIDE = 4
FINDER_FIELDS = 6
FINDER_UNIT_HEIGHT = 20.0

CROP_WIDTH, CROP_HEIGHT = 32, 48
CROP_INDEX_HEIGHT = 37.0

# The reader names the printed glyph; several glyphs can mean one rank.
GLYPHS = (*"23456789", "10", *"JQKA", *"BVDR1", "joker", "nothing")
RANK_OF_GLYPH = (*range(13), 9, 9, 10, 11, 12)
JOKER_GLYPH = GLYPHS.index("joker")
NO_GLYPH = GLYPHS.index("nothing")
GLYPH_SCORES = slice(0, len(GLYPHS))
SUIT_SCORES = slice(len(GLYPHS), len(GLYPHS) + 4)
CORRECTION = slice(len(GLYPHS) + 4, len(GLYPHS) + 8)
RIGHT_CORNER_SCORE = len(GLYPHS) + 8
SMEAR = len(GLYPHS) + 9
READER_OUTPUTS = len(GLYPHS) + 10
CORRECTION_UNIT = 0.1  # index heights, for the correction and the smear

_GREY_WEIGHTS = np.array([[0.25, 0.5, 0.25]], np.float32)


class Pose(NamedTuple):
    """Where an index lies: its centre, the angle from rank to suit, and its height in pixels."""

    x: float
    y: float
    angle: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x, self.y

    def distance_to(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def alignment(self, other: "Pose") -> float:
        """1 if the two point the same way, and -1 if one is upside down."""
        return math.cos(self.angle - other.angle)

    def offset_to(self, other: "Pose") -> Point:
        """Where the other is, as (right, down) in index heights, with this index upright."""
        dx, dy = (other.x - self.x) / self.height, (other.y - self.y) / self.height
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return dx * sin - dy * cos, dx * cos + dy * sin

    def moved(self, right: float, down: float, turn: float, log_scale: float) -> "Pose":
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        x = self.x + (right * sin + down * cos) * self.height
        y = self.y + (down * sin - right * cos) * self.height
        return Pose(x, y, self.angle + turn, self.height * math.exp(log_scale))


def to_grey(image: Array) -> Array:
    """A grey copy, with more blue than is usual, so that red and yellow ink stay dark."""
    return cv2.transform(image, _GREY_WEIGHTS)


def finder_input(grey: Array) -> Array:
    """Local contrast only: the same card looks the same in lamplight and in shadow."""
    width, height = size = grey.shape[::-1]
    coarse = max(1, width // 4), max(1, height // 4)

    def local_mean(values: Array) -> Array:
        small = cv2.resize(values, coarse, interpolation=cv2.INTER_AREA)
        return cv2.blur(cv2.blur(small, (5, 5)), (5, 5))

    values = grey.astype(np.float32)
    mean = local_mean(values)
    values -= cv2.resize(mean, size)
    values *= cv2.resize(1 / (1.5 * local_mean(np.abs(values)) + 0.06 * mean + 1.5), size)
    return values


def crop_to_image(pose: Pose, zoom: float = 1.0) -> Array:
    """The affine map from an upright crop, `zoom` times the usual size, to the picture."""
    step = pose.height / CROP_INDEX_HEIGHT / zoom
    cos, sin = math.cos(pose.angle) * step, math.sin(pose.angle) * step
    cx, cy = (round(CROP_WIDTH * zoom) - 1) / 2, (round(CROP_HEIGHT * zoom) - 1) / 2
    x, y = pose.x - sin * cx - cos * cy, pose.y + cos * cx - sin * cy
    return np.array([[sin, cos, x], [-cos, sin, y]])


def cut_index(image: Array, pose: Pose) -> Array:
    """The index upright; large ones are cut large and then shrunk, to avoid aliasing."""
    zoom = min(6, max(1, round(pose.height / CROP_INDEX_HEIGHT + 0.2)))
    mapping = crop_to_image(pose, zoom)
    size = CROP_WIDTH * zoom, CROP_HEIGHT * zoom
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(image, mapping, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(crop, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)


def reader_input(crops: Array) -> Array:
    """A stack of crops, each balanced on its own colour and contrast, channels first."""
    values = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32) + 4
    values /= values.mean(axis=(2, 3), keepdims=True)
    values -= 1
    values /= values.std(axis=(1, 2, 3), keepdims=True) + 0.04
    return values
