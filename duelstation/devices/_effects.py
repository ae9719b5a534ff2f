"""The Western sound effects, made from sine waves and noise. Their timing follows the screen's."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Wave = NDArray[np.float64]
_FLIGHT = 0.28  # seconds for which the screen's card is in the air
# Shares of full scale that leave the voice on top: for a bang, and for a sound that lasts.
_PEAK, _MOST_POWER = 0.45, 0.09
# Hertz
_A2, _D3, _E3, _A3, _D4, _F4, _G4, _A4, _D5 = 110, 147, 165, 220, 294, 349, 392, 440, 587
_F_SHARP4, _F_SHARP5, _A5 = 370, 740, 880


def _times(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE), dtype=np.float64) / RATE


def _fading(wave: Wave, rate: float) -> Wave:
    """The wave dying away, with both ends smoothed so that it does not click."""
    time = np.arange(len(wave)) / RATE
    return wave * np.exp(-rate * time) * np.minimum(1, time * 900) * np.minimum(1, time[::-1] * 60)


def _noise(seconds: float, dullness: int = 1) -> Wave:
    white = np.random.default_rng(dullness).uniform(-1, 1, int(seconds * RATE))
    return np.convolve(white, np.ones(dullness) / dullness**0.5, "same")


def _glide(start: float, end: float, seconds: float, wobble: float = 0) -> Wave:
    time = _times(seconds)
    hertz = start * (end / start) ** (time / seconds) * (1 + wobble * np.sin(2 * np.pi * 13 * time))
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def _ringing(hertz: float, partials: tuple[float, ...], seconds: float, rate: float) -> Wave:
    """Overtones, of which the higher are quieter and die sooner."""
    time = _times(seconds)
    waves = (
        _fading(np.sin(2 * np.pi * hertz * partial * time), rate * place**0.7) / place
        for place, partial in enumerate(partials, 1)
    )
    return sum(waves, np.zeros(len(time)))


def _mix(*parts: tuple[float, Wave]) -> Wave:
    """Waves that each start at their own time."""
    mixed = np.zeros(max(int(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mixed[int(start * RATE) :][: len(wave)] += wave
    return mixed


def _string(hertz: float, seconds: float = 0.9) -> Wave:
    return _ringing(hertz, (1, 2, 3, 4, 5, 6), seconds, 4)


def _strum(*notes: float) -> Wave:
    return _mix(*((0.035 * place, _string(note, 1.3) / 2) for place, note in enumerate(notes)))


def _bell(hertz: float) -> Wave:
    return _ringing(hertz, (1, 2, 2.4, 3, 4.2, 5.4), 1.8, 2)


def _drum(hertz: float = 150) -> Wave:
    # It starts high, since a small speaker cannot give a real drum's depth.
    return _fading(_glide(hertz, hertz / 2.2, 0.3) + _noise(0.3, 24) / 4, 13)


def _whoosh(seconds: float = _FLIGHT) -> Wave:
    return _noise(seconds, 6) * np.sin(np.pi * _times(seconds) / seconds) ** 2 / 4


def _crack() -> Wave:
    return _mix(
        (0, _fading(_noise(0.25), 30)), (0, _drum(190)), (0.13, _fading(_noise(0.2, 4), 30) / 5)
    )


def _riffle() -> Wave:
    return _mix(*((0.06 * card, _fading(_noise(0.05, 2 + card % 2), 90)) for card in range(5)))


def _boot_and_spur() -> Wave:
    return _mix((0, _drum(130)), (0.05, _ringing(3100, (1, 1.34, 1.83), 0.2, 26) / 4))


def _ricochet() -> Wave:
    return _mix((0, _whoosh()), (_FLIGHT - 0.05, _fading(_glide(3000, 800, 0.5, 0.02), 6) / 2))


def _boomerang() -> Wave:
    twang = _fading(_glide(140, 330, 0.5, 0.22), 5)
    return _mix(
        (0, _whoosh()), (_FLIGHT, _whoosh()), (2 * _FLIGHT, _crack() / 2), (2 * _FLIGHT, twang)
    )


def _heartbeat() -> Wave:
    return _mix(*((start, _drum(120)) for start in (0.7, 0.92, 1.6, 1.82, 2.5, 2.72)))


def _run_up(*notes: float) -> Wave:
    return _mix(*((0.09 * place, _string(note)) for place, note in enumerate(notes)))


def _stand_off() -> Wave:
    """Wind, and a slow minor phrase on a guitar."""
    notes = (0, _D3), (0.45, _A3), (0.7, _F4), (1.3, _E3), (1.35, _A3), (2, _D3)
    return _mix((0, _whoosh(3) / 2), *((start, _string(note, 1.2)) for start, note in notes))


def _war_drums() -> Wave:
    drums = ((0.42 * beat, _drum(110 if beat % 3 else 150)) for beat in range(7))
    return _mix((0, _bell(_A2) / 2), *drums)


def _victory() -> Wave:
    chords = _strum(_A2, _E3, _A3, _G4), _strum(_D3, _A3, _D4, _F_SHARP4, _A4)
    return _mix((0.9, chords[0]), (1.15, chords[0]), (1.45, chords[1]))


def _peal() -> Wave:
    notes = (_A5, _F_SHARP5, _D5, _A4) * 2
    return _mix(*((2.2 + 0.3 * place, _bell(note)) for place, note in enumerate(notes)))


def _drum_roll(then: Wave) -> Wave:
    taps = ((0.045 * tap, _fading(_noise(0.05, 3), 60) * (0.2 + tap / 30)) for tap in range(13))
    return _mix(*taps, (0.6, then))


EFFECTS: dict[str, Callable[[], Wave]] = {
    "deal": _riffle,
    "fanfare": lambda: _mix((0.3, _run_up(_D4, _F_SHARP4, _A4, _D5, _F_SHARP5, _A5))),
    "stand_off": _stand_off,
    "war_drums": _war_drums,
    "pace": _boot_and_spur,
    "gunshot": _crack,
    "hit": lambda: _mix((0, _whoosh()), (_FLIGHT, _crack())),
    "ricochet": _ricochet,
    "cape": lambda: _mix((0, _whoosh()), (_FLIGHT, _whoosh(0.12) * 2), (0.42, _whoosh(0.12))),
    "boomerang": _boomerang,
    "heartbeat": _heartbeat,
    "knell": lambda: _mix((0.5, _bell(_A3))),
    "victory": _victory,
    "peal": _peal,
    "passed": lambda: _drum_roll(_run_up(_D4, _F_SHARP4, _A4, _D5)),
    "failed": lambda: _drum_roll(_fading(_glide(_A3, _A2, 0.8, 0.03), 3)),
}


def effect_samples(name: str) -> bytes:
    wave = EFFECTS[name]()
    loudest = max(np.std(part) for part in np.array_split(wave, 1 + 4 * len(wave) // RATE))
    gain = min(_PEAK / np.abs(wave).max(), _MOST_POWER / loudest)
    return (wave * gain * 32767).astype(np.int16).tobytes()
