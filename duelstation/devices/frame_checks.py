"""Tells a camera's picture from garbage, cheaply enough for every frame."""

import numpy as np

from duelstation.vision import Array

_STEP = 16
_NOISE_STEP = 45  # between neighbouring pixels; random bytes average 85
_DARK, _GLARE = 32, 224
_LEAST_MIDTONES = 0.1


def is_picture(frame: object) -> bool:
    if not isinstance(frame, np.ndarray):
        return False
    return frame.dtype == np.uint8 and frame.shape[2:] == (3,) and frame.size > 0


def is_noise(frame: Array) -> bool:
    if min(frame.shape[:2]) <= _STEP:
        return False
    here = frame[:-1:_STEP, :-1:_STEP].astype(np.int16)
    neighbours = frame[1::_STEP, :-1:_STEP], frame[:-1:_STEP, 1::_STEP]
    return all(np.abs(here - neighbour).mean() > _NOISE_STEP for neighbour in neighbours)


def sample(frame: Array) -> Array:
    return frame[::_STEP, ::_STEP].copy()


def should_flicker(frame: Array) -> bool:
    """Whether it has midtones, which show a sensor's noise. Dark or glare can repeat exactly."""
    return bool(((frame > _DARK) & (frame < _GLARE)).mean() > _LEAST_MIDTONES)
