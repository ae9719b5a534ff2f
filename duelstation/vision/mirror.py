"""Tells a mirrored picture, in which a 3 reads as a sure 8, by reading it both ways round."""

import cv2

from duelstation.vision.inputs import Array
from duelstation.vision.reader import CardReader
from duelstation.vision.reading import Reading

_CLEAR = 0.9
_LEAD = 2.0  # clear indices; aces and eights read as well either way


def is_mirrored(frame: Array, reader: CardReader) -> bool | None:
    """Whether the cards read better flipped, or None if they cannot tell. It costs two reads."""
    lead = _clear_indices(reader.read(cv2.flip(frame, 1))) - _clear_indices(reader.read(frame))
    return lead > 0 if abs(lead) >= _LEAD else None


def _clear_indices(reading: Reading) -> float:
    """One in a right-hand corner counts half: most decks have none there, but in a mirror."""
    corners = (corner for seen in reading.seen for corner in seen._corners)
    return sum(c.clarity * (1 - c.on_right / 2) for c in corners if c.clarity > _CLEAR)
