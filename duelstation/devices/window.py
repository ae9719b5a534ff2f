"""Opens the screen: a window on a desktop, or the whole display on a Pi's console."""

import os

import pygame

from duelstation.errors import DuelstationError


def open_window(size: tuple[int, int], fullscreen: bool) -> pygame.Surface:
    """The surface to draw on, until `pygame.quit()`."""
    try:
        pygame.display.init()
        driver = pygame.display.get_driver().lower()
        # With no display SDL quietly draws to memory, which only a test can want.
        if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no desktop or console display was found")
        if fullscreen or driver == "kmsdrm":
            surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            surface = pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise DuelstationError(f"The screen cannot be opened: {error}.") from None
    pygame.display.set_caption("Duelstation")
    pygame.mouse.set_visible(driver != "kmsdrm")
    return surface
