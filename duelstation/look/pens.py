"""Pens measure and draw one line of text. This is the one for the theme's own fonts."""

from typing import NamedTuple, Protocol

import pygame

from duelstation.look.theme import Colour


class Lettering(NamedTuple):
    """Text on a clear background. The letters stand `baseline` pixels below its top."""

    image: pygame.Surface
    baseline: int


class Pen(Protocol):
    def width(self, text: str) -> int: ...

    def draw(self, text: str, colour: Colour) -> Lettering: ...


class FontPen(NamedTuple):
    """Writes left to right, in one font."""

    font: pygame.font.Font

    def width(self, text: str) -> int:
        return self.font.size(text)[0]

    def draw(self, text: str, colour: Colour) -> Lettering:
        if self.width(text) == 0:
            text += " "  # pygame refuses to draw text that has no width
        return Lettering(self.font.render(text, True, colour), self.font.get_ascent())
