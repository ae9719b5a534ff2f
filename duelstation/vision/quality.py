"""How good a camera's picture is for reading cards."""

import cv2
import numpy as np

from duelstation.vision.inputs import Array, cut_index, to_grey
from duelstation.vision.motion import brightness_of
from duelstation.vision.reading import Reading
from duelstation.vision.search import Picture


def brightness(frame: Array) -> float:
    """The level of the picture's lightest parts, from 0 to 255."""
    return brightness_of(Picture(frame))


def sharpness(frame: Array, reading: Reading) -> float | None:
    """How steep the indices' edges are for their contrast: about 1 when crisp."""
    scores = []
    for seen in reading.seen:
        crop = to_grey(cut_index(frame, seen._corners[0].pose)).astype(np.float32)
        edges = np.abs(cv2.Sobel(crop, -1, 1, 0)) / 4
        scores.append(np.percentile(edges, 98) / (np.ptp(np.percentile(crop, [3, 97])) + 8))
    return float(np.median(scores)) / 0.75 if scores else None
