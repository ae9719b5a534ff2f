"""Draws who is at a story's table. What a seat holds decides how it looks."""

import math
from collections.abc import Sequence

from duelstation.cards import SUITS
from duelstation.games.story import Seat, Trait
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.card_art import draw_sign
from duelstation.screen.story import sheets
from duelstation.screen.story.pieces import draw_tokens

_MOST_ACROSS = 5
_GAP = 5
_DIAMONDS = SUITS.index("d")
_ROW = 114
_TOKEN_ROW = 100
_TWO_ROWS = 150


def draw_seats(canvas: Canvas, seats: Sequence[Seat], area: Box) -> float:
    """Draws them all across the top of the area, and returns the height that they took."""
    if not seats:
        return 0
    if seats[0].health:
        height = _ROW
        places = sheets.places(seats, area.strip(0, _ROW))
    else:
        height = _ROW
        down = 1
        if seats[0].tokens is not None:
            height = _TOKEN_ROW
        elif len(seats) > _MOST_ACROSS:
            height = _TWO_ROWS
            down = 2
        across = max(3, math.ceil(len(seats) / down))
        rows = area.strip(0, height).rows(down, _GAP)
        boxes = [box for row in rows for box in row.columns(across, _GAP)]
        places = list(zip(seats, boxes, strict=False))
    for seat, box in places:
        _draw_seat(canvas, seat, box)
    return height + _GAP


def _draw_seat(canvas: Canvas, seat: Seat, box: Box) -> None:
    canvas.fill(box, theme.LIT_PANEL if seat.is_active else theme.PANEL, 7)
    canvas.outline(box, theme.BRASS if seat.is_active else theme.RIM, 3 if seat.is_active else 1)
    ink = _faded_if_out(seat, theme.BRASS if seat.is_active else theme.CREAM)
    inside = box.inset(7, 4)
    if seat.tokens is not None:
        _draw_with_tokens(canvas, seat, inside, ink)
    elif seat.health:
        sheets.draw_sheet(canvas, seat, inside, ink)
    else:
        _draw_with_abilities(canvas, seat, inside, ink)


def _faded_if_out(seat: Seat, colour: theme.Colour) -> theme.Colour:
    return theme.FAINT if seat.is_out else colour


def _draw_with_tokens(canvas: Canvas, seat: Seat, box: Box, ink: theme.Colour) -> None:
    name, count = box.strip(0, 28).split(box.w - 30)
    canvas.text(seat.name, name, 27, ink, theme.POSTER, "left")
    canvas.text(str(seat.tokens), count, 28, ink, theme.POSTER, "right")
    has_a_part = seat.role in ("Survivor", "Narrator", "Survived")
    role_ink = theme.SAGE if has_a_part else theme.DUST
    canvas.text(seat.role, box.strip(28, 18), 16, role_ink, align="left")
    draw_tokens(canvas, seat.tokens or 0, box.strip(49, 26))
    for trait in seat.traits:
        line = box.strip(77, 15)
        draw_sign(canvas, _DIAMONDS, line._replace(w=10).inset(0, 2), theme.DUST)
        canvas.text(trait.value, line.split(14)[1], 14, theme.DUST, align="left")


def _draw_with_abilities(canvas: Canvas, seat: Seat, box: Box, ink: theme.Colour) -> None:
    """A roomy seat has its bonds under its abilities, and a crowded one beside them."""
    is_roomy = box.h > _TWO_ROWS / 2
    if is_roomy:
        canvas.text(seat.name, box.strip(0, 22), 22, ink, theme.POSTER, "left")
        canvas.text(seat.role, box.strip(22, 14), 13, theme.DUST, align="left")
        abilities = box.strip(37, 54).rows(3)
        bonds = box.strip(92, 14).columns(2, 4)
    else:
        name, role = box.strip(0, 18).split(box.w * 0.55, 3)
        canvas.text(seat.name, name, 17, ink, align="left")
        canvas.text(seat.role.removeprefix("The "), role, 11, theme.DUST, align="right")
        left, right = box.strip(19, box.h - 19).split(box.w * 0.62, 3)
        abilities = left.rows(3)
        bonds = right.rows(3)
    for trait, line in zip(seat.traits, abilities, strict=False):
        words = f"{trait.value} {trait.label}".strip()
        colour = theme.EMBER if trait.value.startswith("-") else theme.CREAM
        _draw_trait(canvas, trait, words, line, _faded_if_out(seat, colour))
    for bond, line in zip(seat.bonds, bonds, strict=False):
        is_friend = bond.label == "Friend"
        colour = _faded_if_out(seat, theme.SAGE if is_friend else theme.EMBER)
        sign = "+" if is_friend else "-"
        words = f"{bond.label.lower() if is_roomy else sign} {bond.value}"
        _draw_trait(canvas, bond, words, line, colour)


def _draw_trait(canvas: Canvas, trait: Trait, words: str, line: Box, colour: theme.Colour) -> None:
    """One that is lost or spent is struck through."""
    size = line.h * 0.92
    canvas.text(words, line, size, theme.FAINT if trait.is_gone else colour, align="left")
    if trait.is_gone:
        length = min(line.w, 0.52 * size * len(words))
        canvas.fill(Box(line.x, line.centre[1], length, 1.5), theme.FAINT)
