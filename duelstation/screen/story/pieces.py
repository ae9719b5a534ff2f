"""Draws what lies on a story's table: dice, tokens, and cards too small for a full face."""

import math

from duelstation.cards import Card, rank_name
from duelstation.look import theme
from duelstation.look.signs import ink_of
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas

_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
_SIDES = [(-1, 0), (1, 0)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _CORNERS + _SIDES,
}
_TOKEN_STRIPES = 6


def draw_die(canvas: Canvas, value: int, box: Box, is_hostile: bool = False) -> None:
    """A six-sided die, or a twenty-sided one's number. The conflict's die is red."""
    side = min(box.w, box.h)
    x, y = box.centre
    body, ink = (theme.RED_INK, theme.PAPER) if is_hostile else (theme.PAPER, theme.BLACK_INK)
    canvas.fill(Box.around(x, y, side, side), body, side / 6)
    if value not in _PIPS:
        canvas.text(str(value), Box.around(x, y, side, side), side * 0.62, ink)
    for across, down in _PIPS.get(value, ()):
        pip = Box.around(x + across * side * 0.26, y + down * side * 0.26, side / 5, side / 5)
        canvas.fill(pip, ink, side)


def draw_token(canvas: Canvas, box: Box) -> None:
    """A gaming chip, with stripes round its rim."""
    side = min(box.w, box.h)
    x, y = box.centre
    disc = Box.around(x, y, side, side)
    canvas.fill(disc.inset(-1.5, -1.5), theme.NIGHT, side)
    canvas.fill(disc, theme.BRASS, side)
    for stripe in range(_TOKEN_STRIPES):
        turn = stripe * math.tau / _TOKEN_STRIPES
        corners = (0.34, -0.2), (0.48, -0.2), (0.48, 0.2), (0.34, 0.2)
        points = [
            (x + side * r * math.cos(turn + t), y + side * r * math.sin(turn + t))
            for r, t in corners
        ]
        canvas.polygon(points, theme.CREAM)
    canvas.outline(Box.around(x, y, side * 0.56, side * 0.56), theme.RIM, side / 18, side)


def draw_tokens(canvas: Canvas, count: int, area: Box) -> None:
    """A row of them, which overlap once there are many."""
    step = min(area.h + 4, (area.w - area.h) / max(1, count - 1))
    for place in range(count):
        draw_token(canvas, Box(area.x + place * step, area.y, area.h, area.h))


def draw_small_card(canvas: Canvas, card: Card, box: Box) -> None:
    rank, sign = box.inset(1, 2).rows(2)
    _draw_index(canvas, card, box, rank, sign.inset(0, 1))


def draw_card_tag(canvas: Canvas, card: Card, box: Box) -> None:
    """A card that is one line high, with its sign beside its rank."""
    rank, sign = box.split(box.w * 0.6)
    _draw_index(canvas, card, box, rank, Box.around(*sign.centre, sign.w - 1, sign.w - 1))


def _draw_index(canvas: Canvas, card: Card, box: Box, rank: Box, sign: Box) -> None:
    canvas.fill(box, theme.PAPER, 3)
    ink = ink_of(card)
    canvas.text("Jk" if card.is_joker else rank_name(card.rank), rank, rank.h * 0.95, ink)
    card_art.draw_sign(canvas, theme.STAR if card.is_joker else card.suit, sign, ink)
