"""Keeps pygame's mixer open on the best sound card, as speakers come and go."""

import ctypes
import logging
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager

import pygame

from duelstation.devices.waves import RATE
from duelstation.system import outputs, sdl
from duelstation.system.polled import Polled

_log = logging.getLogger(__name__)
_LOST = "No sound: the speaker has stopped, or has been changed"
_SDL_INIT_AUDIO = 0x10
_AUDIO_S16 = 0x8010


class Mixer:
    """The mixer may be used, and the `players` given work, only while `problem` is None.

    pygame crashes if a thread is playing as the mixer quits. So `problem` changes only on the
    thread that calls these methods, and reopening waits for the players to finish their work.
    """

    def __init__(self, players: Sequence[Executor]) -> None:
        self._players = players
        self._opener = ThreadPoolExecutor(1, "mixer")
        own_choice = os.environ.get("ALSA_CARD")
        self._best_card = Polled(lambda: own_choice or outputs.sound_card(), "sound cards")
        self._card = self._best_card.latest
        self._retries = sdl.Retries()
        self._reopening: Future[str | None] | None = None
        self._is_open = self._is_lost = False
        self.problem = self._open(self._card, probe_first=False)

    def note_loss(self) -> None:
        self._is_lost = True
        self.problem = self.problem or _LOST

    def keep_open(self, now: float) -> None:
        if self._reopening:
            if not self._reopening.done():
                return
            reopening, self._reopening = self._reopening, None
            self._note_outcome(reopening.result())
        if (card := self._best_card.latest) != self._card:
            self._card = card
            self.note_loss()
            self._retries.reset()
        if not self._retries.is_due(now):
            return
        if self.problem:
            self._is_lost = False
            self._retries.note_attempt(now)
            self._reopening = self._opener.submit(self._reopen, self._card)
        else:
            self._retries.reset()

    def close(self) -> None:
        self._best_card.close()
        self._opener.shutdown()
        for player in self._players:
            player.shutdown(cancel_futures=True)
        self._quit()

    def _note_outcome(self, problem: str | None) -> None:
        if problem and problem != self.problem:
            _log.warning("%s", problem)
        if problem:
            self.problem = problem
        elif not self._is_lost:  # a device may fail as soon as it is open
            _log.warning("Sound is open again, on %s.", self._card or "the default card")
            self.problem = None

    def _reopen(self, card: str | None) -> str | None:
        for player in self._players:
            player.submit(lambda: None).result()
        self._quit()
        return self._open(card, probe_first=True)

    def _open(self, card: str | None, probe_first: bool) -> str | None:
        try:
            with sdl.STARTING_OR_STOPPING, sdl.variable("ALSA_CARD", card), _quiet_stderr():
                if probe_first:
                    _probe()
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError, OSError) as error:
            return f"No sound: {error}"
        self._is_open = True
        return None

    def _quit(self) -> None:
        if self._is_open:
            self._is_open = False
            with sdl.STARTING_OR_STOPPING:
                # pygame frees a sound twice, and crashes, if it ends while the mixer is quitting.
                pygame.mixer.stop()
                pygame.mixer.quit()


def _probe() -> None:
    """Opens the device and closes it again. Raises pygame.error if it does not open.

    Other threads run on, whereas `mixer.init` stops them for a tenth of a second with no device.
    """
    # Through pygame's own module, these are the very SDL and SDL_mixer that it has loaded.
    library = ctypes.CDLL(pygame.mixer.__file__)
    library.SDL_GetError.restype = ctypes.c_char_p
    if library.SDL_InitSubSystem(_SDL_INIT_AUDIO) != 0:
        raise pygame.error(library.SDL_GetError().decode(errors="replace"))
    try:
        if library.Mix_OpenAudioDevice(RATE, _AUDIO_S16, 1, 512, None, 0) != 0:
            raise pygame.error(library.SDL_GetError().decode(errors="replace"))
        library.Mix_CloseAudio()
    finally:
        library.SDL_QuitSubSystem(_SDL_INIT_AUDIO)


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
