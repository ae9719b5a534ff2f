"""Draws who is at a story's table."""

from duelstation.games.story import Seat
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.story.blocks import width_of, write
from duelstation.screen.story.pieces import draw_card_tag, draw_tokens
from duelstation.screen.story.seat_plan import (
    CARD_WIDTH,
    GAP,
    NAME_GAIN,
    PADDING,
    Cell,
    Plan,
    plan_seats,
)


def draw_seats(canvas: Canvas, seats: tuple[Seat, ...], face: str, area: Box) -> float:
    """Draws them all across the top of the area, and returns the height that they took."""
    if not seats:
        return 0
    places = plan_seats(canvas.scale, seats, face, area)
    for plan, box in places:
        _draw_seat(canvas, plan, box)
    return max(box.bottom for _, box in places) - area.y + GAP


def _draw_seat(canvas: Canvas, plan: Plan, box: Box) -> None:
    seat = plan.seat
    canvas.fill(box, theme.LIT_PANEL if seat.is_active else theme.PANEL, 7)
    canvas.outline(box, theme.BRASS if seat.is_active else theme.RIM, 2 if seat.is_active else 1)
    inside = box.inset(*PADDING)
    _draw_head(canvas, plan, inside.strip(0, plan.head))
    if plan.gauge:
        _draw_gauge(canvas, seat, inside.strip(plan.head, plan.gauge).inset(0, 1.5))
    top = plan.head + plan.gauge
    for row in plan.rows:
        for cell, place in zip(row, inside.strip(top, 0).columns(len(row), GAP), strict=True):
            _draw_cell(canvas, cell, place, seat.is_out)
        top += max(cell.height for cell in row)


def _draw_head(canvas: Canvas, plan: Plan, box: Box) -> None:
    ink = theme.BRASS if plan.seat.is_active else theme.CREAM
    if plan.seat.is_out and not plan.seat.is_active:
        ink = theme.FAINT
    size = plan.name.size
    if plan.is_poster:
        canvas.text(plan.seat.name, box, size * NAME_GAIN, ink, theme.POSTER, "left")
    else:
        write(canvas, plan.name, box, ink, "left")
    canvas.text(plan.figure, box, size, ink, align="right")


def _draw_gauge(canvas: Canvas, seat: Seat, box: Box) -> None:
    if seat.health:
        health, full = seat.health
        canvas.meter(box, health / max(1, full), theme.SAGE if health * 3 > full else theme.EMBER)
    else:
        draw_tokens(canvas, seat.tokens or 0, box)


def _draw_cell(canvas: Canvas, cell: Cell, box: Box, is_out: bool) -> None:
    """What is lost or spent is struck through."""
    block = cell.block
    colour = theme.FAINT if cell.is_gone or is_out else cell.colour
    write(canvas, block, box.strip(0, block.height), colour, "left")
    widths = [width_of(canvas.scale, line, block.size) for line in block.lines]
    for number, width in enumerate(widths if cell.is_gone else ()):
        canvas.fill(Box(box.x, box.y + (number + 0.5) * block.step, width, 1.5), theme.FAINT)
    if cell.card is not None:
        left = 0 if cell.is_card_below else widths[-1] + GAP
        top = cell.height - block.step
        tag = Box(box.x + left, box.y + top, block.size * CARD_WIDTH, block.step - 1)
        draw_card_tag(canvas, cell.card, tag)
