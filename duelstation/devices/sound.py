"""Tones and the recorded voice. With no sound device, everything here is silent."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pygame

_RATE = 22050
CLIP_FOLDER = Path(__file__).parent / "voice"
# Each tone is a tune of (hertz, seconds), unlike the others in shape as well as pitch.
TONES = {
    "press": [(1400, 0.015)],
    "lock": [(880, 0.06), (1320, 0.1)],
    "hit": [(196, 0.05), (131, 0.22)],
    "dodge": [(523, 0.05), (784, 0.05), (1047, 0.09)],
    "self": [(466, 0.09), (330, 0.09), (466, 0.09), (233, 0.16)],
    "undo": [(660, 0.06), (440, 0.1)],
    "refuse": [(150, 0.07), (0, 0.04), (150, 0.07)],
    "win": [(392, 0.1), (523, 0.1), (659, 0.1), (784, 0.3)],
}
_LEAD_IN = 0.25  # seconds left for the tone before the voice starts


class Sound:
    def __init__(self, *, volume: float = 0.8, voice: bool = True) -> None:
        self.volume, self.voice = volume, voice
        self.problem: str | None = None
        self._speaker = ThreadPoolExecutor(1, "voice")
        self._sentence = 0
        self._clip = cache(_load_clip)
        try:
            with _quiet_stderr():
                pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            self.problem = f"No sound: {error}"
        else:
            self._tones = {name: pygame.mixer.Sound(buffer=_tune(TONES[name])) for name in TONES}

    def tone(self, name: str) -> None:
        if not self.problem:
            self._play(0, self._tones[name])

    def say(self, clips: list[str]) -> None:
        """Speak the named clips in turn, cutting off whatever was being said."""
        self._sentence += 1
        if not self.problem:
            self._speaker.submit(self._speak, clips if self.voice else [], self._sentence)

    def close(self) -> None:
        self._speaker.shutdown(cancel_futures=True)
        if not self.problem:
            # pygame frees a sound twice, and crashes, if it ends while the mixer is quitting.
            pygame.mixer.stop()
            pygame.mixer.quit()

    def _speak(self, clips: list[str], sentence: int) -> None:
        pygame.mixer.Channel(1).stop()
        if clips:
            samples = bytes(2 * int(_LEAD_IN * _RATE)) + b"".join(map(self._clip, clips))
            if sentence == self._sentence:
                self._play(1, pygame.mixer.Sound(buffer=samples))

    def _play(self, channel: int, sound: "pygame.mixer.Sound") -> None:
        sound.set_volume(self.volume**2)  # squared, so that the steps sound even
        pygame.mixer.Channel(channel).play(sound)


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """Silences the page of complaints, beyond Python's reach, that ALSA prints with no card."""
    original = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)


def _load_clip(name: str) -> bytes:
    return pygame.mixer.Sound(CLIP_FOLDER / f"{name}.ogg").get_raw()


def _tune(notes: list[tuple[int, float]]) -> bytes:
    """Plucked notes, with overtones that a small speaker can carry."""
    parts = []
    for hertz, seconds in notes:
        time = np.arange(int(seconds * _RATE)) / _RATE
        wave = sum(np.sin(2 * np.pi * hertz * n * time) / n for n in (1, 2, 3, 4))
        parts.append(wave * np.minimum(1, time * 400) * (1 - time / seconds))
    return (np.concatenate(parts) * 14000).astype(np.int16).tobytes()
