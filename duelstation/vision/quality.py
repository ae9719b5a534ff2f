"""How good a camera's picture is for reading cards: its light, its focus and its way round."""

import cv2
import numpy as np

from duelstation.vision.frames.picture import Picture, to_grey
from duelstation.vision.nets.inputs import cut_index
from duelstation.vision.reader import CardReader
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import Reading

_CLEAR = 0.9
_LEAD = 2.0  # clear indices; aces and eights read as well either way


def brightness(frame: Array) -> float:
    """The level of the picture's lightest parts, from 0 to 255."""
    return Picture(frame).brightness()


def sharpness(frame: Array, reading: Reading) -> float | None:
    """How steep the indices' edges are for their contrast: about 1 when crisp."""
    scores = []
    for seen in reading.seen:
        crop = to_grey(cut_index(frame, seen.pose)).astype(np.float32)
        edges = np.abs(cv2.Sobel(crop, -1, 1, 0)) / 4
        scores.append(np.percentile(edges, 98) / (np.ptp(np.percentile(crop, [3, 97])) + 8))
    return float(np.median(scores)) / 0.75 if scores else None


def is_mirrored(frame: Array, reader: CardReader) -> bool | None:
    """Whether the cards read better flipped, or None if they cannot tell. It costs two reads."""
    # No single reading shows it: in a mirror, a 3 reads as a sure 8.
    lead = _clear_indices(reader.read(cv2.flip(frame, 1))) - _clear_indices(reader.read(frame))
    return lead > 0 if abs(lead) >= _LEAD else None


def _clear_indices(reading: Reading) -> float:
    """One in a right-hand corner counts half: most decks have none there, but in a mirror."""
    corners = (corner for seen in reading.seen for corner in seen.corners)
    return sum(c.clarity * (1 - c.on_right / 2) for c in corners if c.clarity > _CLEAR)
