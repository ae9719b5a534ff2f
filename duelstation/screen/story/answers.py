"""Draws how a story's question is answered, where the buttons' own labels do not say it all."""

from duelstation.games.story import Number
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.preview import draw_preview
from duelstation.screen.widgets import draw_rows
from duelstation.session import StoryMode

_ROW_HEIGHT = 36


def width_needed(mode: StoryMode) -> float:
    if mode.shows_list:
        return 270
    if mode.is_camera_on:
        return 200
    return 150 if _stepped_number(mode) or mode.seconds_left is not None else 0


def _stepped_number(mode: StoryMode) -> Number | None:
    question = mode.prompt.question
    return question if isinstance(question, Number) and not mode.keypad else None


def draw_answers(canvas: Canvas, mode: StoryMode, area: Box) -> None:
    if mode.shows_list:
        _draw_list(canvas, mode, area)
        return
    if mode.is_camera_on:
        _draw_camera(canvas, mode, area)
        return
    canvas.panel(area, lit=True)
    middle = Box.around(*area.centre, area.w - 24, min(120, area.h - 50))
    foot = area.inset(8).strip(area.h - 30, 20)
    if number := _stepped_number(mode):
        canvas.text(str(mode.number), middle, 52, theme.BRASS, theme.POSTER)
        canvas.text(f"{number.allowed[0]} to {number.allowed[-1]}", foot, 16, theme.DUST)
    elif (seconds := mode.seconds_left) is not None:
        _draw_clock(canvas, seconds, middle)
        canvas.text("seconds" if seconds else "", foot, 16, theme.DUST)


def _draw_list(canvas: Canvas, mode: StoryMode, area: Box) -> None:
    seconds = mode.seconds_left
    if seconds is not None:
        _draw_clock(canvas, seconds, area.strip(area.h - 60, 60))
        area = area.strip(0, area.h - 60)
    draw_rows(canvas, mode.list, area, _ROW_HEIGHT)


def _draw_clock(canvas: Canvas, seconds: int, box: Box) -> None:
    canvas.text(str(seconds) if seconds else "Time!", box, 52, theme.EMBER, theme.POSTER)


def _draw_camera(canvas: Canvas, mode: StoryMode, area: Box) -> None:
    sight = mode.sight()
    otherwise = "" if mode.camera_at_stand() else "No camera"
    draw_preview(canvas, area.strip(0, area.h - 22), sight, otherwise)
    canvas.text(sight.hint if sight else "", area.strip(area.h - 20, 20), 16, theme.EMBER)
