"""What the networks for indices see and say. Training uses the same code, so both agree."""

import math

import cv2
import numpy as np

from duelstation.vision.seen.pose import Array, Pose

# The finder answers once per 4x4 pixels with: chance, x, y, direction (two), log height.
FINDER_STRIDE = 4
FINDER_FIELDS = 6
FINDER_UNIT_HEIGHT = 20.0

CROP_WIDTH, CROP_HEIGHT = 32, 48
CROP_INDEX_HEIGHT = 37.0

# The reader names the printed glyph; several glyphs can mean one rank.
_FRENCH_GLYPHS = (*"23456789", "10", *"JQKA", *"BVDR1", "joker")
_UNO_GLYPHS = (*"0123456789", "skip", "reverse", "draw two", "wild")
GLYPHS = (*_FRENCH_GLYPHS, "nothing", *(f"uno {glyph}" for glyph in _UNO_GLYPHS))
RANK_OF_GLYPH = (*range(13), 9, 9, 10, 11, 12)
JOKER_GLYPH = GLYPHS.index("joker")
NO_GLYPH = GLYPHS.index("nothing")
FIRST_UNO_GLYPH = GLYPHS.index("uno 0")
WILD_GLYPH = GLYPHS.index("uno wild")
GLYPH_SCORES = slice(0, len(GLYPHS))
SUIT_SCORES = slice(len(GLYPHS), len(GLYPHS) + 4)
CORRECTION = slice(len(GLYPHS) + 4, len(GLYPHS) + 8)
RIGHT_CORNER_SCORE = len(GLYPHS) + 8
SMEAR = len(GLYPHS) + 9
READER_OUTPUTS = len(GLYPHS) + 10
CORRECTION_UNIT = 0.1  # index heights, for the correction and the smear


def finder_input(grey: Array) -> Array:
    """Local contrast only: the same card looks the same in lamplight and in shadow.

    Each 4x4 block of pixels comes as 16 channels, and any part of a block is left out.
    """
    rows, columns = grey.shape[0] // 4, grey.shape[1] // 4
    blocks = grey[: 4 * rows, : 4 * columns].reshape(rows, 4, columns, 4).transpose(1, 3, 0, 2)
    values = blocks.astype(np.float32, order="C").reshape(16, rows, columns)

    def local_mean(channels: Array) -> Array:
        return cv2.blur(cv2.blur(channels.sum(axis=0) / 16, (5, 5)), (5, 5))

    mean = local_mean(values)
    values -= mean
    values *= 1 / (1.5 * local_mean(np.abs(values)) + 0.06 * mean + 1.5)
    return values


def as_pixels(blocks: Array) -> Array:
    """A batch of the finder's inputs as one channel, which is how the careful finder takes it."""
    count, _, rows, columns = blocks.shape
    pixels = blocks.reshape(count, 4, 4, rows, columns).transpose(0, 3, 1, 4, 2)
    return pixels.reshape(count, 1, 4 * rows, 4 * columns)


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
