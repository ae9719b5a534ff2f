"""An outline is a card's four corners, clockwise, as a 4x2 array. Any of them may come first."""

import cv2
import numpy as np

from duelstation.vision.seen.pose import Array, Point

_ORDERS = [[0, 1, 2, 3], [1, 2, 3, 0], [2, 3, 0, 1], [3, 0, 1, 2]]


def box(width: float, height: float, margin: float = 0) -> Array:
    """The outline of a picture of this size, or of the part of it inside a margin."""
    right, bottom = width - margin, height - margin
    corners = [(margin, margin), (right, margin), (right, bottom), (margin, bottom)]
    return np.array(corners, np.float32) - 0.5


def mapping(source: Array, target: Array) -> Array:
    """The perspective map that takes one outline to the other."""
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def mapped(points: Array, matrix: Array) -> Array:
    return cv2.perspectiveTransform(points.astype(np.float32)[None], matrix)[0]


def turned(outline: Array, quarters: int) -> Array:
    """The same outline, begun so many corners further on."""
    return outline[_ORDERS[quarters % 4]]


def sides(outline: Array) -> Array:
    """The length of each side, from the one after the first corner."""
    return np.hypot(*(turned(outline, 1) - outline).T)


def extent(outline: Array) -> tuple[float, float]:
    """Its width and height, if its first side is the top."""
    top, right, bottom, left = sides(outline).tolist()
    return (top + bottom) / 2, (right + left) / 2


def shape(outline: Array) -> float:
    """Its shorter side over its longer."""
    short, long = sorted(extent(outline))
    return short / long


def holds(outline: Array, point: Point) -> bool:
    return bool(cv2.pointPolygonTest(outline, point, measureDist=False) > 0)


def middle(outline: Array) -> Point:
    x, y = outline.mean(axis=0).tolist()
    return x, y


def gaps(outline: Array, others: Array) -> tuple[Array, Array]:
    """How far the others' corners are from its own, in its widths; and the others in its order."""
    orders = others[:, _ORDERS]
    misses = np.square(orders - outline).sum(axis=(2, 3))
    nearest = np.arange(len(others)), misses.argmin(axis=1)
    return np.sqrt(misses[nearest] / 4) / (min(extent(outline)) + 1), orders[nearest]


def is_card_shaped(outline: Array) -> bool:
    """Whether a card could look so, from some slant."""
    lengths = sides(outline)
    return bool(cv2.isContourConvex(outline)) and lengths.min() > max(4, 0.2 * lengths.max())
