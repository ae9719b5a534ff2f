"""Sizing glyph masks and printing them."""

import cv2
import numpy as np

from duelstation.vision import Array
from models.chance import Colour


def sized(mask: Array, width: float, height: float) -> Array:
    size = max(1, round(width)), max(1, round(height))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)


def aspect(mask: Array) -> float:
    return float(mask.shape[1] / mask.shape[0])


def weighted(mask: Array, weight: int) -> Array:
    """Bolder or, where the strokes can bear it, lighter."""
    if weight > 0:
        padded = cv2.copyMakeBorder(mask, *[weight // 2 + 1] * 4, cv2.BORDER_CONSTANT)
        return cv2.dilate(padded, np.ones((weight // 2 + 1, weight + 1), np.uint8))
    if weight < 0:
        thinner = cv2.erode(mask, np.ones((1, 1 - weight), np.uint8))
        return thinner if thinner.mean() > 0.7 * mask.mean() else mask
    return mask


def in_a_row(masks: list[Array], gap: int) -> Array:
    """Masks side by side, standing on one line."""
    height = max(mask.shape[0] for mask in masks)
    padded = [np.pad(mask, ((height - mask.shape[0], 0), (0, gap))) for mask in masks]
    row = np.hstack(padded)
    return row[:, : row.shape[1] - gap]


def turned(mask: Array) -> Array:
    return mask[::-1, ::-1]


def stamp(page: Array, mask: Array, x: float, y: float, ink: Colour | Array) -> None:
    """Print through `mask`, centred on (x, y), in one colour or from a picture of its size."""
    height, width = mask.shape[:2]
    left, top = round(x - width / 2), round(y - height / 2)
    area = page[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
    if not area.size:
        return
    row, column = max(0, -top), max(0, -left)
    part = np.s_[row : row + area.shape[0], column : column + area.shape[1]]
    cover = mask[part] * np.float32(1 / 255)
    colours = ink[part] if isinstance(ink, np.ndarray) else np.full(area.shape, ink, np.uint8)
    area[:] = cv2.blendLinear(area, np.ascontiguousarray(colours), 1 - cover, cover)
