"""Draws a showdown's bracket."""

from duelstation.evening import Bout, Bracket
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.session.evening.showdown import (
    BOUTS_SHOWN,
    ROUNDS_SHOWN,
    BracketPages,
)

_BOUT_HEIGHT = 70
_GAP = 28


def draw_bracket_pages(canvas: Canvas, pages: BracketPages) -> None:
    bracket = pages.bracket
    if bracket is None:
        canvas.title("The showdown has ended")
        return
    title = f"{bracket.champion} wins the showdown" if bracket.champion else "Showdown"
    canvas.title(title + pages.page_suffix)
    draw_bracket(canvas, bracket, pages.part(bracket))


def draw_bracket(canvas: Canvas, bracket: Bracket, part: tuple[int, int]) -> None:
    first, slot = part
    rounds = bracket.rounds[first : first + ROUNDS_SHOWN]
    body = canvas.body.inset(canvas.body.w * (ROUNDS_SHOWN - len(rounds)) / 6)
    for depth, column in enumerate(body.columns(len(rounds), _GAP)):
        canvas.text(bracket.round_name(first + depth), column.strip(0, 22), 21, theme.DUST)
        shown = rounds[depth][slot // 2**depth : (slot + BOUTS_SHOWN) // 2**depth]
        cells = column.strip(24, column.h - 24).rows(len(shown))
        for bout, cell in zip(shown, cells, strict=True):
            _draw_bout(canvas, bout, cell, is_fed=depth > 0)


def _draw_bout(canvas: Canvas, bout: Bout, cell: Box, is_fed: bool) -> None:
    box = cell.inset(0, (cell.h - _BOUT_HEIGHT) / 2)
    if is_fed:
        stem = Box(cell.x - _GAP / 2, cell.y + cell.h / 4, 2, cell.h / 2)
        canvas.fill(stem, theme.RIM)
        for x, y in (-_GAP / 2, 0), (-_GAP / 2, stem.h - 2), (0, stem.h / 2):
            canvas.fill(Box(stem.x + x, stem.y + y, _GAP / 2, 2), theme.RIM)
    canvas.panel(box, lit=bout.is_due)
    sides = zip(bout.sides, bout.absent, box.inset(10, 4).rows(2), strict=True)
    for name, is_absent, line in sides:
        won = name is not None and name == bout.winner and not is_absent
        colour = theme.DUST if bout.is_settled or is_absent or not name else theme.CREAM
        nobody = "bye" if bout.is_bye else "…"
        words = f"absent: {name}" if is_absent else name or nobody
        place = line._replace(w=line.w - 16)
        canvas.text(words, place, 26, theme.BRASS if won else colour, align="left")
        if won:
            canvas.pointer(line.right, line.y + line.h / 2, 11)
