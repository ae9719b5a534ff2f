"""How alike two straightened cards are, in the part of one that shows, once they are aligned."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from duelstation.vision.seen.outlines import box, mapping
from duelstation.vision.seen.pose import Array

Size = tuple[int, int]

# Every card is compared as a sketch. The likeliest are aligned roughly, and the best finely.
SKETCH, ROUGH, FINE = (16, 24), (24, 36), (48, 72)
_RIM = 0.055  # of a card's width; beyond this the table may show
_STIFFNESS = 0.02
_MOST_BEND = 0.15


def pattern(face: Array, shown: Array, size: Size) -> tuple[Array, Array]:
    """Its local contrast in each colour, which the light does not change; and where that counts."""
    values = cv2.resize(face, size, interpolation=cv2.INTER_AREA).astype(np.float32)
    counts = (cv2.resize(shown, size) > 0.7) * _inside(size)
    weights = cv2.merge([counts] * 3)
    reach = size[0] // 8 * 2 + 1

    def around(image: Array) -> Array:
        return cv2.GaussianBlur(image, (reach, reach), reach / 3, borderType=cv2.BORDER_CONSTANT)

    nearby = around(weights) + 1e-3
    values *= weights
    mean = around(values) / nearby
    level = np.float32(cv2.sumElems(values)[:3]) / (counts.sum() + 1)
    contrast = (values - mean) / (mean + level + 6) * weights
    contrast = cv2.GaussianBlur(contrast, (3, 3), 0.6) * weights
    # Printings differ most in how dark their inks are, so strong contrast is toned down.
    energy = cv2.transform(contrast * contrast, np.ones((3, 3), np.float32))
    usual = energy.sum() / (weights.sum() + 1)
    return contrast / np.sqrt(around(energy) / nearby + usual + 1e-4), weights


@cache
def _inside(size: Size) -> Array:
    rim = max(1, round(size[0] * _RIM))
    return np.pad(np.ones((size[1] - 2 * rim, size[0] - 2 * rim), np.float32), rim)


@cache
def _pulls(size: Size) -> Array:
    """How far each pixel goes with each corner."""
    across, down = np.meshgrid(*(np.linspace(0, 1, side, dtype=np.float32) for side in size))
    left, top = 1 - across, 1 - down
    return np.stack([left * top, across * top, across * down, left * down])[..., None]


def unit(values: Array) -> Array:
    values = values.ravel()
    return values / (np.sqrt(values @ values) + 1e-6)


class Overlay(NamedTuple):
    """A taught pattern on a seen one. Both are unit vectors, of the part that they share."""

    bend: Array  # how far each corner was moved, as shares of the card's sides
    taught: Array
    seen: Array

    @property
    def likeness(self) -> float:
        return float(self.taught @ self.seen)

    @property
    def detail(self) -> float:
        """About how many values carry the taught pattern. A few can match by chance."""
        return 1 / (float(np.square(np.square(self.taught)).sum()) + 1e-4)


class Sample:
    """A card that has been seen, at one size, ready for taught patterns to be laid over it."""

    def __init__(self, face: Array, shown: Array, size: Size) -> None:
        self._size = size
        self._box = box(*size)
        values, self._weights = pattern(face, shown, size)
        self._values = values = unit(values).reshape(values.shape)
        # The slopes are the seen card's, so that one solution serves for every pattern.
        inner = cv2.erode(self._weights, None)
        slopes = [
            cv2.Sobel(values, -1, *way, ksize=1, scale=side / 2) * inner
            for way, side in zip([(1, 0), (0, 1)], size, strict=True)
        ]
        self._slopes = (_pulls(size)[:, None] * np.array(slopes)).reshape(8, -1)
        curvature = self._slopes @ self._slopes.T
        self._stiffness = _STIFFNESS * np.trace(curvature) / 8 + 1e-3
        self._solver = np.linalg.inv(curvature + self._stiffness * np.eye(8))

    def laid_over(self, taught: Array, bend: Array) -> Overlay:
        laid = self._bent(taught, bend) * self._weights
        # A pattern may have been taught without its margin, and says nothing of what is there.
        seen = self._values * (laid != 0)
        return Overlay(bend, unit(laid), unit(seen))

    def covered_alike(self, face: Array, bend: Array) -> Overlay:
        """A taught face, with its pattern made afresh from only the part that shows here.

        A whole card's pattern has a halo round each pip, which would tell of one that is covered.
        """
        laid = self._bent(face, bend, cv2.BORDER_REPLICATE)
        counts = self._weights[..., 0] * self._bent(_inside(self._size), bend)
        values, _ = pattern(laid, counts, self._size)
        return Overlay(bend, unit(values), unit(self._values * (values != 0)))

    def _bent(self, image: Array, bend: Array, border: int = cv2.BORDER_CONSTANT) -> Array:
        matrix = mapping(self._box, self._box + bend * self._size)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(image, matrix, self._size, flags=flags, borderMode=border)

    def worst_spot(self, overlay: Overlay) -> float:
        """How much the two differ in the place, of about a pip's size, where they differ most."""
        misses = np.square(overlay.seen - overlay.taught).reshape(self._values.shape).sum(axis=2)
        return float(cv2.boxFilter(misses, -1, (self._size[0] // 5,) * 2, normalize=False).max())

    def aligned(self, taught: Array, bend: Array, steps: int) -> Overlay:
        """A taught pattern, bent to fit by Gauss-Newton steps."""
        overlay = self.laid_over(taught, bend)
        for _ in range(steps):
            # What the two do not share only flattens the slope, and would shorten the step.
            pull = self._slopes @ (overlay.seen - overlay.taught / max(0.45, overlay.likeness))
            step = self._solver @ (pull - 0.1 * self._stiffness * overlay.bend.ravel())
            bend = (overlay.bend + step.reshape(4, 2)).clip(-_MOST_BEND, _MOST_BEND)
            if np.abs(step).max() < 0.12 / self._size[0]:
                break
            overlay = self.laid_over(taught, bend)
        return overlay
