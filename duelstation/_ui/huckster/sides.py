"""Draws a fight's two sides: each fighter's name and deck."""

import math
from collections.abc import Sequence

from duelstation._look import theme
from duelstation._ui.canvas import Box, Canvas
from duelstation.games.huckster import FighterView

COUNT_SIZE = 160  # its digits stand more than a quarter of the screen high


def draw_side(canvas: Canvas, side: Sequence[FighterView], box: Box, shows_turn: bool) -> None:
    if not shows_turn:
        side = [one._replace(role="") if one.role in ("THROWS", "TARGET") else one for one in side]
    if len(side) == 1:
        _draw_fighter(canvas, side[0], box)
        return
    columns = box.columns(2 if len(side) > 4 else 1, 4)
    depth = math.ceil(len(side) / len(columns))
    cells = [cell for column in columns for cell in column.rows(depth, 4)]
    for fighter, cell in zip(side, cells, strict=False):
        _draw_party_member(canvas, fighter, cell)


def _count(fighter: FighterView) -> str:
    return "0" if fighter.is_empty else fighter.cards


def _tag(fighter: FighterView) -> str:
    if fighter.role in ("WINNER", "OUT"):
        return fighter.role
    parts = fighter.role, "empty, still in" if fighter.is_empty else "", fighter.talent
    return " · ".join(part for part in parts if part)


def _draw_fighter(canvas: Canvas, fighter: FighterView, box: Box) -> None:
    lit = fighter.role in ("THROWS", "WINNER")
    colour = theme.FAINT if fighter.is_out else theme.CREAM
    if lit:
        colour = theme.BRASS
    canvas.panel(box, lit)
    canvas.text(fighter.name, box.inset(14).strip(9, 32), 28, colour, theme.POSTER)
    # Three of the poster face's wide digits would have to shrink; the plain face's need not.
    face = theme.POSTER if len(_count(fighter)) < 3 else theme.PLAIN
    canvas.text(_count(fighter), box.inset(12).strip(48, 132), COUNT_SIZE, colour, face)
    tag_colour = theme.EMBER if fighter.is_out else theme.CREAM
    canvas.text(_tag(fighter), box.inset(12).strip(180, 20), 18, tag_colour)


def _draw_party_member(canvas: Canvas, fighter: FighterView, box: Box) -> None:
    lit = fighter.role == "THROWS"
    colour = theme.BRASS if lit else theme.CREAM
    if fighter.is_out:
        colour = theme.FAINT
    canvas.panel(box, lit)
    size, middle = min(box.h * 0.9, box.w * 0.27), box.h / 2
    words, count = box.inset(8).split(box.w - 16 - size * 1.4, 2)
    name_size = min(24, box.w / 8)
    canvas.text(fighter.name, words.strip(middle - 21, 24), name_size, colour, align="left")
    canvas.text(_tag(fighter), words.strip(middle + 3, 18), 14, theme.DUST, align="left")
    canvas.text(_count(fighter), count, size, colour, theme.POSTER, "right")
