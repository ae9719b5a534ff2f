"""Lays out a story game's screen: its header, notes, seats, stage, question and answers."""

from collections.abc import Sequence

import pygame

from duelstation.games.story import Note, Scene, StoryView
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import BODY_BOTTOM, Box, Canvas
from duelstation.screen.motion import Motion
from duelstation.screen.story.answers import draw_answers, width_needed
from duelstation.screen.story.pieces import draw_small_card
from duelstation.screen.story.seats import draw_seats
from duelstation.screen.story.stage import draw_stage
from duelstation.session import Show, StoryMode

_HEADER = 34
_NOTES = 25
_QUESTION = 42
_NOTES_WIDTH = 196
_NOTE_HEIGHT = 68


class StoryBoard:
    def __init__(self) -> None:
        self._answers_width = 0.0
        self._aside = ""
        self._answers_picture: pygame.Surface | None = None

    def draw(
        self, canvas: Canvas, mode: StoryMode, story: StoryView, show: Show, motion: Motion
    ) -> None:
        area = Box(8, 3, canvas.area.w - 16, BODY_BOTTOM - 4)
        scene = story.scene
        _draw_header(canvas, story.title, scene, area.strip(0, _HEADER))
        top = _HEADER + 2.0
        if scene.seats and (scene.notes or scene.order):
            _draw_line_of_notes(canvas, scene, area.strip(top, _NOTES - 3))
            top += _NOTES
        top += draw_seats(canvas, scene.seats, area.strip(top, area.h - top))
        left = area.strip(top, area.h - top)
        # The answers belong to the latest state, so their last picture stands in until it is saved.
        if mode.match.is_settled:
            self._answers_width = width_needed(mode)
            self._aside = mode.list.current.note if mode.shows_list else ""
        if self._answers_width:
            left, answers = left.split(left.w - self._answers_width - 6, 6)
            self._draw_answers(canvas, mode, answers)
        height = _QUESTION + 20 if self._aside else _QUESTION
        stage = left.strip(0, left.h - height - 4)
        _draw_question(canvas, story.question, self._aside, left.strip(stage.h + 4, height))
        if scene.notes and not scene.seats and not self._answers_width:
            stage, notes = stage.split(stage.w - _NOTES_WIDTH - 6, 6)
            _draw_column_of_notes(canvas, scene.notes, notes)
        draw_stage(canvas, scene.stage, show, stage, motion)

    def _draw_answers(self, canvas: Canvas, mode: StoryMode, area: Box) -> None:
        if mode.match.is_settled:
            draw_answers(canvas, mode, area)
            self._answers_picture = canvas.surface.subsurface(canvas.pixels(area)).copy()
        elif self._answers_picture:
            canvas.surface.blit(self._answers_picture, canvas.pixels(area))


def _draw_question(canvas: Canvas, question: str, aside: str, box: Box) -> None:
    canvas.panel(box, lit=True)
    inside = box.inset(12, 2)
    if aside:
        canvas.paragraph(question, inside.strip(0, 26), 20)
        canvas.paragraph(aside, inside.strip(26, inside.h - 26), 16, theme.DUST)
    else:
        canvas.paragraph(question, inside, 23)


def _draw_header(canvas: Canvas, title: str, scene: Scene, area: Box) -> None:
    name, rest = area.split(250, 10)
    canvas.text(title, name, 28, theme.BRASS, theme.POSTER, "left")
    done, steps = scene.track
    marks = min(220, steps * 22) or len(scene.aces) * 27
    status, corner = rest.split(rest.w - marks - 10, 10)
    canvas.text(scene.status, status, 20, theme.CREAM, align="right")
    for ace, box in zip(scene.aces, corner.columns(len(scene.aces) or 1, 3), strict=False):
        if ace is None:
            canvas.outline(box, theme.RIM, 1, 3)
        else:
            draw_small_card(canvas, ace, box)
    if not steps:
        return
    for step, box in enumerate(corner.columns(steps)):
        # Steps behind are solid, the present one is large, and those ahead are hollow.
        size = min(box.w - 2, 20 if step == done else 12)
        mark = Box.around(*box.centre, size, size)
        canvas.fill(mark, theme.BRASS if step <= done else theme.NIGHT, size / 2)
        canvas.outline(mark, theme.BRASS, 1, size / 2)


def _draw_line_of_notes(canvas: Canvas, scene: Scene, line: Box) -> None:
    if scene.order:
        line, order = line.split(96, 4)
        _draw_order(canvas, scene, order)
    for note, box in zip(scene.notes, line.columns(len(scene.notes) or 1, 8), strict=False):
        if note.suit is not None:
            sign, box = box.split(18, 6)
            card_art.draw_sign(canvas, note.suit, sign.inset(0, 2), theme.BRASS)
        words = f"{note.label}: {note.text}" if note.text else note.label
        canvas.text(words, box, 18, theme.CREAM, align="left")


def _draw_order(canvas: Canvas, scene: Scene, line: Box) -> None:
    seats = {seat.name: seat for seat in scene.seats}
    for name, box in zip(scene.order, line.columns(max(5, len(scene.order)), 3), strict=False):
        seat = seats[name]
        canvas.fill(box, theme.BRASS if seat.is_active else theme.PANEL, 10)
        ink = theme.FAINT if seat.is_out else theme.CREAM
        canvas.text(name, box.inset(5), 16, theme.NIGHT if seat.is_active else ink)


def _draw_column_of_notes(canvas: Canvas, notes: Sequence[Note], area: Box) -> None:
    room = int(area.h // _NOTE_HEIGHT)
    if len(notes) > room:
        words = f"{len(notes) - room} more, after the story so far"
        canvas.text(words, area.strip(area.h - 16, 16), 14, theme.CREAM)
        notes = notes[:room]
        area = area.strip(0, area.h - 18)
    boxes = area.strip(0, min(area.h, len(notes) * 88)).rows(len(notes), 4)
    for note, box in zip(notes, boxes, strict=True):
        canvas.panel(box)
        inside = box.inset(7, 2)
        canvas.text(note.label, inside.strip(0, 17), 15, theme.BRASS, align="left")
        canvas.paragraph(note.text, inside.strip(17, inside.h - 17), 15, align="left")
