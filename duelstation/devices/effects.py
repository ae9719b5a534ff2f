"""The Western sound effects. Their timing follows the screen's."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from duelstation.devices.story_effects import STORY_EFFECTS
from duelstation.devices.waves import RATE, Wave, fading, glide, mix, noise, ringing, string, times

_FLIGHT = 0.28  # seconds for which the screen's card is in the air
# Shares of full scale that leave the voice on top: for a bang, and for a sound that lasts.
_PEAK = 0.45
_MOST_POWER = 0.09
_OCTAVE = "C C# D D# E F F# G G# A A# B".split()


def _hertz(note: str) -> int:
    """The pitch of a note such as "F#4"."""
    above_a4 = _OCTAVE.index(note[:-1]) + 12 * int(note[-1]) - 57
    return round(440 * 2 ** (above_a4 / 12))


def _strum(notes: str, gap: float = 0.09, seconds: float = 0.9) -> Wave:
    strings = (string(_hertz(note), seconds) for note in notes.split())
    return mix(*((gap * place, wave) for place, wave in enumerate(strings)))


def _bell(note: str) -> Wave:
    return ringing(_hertz(note), (1, 2, 2.4, 3, 4.2, 5.4), 1.8, 2)


def _drum(hertz: float = 150) -> Wave:
    # It starts high, since a small speaker cannot give a real drum's depth.
    return fading(glide(hertz, hertz / 2.2, 0.3) + noise(0.3, 24) / 4, 13)


def _whoosh(seconds: float = _FLIGHT) -> Wave:
    return noise(seconds, 6) * np.sin(np.pi * times(seconds) / seconds) ** 2 / 4


def _crack() -> Wave:
    return mix((0, fading(noise(0.25), 30)), (0, _drum(190)), (0.13, fading(noise(0.2, 4), 30) / 5))


def _riffle() -> Wave:
    return mix(*((0.06 * card, fading(noise(0.05, 2 + card % 2), 90)) for card in range(5)))


def _boot_and_spur() -> Wave:
    return mix((0, _drum(130)), (0.05, ringing(3100, (1, 1.34, 1.83), 0.2, 26) / 4))


def _ricochet() -> Wave:
    return mix((0, _whoosh()), (_FLIGHT - 0.05, fading(glide(3000, 800, 0.5, 0.02), 6) / 2))


def _boomerang() -> Wave:
    twang = fading(glide(140, 330, 0.5, 0.22), 5)
    back = 2 * _FLIGHT
    return mix((0, _whoosh()), (_FLIGHT, _whoosh()), (back, _crack() / 2), (back, twang))


def _heartbeat() -> Wave:
    return mix(*((start, _drum(120)) for start in (1.6, 1.82, 2.5, 2.72, 3.4, 3.62)))


def _stand_off() -> Wave:
    """Wind, and a slow minor phrase on a guitar."""
    notes = (0, "D3"), (0.45, "A3"), (0.7, "F4"), (1.3, "E3"), (1.35, "A3"), (2, "D3")
    return mix((0, _whoosh(3) / 2), *((start, string(_hertz(note), 1.2)) for start, note in notes))


def _war_drums() -> Wave:
    drums = ((0.42 * beat, _drum(110 if beat % 3 else 150)) for beat in range(7))
    return mix((0, _bell("A2") / 2), *drums)


def _bugle() -> Wave:
    notes = (0, "G3"), (0.16, "C4"), (0.32, "E4"), (0.48, "G4"), (0.8, "E4"), (0.96, "G4")
    return mix(*((start, string(_hertz(note), 1.0)) for start, note in notes), (0.48, _drum()))


def _high_noon() -> Wave:
    """The town clock strikes three, and then the drums roll into a chord."""
    strokes = ((0.55 * stroke, _bell("D3")) for stroke in range(3))
    return mix(*strokes, (1.3, _drum_roll(_strum("D3 A3 D4 F4 A4", 0.035, 1.6))))


def _victory() -> Wave:
    lead_in = _strum("A2 E3 A3 G4", 0.035, 1.3)
    return mix((0.9, lead_in), (1.15, lead_in), (1.45, _strum("D3 A3 D4 F#4 A4", 0.035, 1.3)))


def _peal() -> Wave:
    notes = ("A5", "F#5", "D5", "A4") * 2
    return mix(*((2.2 + 0.3 * place, _bell(note)) for place, note in enumerate(notes)))


def _drum_roll(then: Wave) -> Wave:
    taps = ((0.045 * tap, fading(noise(0.05, 3), 60) * (0.2 + tap / 30)) for tap in range(13))
    return mix(*taps, (0.6, then))


EFFECTS: dict[str, Callable[[], Wave]] = {
    "deal": _riffle,
    "fanfare": lambda: mix((0.3, _strum("D4 F#4 A4 D5 F#5 A5"))),
    "stand_off": _stand_off,
    "war_drums": _war_drums,
    "bugle": _bugle,
    "high_noon": _high_noon,
    "pace": _boot_and_spur,
    "gunshot": _crack,
    "hit": lambda: mix((0, _whoosh()), (_FLIGHT, _crack())),
    "ricochet": _ricochet,
    "cape": lambda: mix((0, _whoosh()), (_FLIGHT, _whoosh(0.12) * 2), (0.42, _whoosh(0.12))),
    "boomerang": _boomerang,
    "heartbeat": _heartbeat,
    "knell": lambda: mix((1.6, _bell("A3"))),
    "victory": _victory,
    "peal": _peal,
    "passed": lambda: _drum_roll(_strum("D4 F#4 A4 D5")),
    "failed": lambda: _drum_roll(fading(glide(220, 110, 0.8, 0.03), 3)),
    **STORY_EFFECTS,
}


@lru_cache(maxsize=16)
def effect_samples(name: str) -> bytes:
    wave = EFFECTS[name]()
    loudest = max(np.std(part) for part in np.array_split(wave, 1 + 4 * len(wave) // RATE))
    gain = min(_PEAK / np.abs(wave).max(), _MOST_POWER / loudest)
    return (wave * gain * 32767).astype(np.int16).tobytes()
