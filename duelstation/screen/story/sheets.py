"""Draws characters' sheets: health, attributes, powers and the cards that lie on them."""

import math
from collections.abc import Sequence

from duelstation.games.story import Seat
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.story.pieces import draw_small_card

_ATTRIBUTES = 3  # the first of a sheet's traits
_ROOMY = 4
_MOST_ACROSS = 5
_GAP = 5
_WHOLE_WIDTH, _WHOLE_HEIGHT = 176, 90


def places(seats: Sequence[Seat], area: Box) -> list[tuple[Seat, Box]]:
    """A place for everyone. Where room is short, those with least to show share a column.

    In a crowd they all do, and the one who is active has a whole sheet as well.
    """
    brief = [seat for seat in seats if len(seats) > _ROOMY and _has_only_numbers(seat)]
    whole = [seat for seat in seats if seat not in brief]
    across = len(whole) + math.ceil(len(brief) / 2)
    if across <= _MOST_ACROSS:
        columns = area.columns(max(3, across), _GAP)
    else:
        brief = list(seats)
        whole = [seat for seat in seats if seat.is_active]
        first, rest = area.split(_WHOLE_WIDTH, _GAP)
        columns = (rest if whole else area).columns(math.ceil(len(brief) / 2), _GAP)
        columns = [first, *columns] if whole else columns
    halves = [half for column in columns[len(whole) :] for half in column.rows(2, _GAP)]
    return [*zip(whole, columns, strict=False), *zip(brief, halves, strict=False)]


def _has_only_numbers(seat: Seat) -> bool:
    return len(seat.traits) == _ATTRIBUTES and all(trait.card is None for trait in seat.traits)


def draw_sheet(canvas: Canvas, seat: Seat, box: Box, ink: theme.Colour) -> None:
    if box.h < _WHOLE_HEIGHT:
        canvas.text(seat.name, box.strip(0, 18), 18, ink, theme.POSTER, "left")
        _draw_health(canvas, seat, box.strip(20, 10), ink)
        numbers = " ".join(f"{trait.label} {trait.value}" for trait in seat.traits[:_ATTRIBUTES])
        canvas.text(numbers, box.strip(33, 14), 13, theme.DUST, align="left")
        return
    name, role = box.strip(0, 22).split(box.w * (0.68 if len(seat.role) < 7 else 0.56), 4)
    canvas.text(seat.name, name, 22, ink, theme.POSTER, "left")
    canvas.text(seat.role, role, 13, theme.DUST, align="right")
    _draw_health(canvas, seat, box.strip(24, 12), ink)
    # The attributes' names are short, which leaves the powers the rest.
    power_count = len(seat.traits) - _ATTRIBUTES
    attributes, powers = box.strip(40, box.h - 40).split(box.w * (0.5 if power_count else 1), 2)
    columns = [*attributes.columns(_ATTRIBUTES, 1), *powers.columns(power_count or 1, 2)]
    for trait, column in zip(seat.traits, columns, strict=False):
        colour = theme.FAINT if trait.is_gone or seat.is_out else theme.CREAM
        canvas.text(trait.label, column.strip(0, 12), 12, theme.DUST)
        if trait.card is None:
            canvas.text(trait.value, column.inset(2).strip(14, 34), 26, colour)
        else:
            canvas.text(trait.value, column.inset(2).strip(13, 15), 16, colour)
            face = Box.around(column.centre[0], column.y + 48, min(25, column.w), 35)
            draw_small_card(canvas, trait.card, face)


def _draw_health(canvas: Canvas, seat: Seat, line: Box, ink: theme.Colour) -> None:
    assert seat.health is not None
    health, full = seat.health
    bar, figure = line.split(line.w - 44, 3)
    canvas.meter(bar, health / max(1, full), theme.SAGE if health * 3 > full else theme.EMBER)
    canvas.text(f"{health}/{full}", figure, line.h + 3, ink, align="right")
