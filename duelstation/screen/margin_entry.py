"""Setting the margin, with a frame that shows when the whole picture is in view."""

from collections.abc import Hashable

import pygame

from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.session import NumberEntry
from duelstation.settings import Settings

_NOTE = "Press PLUS until the bright frame shows on all four sides."


class MarginEntry(NumberEntry):
    """Each step takes effect at once. Leaving without accepting puts the old margin back."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._before = settings, settings["screen.margin"]
        super().__init__("Margin, %", self._before, range(11), self._set, _NOTE)

    def tick(self) -> Hashable:
        self._set(self.value)
        return self.value

    def on_close(self) -> None:
        self._set(self._before)

    def _set(self, margin: int) -> None:
        if margin != self._settings["screen.margin"]:
            self._settings["screen.margin"] = margin


def draw_frame(canvas: Canvas) -> None:
    """A line on the picture's very edge, and a wedge in each corner."""
    edge, wedge = canvas.surface.get_rect(), canvas.thickness(22)
    pygame.draw.rect(canvas.surface, theme.CREAM, edge, canvas.thickness(3))
    for x, y in (edge.topleft, edge.topright, edge.bottomleft, edge.bottomright):
        diamond = [(x - wedge, y), (x, y - wedge), (x + wedge, y), (x, y + wedge)]
        pygame.draw.polygon(canvas.surface, theme.CREAM, diamond)
