"""Draws a page of a table."""

from collections.abc import Sequence

from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.session.modes import PagedTable

_LINE_HEIGHT = 31
_COLOURS = {"": theme.CREAM, "result": theme.BRASS, "correction": theme.EMBER, "undone": theme.DUST}


def draw_table(canvas: Canvas, table: PagedTable) -> None:
    def draw_cells(cells: Sequence[str], strip: Box, size: float, colour: theme.Colour) -> None:
        rest = strip
        for column, text in zip(table.columns, cells, strict=True):
            cell, rest = rest.split(strip.w * column.share)
            canvas.text(text, cell.inset(6), size, colour, align=column.align)

    box = canvas.body.inset(4, 1)
    canvas.title(table.title + table.page_suffix)
    canvas.panel(box)
    if not table.lines:
        canvas.paragraph(table.when_empty, box.inset(60, 20), 26, theme.DUST)
        return
    headings = [column.heading for column in table.columns]
    draw_cells(headings, box.inset(10).strip(6, 24), 16, theme.DUST)
    for place, line in enumerate(table.lines_on_page()):
        strip = box.inset(10).strip(34 + place * _LINE_HEIGHT, _LINE_HEIGHT)
        if place % 2 == 0:
            canvas.fill(strip, theme.NIGHT, 4)
        draw_cells(line.cells, strip, 21, _COLOURS[line.mark])
        if line.mark == "undone":
            canvas.fill(strip.inset(4).strip(strip.h / 2, 1), theme.DUST)
