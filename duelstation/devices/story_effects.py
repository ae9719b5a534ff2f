"""The story games' sounds. Each game plays the same few cues on its own instrument and scale."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from duelstation.devices.waves import Wave, fading, glide, mix, noise, ringing, string, times


def _glass(hertz: float) -> Wave:
    return ringing(hertz, (1, 2.76, 5.4), 1.1, 4)


def _growl(hertz: float) -> Wave:
    """Two low strings, a little out of tune with each other."""
    pair = string(hertz, 1.1) + string(hertz * 1.012, 1.1)
    return mix((0, pair), (0, string(hertz * 1.5) / 2))


def _harp(hertz: float) -> Wave:
    return ringing(hertz, (1, 2, 3), 1.0, 3.5)


def _horn(hertz: float) -> Wave:
    time = times(0.45)
    wave = sum((np.sin(2 * np.pi * hertz * n * time) / n for n in range(1, 8)), np.zeros(len(time)))
    return fading(wave * np.minimum(1, time * 40), 3)


class _Band(NamedTuple):
    """`scale` is in semitones above the `root`, and `beat` the seconds from note to note."""

    instrument: Callable[[float], Wave]
    root: float
    scale: tuple[int, ...]
    beat: float

    def play(self, *steps: int) -> Wave:
        notes = (self.root * 2 ** (self.scale[step] / 12) for step in steps)
        return mix(*((self.beat * place, self.instrument(n)) for place, n in enumerate(notes)))


_BANDS = {
    "quietus": _Band(_glass, 440, (0, 1, 5, 7, 8, 12), 0.2),
    "end_of_days": _Band(_growl, 147, (0, 3, 5, 6, 10, 12), 0.17),
    "yarn": _Band(_harp, 392, (0, 2, 4, 7, 9, 12), 0.09),
    "supers": _Band(_horn, 262, (0, 4, 7, 12, 16, 19), 0.11),
}


def _card(band: _Band) -> Wave:
    return mix((0, fading(noise(0.07, 2), 60)), (0.04, band.play(3) / 3))


def _dice(band: _Band) -> Wave:
    bounces = enumerate((0, 0.16, 0.28, 0.36, 0.41), 1)
    return mix(*((at, ringing(band.root * 3, (1, 1.7, 2.9), 0.06, 70) / n) for n, at in bounces))


def _tokens(band: _Band) -> Wave:
    clicks = ((at, ringing(2600, (1, 1.42), 0.08, 50)) for at in (0.16, 0.3, 0.38))
    return mix(*clicks, (0.16, band.play(2) / 3))


def _death(band: _Band) -> Wave:
    slow = band._replace(beat=0.4)
    return mix((0.3, slow.play(3, 1, 0)), (0.3, fading(glide(band.root, band.root / 3, 1.5), 2)))


_CUES: dict[str, Callable[[_Band], Wave]] = {
    "opening": lambda band: band.play(0, 2, 3, 1, 4),
    "card": _card,
    "dice": _dice,
    "tokens": _tokens,
    "well": lambda band: mix((0.2, band.play(0, 3, 5))),
    "badly": lambda band: mix((0.2, band.play(3, 1, 0))),
    "death": _death,
    "epic": lambda band: mix((0.2, band.play(0, 1, 2, 3, 2, 3, 4, 5, 5, 5))),
    "ending": lambda band: band._replace(beat=band.beat * 1.6).play(5, 4, 2, 3, 0, 5),
}
STORY_EFFECTS: dict[str, Callable[[], Wave]] = {
    f"{look} {cue}": partial(make, band)
    for look, band in _BANDS.items()
    for cue, make in _CUES.items()
}
