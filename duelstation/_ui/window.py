"""The pygame window, whose keys and clicks stand in for the buttons."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame

from duelstation._session import Session
from duelstation._ui.canvas import Canvas
from duelstation.devices.buttons import Button, ButtonBox
from duelstation.devices.window import open_window

_KEYS = {
    pygame.K_h: Button.HIT,
    pygame.K_d: Button.DODGE,
    pygame.K_RETURN: Button.NEXT,
    pygame.K_KP_ENTER: Button.NEXT,
    pygame.K_SPACE: Button.NEXT,
    pygame.K_UP: Button.PLUS,
    pygame.K_RIGHT: Button.PLUS,
    pygame.K_DOWN: Button.MINUS,
    pygame.K_LEFT: Button.MINUS,
    pygame.K_BACKSPACE: Button.BACK,
}
_TYPING_KEYS = (pygame.K_h, pygame.K_d, pygame.K_SPACE, pygame.K_BACKSPACE)


class Window:
    def __init__(self, size: tuple[int, int], fullscreen: bool) -> None:
        self.canvas = Canvas(open_window(size, fullscreen))
        self._clicked: Button | None = None

    def events(self, session: Session, box: ButtonBox) -> Iterator[Callable[[], object]]:
        """Reports button edges to the box, and yields whatever else the user asked for."""
        for event in pygame.event.get():
            mode = session.modes.top
            if event.type == pygame.QUIT:
                session.stop()
            elif event.type == pygame.TEXTINPUT:
                yield partial(mode.type, event.text)
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
                yield mode.open_menu
            elif event.type == pygame.KEYDOWN and mode.takes_text and event.key in _TYPING_KEYS:
                # The others arrive as TEXTINPUT too.
                yield partial(mode.type, "\b" if event.key == pygame.K_BACKSPACE else "")
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _KEYS:
                box.edge(_KEYS[event.key], event.type == pygame.KEYDOWN)
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                yield from self._click(event.pos, box)
            elif event.type == pygame.MOUSEBUTTONUP and self._clicked:
                box.edge(self._clicked, False)
                self._clicked = None
            elif event.type == pygame.MOUSEMOTION:
                pygame.mouse.set_visible(True)
            elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
                yield self._refit

    def _click(self, point: tuple[int, int], box: ButtonBox) -> Iterator[Callable[[], object]]:
        under = (what for area, what in self.canvas.hotspots if area.collidepoint(point))
        target = next(under, None)
        if isinstance(target, Button):
            self._clicked = target
            box.edge(target, True)
        elif callable(target):
            self.canvas.hotspots = []  # they belong to a picture that this click outdates
            yield target

    def _refit(self) -> None:
        surface = pygame.display.get_surface()
        if surface and min(surface.get_size()) > 100 and surface.get_size() != self.canvas.size:
            self.canvas = Canvas(surface)

    def close(self) -> None:
        pygame.quit()
