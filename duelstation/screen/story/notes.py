"""Draws what a story's table must keep in view: a line over the seats, or a column beside."""

from collections.abc import Sequence

from duelstation.games.story import Note, Scene
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.story.blocks import block_of, width_of, write

_TURN_SIZE = 15
_TURN_PADDING = 16
_MORE_WIDTH = 60
_NOTE_SIZE = 13
_MORE_HEIGHT = 32


def draw_line_of_notes(canvas: Canvas, scene: Scene, line: Box) -> None:
    if scene.order:
        line, order = line.split(width_of(canvas.scale, scene.notes[0].label, 18), 10)
        _draw_order(canvas, scene, order)
    for note, box in zip(scene.notes, line.columns(len(scene.notes), 8), strict=True):
        if note.suit is not None:
            sign, box = box.split(18, 6)
            card_art.draw_sign(canvas, note.suit, sign.inset(0, 2), theme.BRASS)
        words = f"{note.label}: {note.text}" if note.text else note.label
        canvas.text(words, box, 18, theme.CREAM, align="left")


def _draw_order(canvas: Canvas, scene: Scene, line: Box) -> None:
    """An order that is too long begins with whoever acts, and says how many more there are."""
    names = list(scene.order)
    widths = {name: width_of(canvas.scale, name, _TURN_SIZE) + _TURN_PADDING for name in names}
    if sum(width + 3 for width in widths.values()) > line.w:
        start = names.index(scene.turn) if scene.turn in names else 0
        names = names[start:] + names[:start]
        while len(names) > 1 and sum(widths[name] + 3 for name in names) > line.w - _MORE_WIDTH:
            names.pop()
    out = {seat.name for seat in scene.seats if seat.is_out}
    for name in names:
        box, line = line.split(min(widths[name], line.w), 3)
        canvas.fill(box, theme.BRASS if name == scene.turn else theme.PANEL, 10)
        ink = theme.FAINT if name in out else theme.CREAM
        canvas.text(name, box.inset(5), _TURN_SIZE, theme.NIGHT if name == scene.turn else ink)
    if more := len(scene.order) - len(names):
        canvas.text(f"+{more} more", line, 13, theme.DUST, align="left")


def draw_column_of_notes(canvas: Canvas, notes: Sequence[Note], area: Box) -> None:
    top = 0.0
    for place, note in enumerate(notes):
        block = block_of(canvas.scale, note.text, area.w - 14, _NOTE_SIZE)
        box = area.strip(top, block.height + 23)
        if box.bottom > area.bottom - (_MORE_HEIGHT if place < len(notes) - 1 else 0):
            words = f"{len(notes) - place} more: see the last pages of the story so far"
            write(
                canvas,
                block_of(canvas.scale, words, area.w, _NOTE_SIZE),
                area.strip(top, _MORE_HEIGHT),
            )
            return
        canvas.panel(box)
        inside = box.inset(7, 3)
        canvas.text(note.label, inside.strip(0, 17), 15, theme.BRASS, align="left")
        write(canvas, block, inside.strip(17, block.height), align="left")
        top += box.h + 4
