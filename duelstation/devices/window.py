"""Opens the screen: a window on a desktop, or the whole display on a Pi's console."""

import ctypes
import os
import sys

import pygame

from duelstation.errors import DuelstationError
from duelstation.system import sdl

_LONG_SIDE, _SHORT_SIDE = 1920, 1080  # the most that is drawn on the console
_PLAIN_DPI = 96
_MOST_OF_HEIGHT = 0.85  # the rest is for the title bar and the taskbar


def open_window(size: tuple[int, int], fullscreen: bool) -> pygame.Surface:
    """The surface to draw on, until `pygame.quit()`."""
    # Left to itself, Windows enlarges the picture on a dense screen, and blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "system")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver().lower()
        # With no display SDL quietly draws to memory, which only a test can want.
        if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no desktop or console display was found")
        if driver == "kmsdrm":
            surface = _fill_console()
        elif fullscreen:
            surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            surface = pygame.display.set_mode(_fitted(size, driver), pygame.RESIZABLE)
    except pygame.error as error:
        cause = str(error).rstrip(".")
        raise DuelstationError(f"The screen cannot be opened: {cause}.") from None
    pygame.display.set_caption("Duelstation")
    pygame.mouse.set_visible(driver != "kmsdrm")
    return surface


def _fitted(size: tuple[int, int], driver: str) -> tuple[int, int]:
    """On Windows, at the desktop's own scale, and small enough to leave its title bar in reach."""
    if sys.platform != "win32" or driver != "windows":
        return size
    width, height = size
    room_width, room_height = pygame.display.get_desktop_sizes()[0]
    wanted = ctypes.windll.user32.GetDpiForSystem() / _PLAIN_DPI
    scale = min(wanted, room_width / width, _MOST_OF_HEIGHT * room_height / height)
    return round(width * scale), round(height * scale)


def _fill_console() -> pygame.Surface:
    """A surface of the display's shape and at most 1080p, which it or the GPU enlarges."""
    width, height = pygame.display.get_desktop_sizes()[0]
    shrink = min(_LONG_SIDE / max(width, height), _SHORT_SIDE / min(width, height))
    if shrink >= 1:
        return pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    size = round(width * shrink), round(height * shrink)
    # Asked for a mode that the display lacks, SDL takes the next larger, and it is all drawn on.
    # It keeps the console's refresh rate where it can, so a 4K TV at 30 Hz may get 1080p at 30 Hz.
    if size in pygame.display.list_modes():
        return pygame.display.set_mode(size, pygame.FULLSCREEN)
    with sdl.variable("SDL_RENDER_SCALE_QUALITY", "linear"):  # pygame's own choice is jagged
        return pygame.display.set_mode(size, pygame.FULLSCREEN | pygame.SCALED)
