"""Lays out a story game's screen: its header, notes, seats, stage, question and answers."""

import pygame

from duelstation.games.story import Scene, StoryView
from duelstation.look import theme
from duelstation.look.looks import LOOKS, SALOON
from duelstation.screen.canvas import BODY_BOTTOM, LEAST_SIZE, Box, Canvas
from duelstation.screen.motion import Motion
from duelstation.screen.story.answers import draw_answers, width_needed
from duelstation.screen.story.blocks import Block, block_of, write
from duelstation.screen.story.notes import draw_column_of_notes, draw_line_of_notes
from duelstation.screen.story.pieces import draw_small_card
from duelstation.screen.story.reading import holds_all
from duelstation.screen.story.seats import draw_seats
from duelstation.screen.story.stage import draw_stage, least_height
from duelstation.session import Show, StoryMode

_HEADER = 34
_NOTES = 25
_NOTES_WIDTH = 196
_MOST_FOR_SEATS = 146
_MOST_FOR_QUESTION = 84  # unless its words are as small as they can be
_CROWD = 9  # seats, past which the question gives them some of its room
_QUESTION_PADDING = 10, 5
_ASIDE_SHARE = 0.7  # of the question's size
_HOW_TO_WRITE = "To put it in the story, type / first, or use the organiser's Remote page."
Lines = list[tuple[Block, theme.Colour]]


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
        if scene.seats and scene.notes:
            draw_line_of_notes(canvas, scene, area.strip(top, _NOTES - 3))
            top += _NOTES
        # The answers belong to the latest state, so their last picture stands in until it is saved.
        if mode.match.is_settled:
            self._answers_width = width_needed(mode)
            self._aside = mode.aside
        width = area.w - self._answers_width - 6 if self._answers_width else area.w
        lines = _question_lines(canvas, story, self._aside, width - 2 * _QUESTION_PADDING[0])
        asking = sum(block.height for block, _ in lines) + 2 * _QUESTION_PADDING[1]
        spare = area.h - top - asking - least_height(canvas, scene.stage, width) - 8
        face = LOOKS.get(scene.look, SALOON).face
        top += draw_seats(canvas, scene.seats, face, area.strip(top, min(_MOST_FOR_SEATS, spare)))
        left, answers = area.strip(top, area.h - top).split(width, 6)
        if self._answers_width:
            self._draw_answers(canvas, mode, answers)
        stage = left.strip(0, left.h - asking - 4)
        _draw_question(canvas, lines, left.strip(stage.h + 4, asking))
        beside, notes = stage.split(stage.w - _NOTES_WIDTH - 6, 6)
        has_a_column = scene.notes and not scene.seats and not self._answers_width
        # A long event takes the notes' room, and the header still counts them.
        if has_a_column and holds_all(canvas, scene.stage, beside):
            draw_column_of_notes(canvas, scene.notes, notes)
            stage = beside
        draw_stage(canvas, scene.stage, show, stage, motion)

    def _draw_answers(self, canvas: Canvas, mode: StoryMode, area: Box) -> None:
        if mode.match.is_settled:
            draw_answers(canvas, mode, area)
            self._answers_picture = canvas.surface.subsurface(canvas.pixels(area)).copy()
        elif self._answers_picture:
            canvas.surface.blit(self._answers_picture, canvas.pixels(area))


def _question_lines(canvas: Canvas, story: StoryView, aside: str, width: float) -> Lines:
    """The question, and under it what helps to answer it, and any call for the table's line."""
    smaller = [(story.scene.hint, theme.CREAM), (aside, theme.DUST)]
    if invitation := story.scene.invitation:
        words = f"{invitation.question} {_HOW_TO_WRITE}"
        smaller.append((words, theme.BRASS))
    most = _MOST_FOR_QUESTION * (0.6 if len(story.scene.seats) > _CROWD else 1)
    for size in range(23, 13, -1):
        small = max(LEAST_SIZE, round(size * _ASIDE_SHARE))
        lines = [(block_of(canvas.scale, story.question, width, size), theme.CREAM)]
        lines += [(block_of(canvas.scale, text, width, small), colour) for text, colour in smaller]
        if sum(block.height for block, _ in lines) <= most:
            break
    return lines


def _draw_question(canvas: Canvas, lines: Lines, box: Box) -> None:
    canvas.fill(box, theme.LIT_PANEL, 7)
    canvas.outline(box, theme.BRASS, 2.5)
    inside = box.inset(*_QUESTION_PADDING)
    top = 0.0
    for block, colour in lines:
        write(canvas, block, inside.strip(top, block.height), colour)
        top += block.height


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
