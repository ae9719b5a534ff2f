"""Tones, effects and the voice. With no sound device, everything here is silent."""

import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
import pygame

from duelstation.devices.clips import clip_for
from duelstation.devices.effects import effect_samples
from duelstation.devices.mixer import Mixer
from duelstation.devices.synthesiser import Synthesiser
from duelstation.devices.waves import RATE, times
from duelstation.games.spoken import FreeText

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
_NAME_PATIENCE = 0.7  # seconds to wait for the synthesiser, before the side is said instead
_TONE_CHANNEL = 0
_VOICE_CHANNEL = 1
_EFFECT_CHANNELS = range(2, 7)


class Sound:
    """The speaker, for one thread to use. No method waits for it to play.

    `effects` is their share of the `volume`, 0 to 1.
    """

    def __init__(self, *, volume: float = 0.8) -> None:
        self.volume = volume
        self.voice = True
        self.effects = 0.7
        self._speaker = ThreadPoolExecutor(1, "voice")
        self._player = ThreadPoolExecutor(1, "effects")
        self._synthesiser = Synthesiser()
        self._sentence = 0
        self._prepared: tuple[str, ...] = ()
        # A few duels' clips, or 5 MB, so that memory does not grow all evening.
        self._clip = lru_cache(96)(lambda path: pygame.mixer.Sound(path).get_raw())
        self._effect = cache(lambda name: pygame.mixer.Sound(buffer=effect_samples(name)))
        self._tone = cache(lambda name: pygame.mixer.Sound(buffer=_tone_samples(name)))
        self._mixer = Mixer([self._speaker, self._player])

    @property
    def problem(self) -> str | None:
        """Why nothing can be played just now."""
        return self._mixer.problem

    def reopen(self) -> None:
        """Falls silent until `keep_open` has opened the speaker afresh."""
        self._mixer.note_loss()

    def keep_open(self, now: float) -> None:
        """Opens a speaker that is new or has come back. Call it often, with a steady clock."""
        self._mixer.keep_open(now)

    def tone(self, name: str) -> None:
        if not self.problem:
            self._play(_TONE_CHANNEL, self._tone(name))

    def play_effects(self, names: Sequence[str]) -> None:
        """Plays these together, in place of any that are still sounding."""
        if not self.problem:
            self._player.submit(self._play_effects, names)

    def speak(self, phrases: Sequence[str | FreeText], lead_in: float = _LEAD_IN) -> None:
        """Says these in turn, after so many seconds, cutting off whatever was being said."""
        self._sentence += 1
        if not self.problem:
            pygame.mixer.Channel(_VOICE_CHANNEL).stop()
            words = phrases if self.voice else []
            self._speaker.submit(self._speak, words, lead_in, self._sentence)

    def can_synthesise(self, text: str) -> bool:
        return self._synthesiser.can_say(text)

    def prepare(self, names: tuple[str, ...]) -> None:
        """Has the synthesiser render names that will soon be wanted."""
        if names != self._prepared and self.voice and not self.problem:
            self._prepared = names
            for name in names:
                self._synthesiser.prepare(name)

    def close(self) -> None:
        self._sentence += 1
        self._mixer.close()
        self._synthesiser.close()

    def _speak(self, phrases: Sequence[str | FreeText], lead_in: float, sentence: int) -> None:
        pygame.mixer.Channel(_VOICE_CHANNEL).stop()
        samples = bytes(2 * int(lead_in * RATE))
        for phrase in phrases:
            if sentence != self._sentence:
                return
            samples += self.samples(phrase)
        if phrases and sentence == self._sentence:
            self._play(_VOICE_CHANNEL, pygame.mixer.Sound(buffer=samples))

    def samples(self, phrase: str | FreeText) -> bytes:
        """The phrase as it is said. This may wait for the synthesiser."""
        if isinstance(phrase, FreeText):
            return self._synthesised(phrase.text) or self.samples(phrase.instead)
        clip = clip_for(phrase)
        return self._clip(clip) if clip else self._synthesised(phrase)

    def _synthesised(self, text: str) -> bytes:
        with suppress(pygame.error):
            if wave := self._synthesiser.wave(text, _NAME_PATIENCE):
                return pygame.mixer.Sound(io.BytesIO(wave)).get_raw() + bytes(2 * (RATE // 20))
        return b""

    def _play_effects(self, names: Sequence[str]) -> None:
        sounds = [self._effect(name) for name in names]
        for channel in _EFFECT_CHANNELS:
            pygame.mixer.Channel(channel).stop()
        for channel, sound in zip(_EFFECT_CHANNELS, sounds, strict=False):
            self._play(channel, sound, self.effects)

    def _play(self, channel: int, sound: "pygame.mixer.Sound", share: float = 1) -> None:
        sound.set_volume(self.volume**2 * share)  # squared, so that the steps sound even
        pygame.mixer.Channel(channel).play(sound)


def _tone_samples(name: str) -> bytes:
    """Plucked notes, with overtones that a small speaker can carry."""
    parts = []
    for hertz, seconds in TONES[name]:
        time = times(seconds)
        wave = sum(np.sin(2 * np.pi * hertz * n * time) / n for n in (1, 2, 3, 4))
        parts.append(wave * np.minimum(1, time * 400) * (1 - time / seconds))
    return (np.concatenate(parts) * 14000).astype(np.int16).tobytes()
