"""Keeps the screen open as screens come and go, which SDL's console driver does not notice."""

import logging
import os
from contextlib import suppress

import pygame

from duelstation.devices.window import open_window
from duelstation.errors import DuelstationError
from duelstation.system import outputs, sdl
from duelstation.system.polled import Polled

_log = logging.getLogger(__name__)
_NO_SUCH_DISPLAY = 99


class ScreenKeeper:
    """`surface` is None while there is no screen. pygame's events work all the same."""

    def __init__(self, size: tuple[int, int], fullscreen: bool) -> None:
        self.surface: pygame.Surface | None = None
        self._size = size
        self._fullscreen = fullscreen
        self._is_console = os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm"
        self._plugged_in = Polled(outputs.screens, "screens")
        self._screens = self._plugged_in.latest
        self._retries = sdl.Retries()
        self._problem = ""
        self._open()

    def keep_open(self, now: float) -> bool:
        """Says whether a screen has just been opened."""
        if self._is_console:
            self._follow_sockets()
        if self.surface or (self._is_console and not self._screens):
            return False
        if not self._retries.is_due(now) or not sdl.STARTING_OR_STOPPING.acquire(blocking=False):
            return False
        try:
            self._retries.note_attempt(now)
            _stop_video()  # SDL lists the screens only as it starts
            self._open()
        finally:
            sdl.STARTING_OR_STOPPING.release()
        if self.surface:
            _log.warning("The screen is open, at %dx%d.", *self.surface.get_size())
        return self.surface is not None

    def note_loss(self, problem: str) -> None:
        if problem != self._problem:
            _log.warning("%s The station carries on by voice.", problem)
        self.surface = None
        self._problem = problem

    def close(self) -> None:
        self._plugged_in.close()
        pygame.quit()

    def _follow_sockets(self) -> None:
        before = self._screens
        self._screens = self._plugged_in.latest
        if _are_the_same(before, self._screens):
            return
        self.surface = None
        self._retries.reset()
        if not self._screens:
            self.note_loss("The screen was unplugged.")

    def _open(self) -> None:
        try:
            self.surface = open_window(self._size, self._fullscreen)
            self._problem = ""
            self._is_console |= pygame.display.get_driver().lower() == "kmsdrm"
        except DuelstationError as error:
            self.note_loss(str(error))
            # With no video driver at all, pygame gives no events and converts no picture.
            pygame.display.quit()
            with sdl.variable("SDL_VIDEODRIVER", "dummy"):
                pygame.display.init()


def _stop_video() -> None:
    # pygame's quit keeps a pointer to an enlarged picture's texture, which SDL then frees. Only
    # set_mode lets go of it, and with no such display it does nothing more.
    with suppress(pygame.error, ValueError):
        pygame.display.set_mode(display=_NO_SUCH_DISPLAY)
    pygame.display.quit()


def _are_the_same(before: dict[str, bytes], after: dict[str, bytes]) -> bool:
    """An EDID may be read some time after its screen is plugged in, which is no change."""
    if before.keys() != after.keys():
        return False
    return all(edid == after[socket] for socket, edid in before.items() if edid and after[socket])
