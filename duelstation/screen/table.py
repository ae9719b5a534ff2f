"""A table that is read a page at a time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from duelstation.look import theme
from duelstation.screen.canvas import Align, Box, Canvas
from duelstation.screen.screen import Screen
from duelstation.session import Paged

_LINES, _LINE_HEIGHT = 9, 31


class Column(NamedTuple):
    heading: str
    share: float  # of the table's width
    align: Align = "right"


class TableLine(NamedTuple):
    cells: Sequence[str]
    colour: theme.Colour = theme.CREAM
    struck_out: bool = False


class TableScreen(Screen, Paged):
    columns: Sequence[Column] = ()
    lines: Sequence[TableLine] = ()
    when_empty = ""

    def page_count(self) -> int:
        return max(1, math.ceil(len(self.lines) / _LINES))

    def draw(self, canvas: Canvas) -> None:
        page, box = min(self.page, self.page_count() - 1), canvas.body.inset(4, 1)
        canvas.title(self.title + self.page_suffix)
        canvas.panel(box)
        lines = self.lines[page * _LINES : (page + 1) * _LINES]
        if not lines:
            canvas.paragraph(self.when_empty, box.inset(60, 20), 26, theme.DUST)
            return
        heading = TableLine([column.heading for column in self.columns], theme.DUST)
        self._draw_line(canvas, heading, box.inset(10).strip(6, 24), 16)
        for place, line in enumerate(lines):
            strip = box.inset(10).strip(34 + place * _LINE_HEIGHT, _LINE_HEIGHT)
            if place % 2 == 0:
                canvas.fill(strip, theme.NIGHT, 4)
            self._draw_line(canvas, line, strip, 21)
            if line.struck_out:
                canvas.fill(strip.inset(4).strip(strip.h / 2, 1), theme.DUST)

    def _draw_line(self, canvas: Canvas, line: TableLine, strip: Box, size: float) -> None:
        rest = strip
        for column, text in zip(self.columns, line.cells, strict=True):
            cell, rest = rest.split(strip.w * column.share)
            canvas.text(text, cell.inset(6), size, line.colour, align=column.align)
