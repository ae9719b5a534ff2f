"""What the sound effects are made of: sine waves and noise, shaped and mixed."""

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Wave = NDArray[np.float64]


def times(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE), dtype=np.float64) / RATE


def fading(wave: Wave, rate: float) -> Wave:
    """The wave dying away, with both ends smoothed so that it does not click."""
    time = np.arange(len(wave)) / RATE
    return wave * np.exp(-rate * time) * np.minimum(1, time * 900) * np.minimum(1, time[::-1] * 60)


def noise(seconds: float, dullness: int = 1) -> Wave:
    white = np.random.default_rng(dullness).uniform(-1, 1, int(seconds * RATE))
    return np.convolve(white, np.ones(dullness) / dullness**0.5, "same")


def glide(start: float, end: float, seconds: float, wobble: float = 0) -> Wave:
    time = times(seconds)
    hertz = start * (end / start) ** (time / seconds) * (1 + wobble * np.sin(2 * np.pi * 13 * time))
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def ringing(hertz: float, partials: tuple[float, ...], seconds: float, rate: float) -> Wave:
    """Overtones, of which the higher are quieter and die sooner."""
    time = times(seconds)
    waves = (
        fading(np.sin(2 * np.pi * hertz * partial * time), rate * place**0.7) / place
        for place, partial in enumerate(partials, 1)
    )
    return sum(waves, np.zeros(len(time)))


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Waves that each start at their own time."""
    mixed = np.zeros(max(int(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mixed[int(start * RATE) :][: len(wave)] += wave
    return mixed


def string(hertz: float, seconds: float = 0.9) -> Wave:
    return ringing(hertz, (1, 2, 3, 4, 5, 6), seconds, 4)
