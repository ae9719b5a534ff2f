"""Writes a line that mixes the theme's letters with other scripts and emoji."""

import pygame

from duelstation.look import pango
from duelstation.look.pens import FontPen, Lettering, Pen
from duelstation.look.runs import Run, split_into_runs
from duelstation.look.spare_pen import SparePen
from duelstation.look.theme import Colour
from duelstation.look.typefaces import font_for


class MixedPen:
    """Keeps the theme's font for the letters that it has, and the system's fonts for the rest."""

    def __init__(self, line: str, face: str, size: int) -> None:
        in_theme = "".join(run.text for run in split_into_runs(line) if run.is_in_theme)
        self._theme_pen = FontPen(font_for(in_theme, face, size))
        self._size = max(6, size)

    def width(self, text: str) -> int:
        return sum(self._pen(run).width(run.text) for run in split_into_runs(text))

    def draw(self, text: str, colour: Colour) -> Lettering:
        parts = [self._pen(run).draw(run.text, colour) for run in split_into_runs(text)]
        if not parts:
            return self._theme_pen.draw("", colour)
        baseline = max(part.baseline for part in parts)
        depth = max(part.image.get_height() - part.baseline for part in parts)
        width = sum(part.image.get_width() for part in parts)
        image = pygame.Surface((width, baseline + depth), pygame.SRCALPHA)
        left = 0
        for part in parts:
            image.blit(part.image, (left, baseline - part.baseline))
            left += part.image.get_width()
        return Lettering(image, baseline)

    def _pen(self, run: Run) -> Pen:
        if run.is_in_theme:
            return self._theme_pen
        if pango.is_usable():
            return pango.PangoPen(self._size)
        return SparePen(self._size, run.is_right_to_left)
