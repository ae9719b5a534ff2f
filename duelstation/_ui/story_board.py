"""Draws a story game's board: its header, its players, what has just happened, and its question."""

import math

import pygame

from duelstation._look import theme
from duelstation._look.signs import ink_of
from duelstation._session import StoryMode
from duelstation._ui import card_art
from duelstation._ui.canvas import BODY_BOTTOM, Box, Canvas
from duelstation._ui.preview import draw_preview
from duelstation._ui.widgets import draw_rows
from duelstation.cards import Card, rank_name
from duelstation.games.story import Board, Entry, Number, Panel, StoryView

_MOST_PANELS, _QUESTION_WIDTH = 9, 292
_TEXT, _LINE, _INDENT, _CHIP = 17, 23, 13, 46


class StoryBoard:
    _question_picture: pygame.Surface | None = None

    def draw(self, canvas: Canvas, mode: StoryMode, story: StoryView) -> None:
        area = Box(8, 4, canvas.area.w - 16, BODY_BOTTOM - 6)
        _draw_header(canvas, story.title, story.board, area.strip(0, 42))
        left, right = area.strip(46, area.h - 46).split(area.w - _QUESTION_WIDTH - 8, 8)
        below = _draw_panels(canvas, story.board.panels, left)
        mode.page_count = _draw_entries(canvas, story.board.entries, below, mode.pages_back)
        if not story.board.entries:
            canvas.paragraph(story.blurb, below.inset(30, 10), 26, theme.DUST)
        # The answers belong to the latest state, so their last picture stands in until it is saved.
        if mode.match.is_settled:
            _draw_question(canvas, mode, story.question, right)
            self._question_picture = canvas.surface.subsurface(canvas.pixels(right)).copy()
        elif self._question_picture:
            canvas.surface.blit(self._question_picture, canvas.pixels(right))


def _draw_question(canvas: Canvas, mode: StoryMode, words: str, area: Box) -> None:
    canvas.panel(area.strip(0, 96), lit=True)
    canvas.paragraph(words, area.inset(12).strip(8, 80), 22)
    rest, question, seconds = area.strip(102, area.h - 102), mode.prompt.question, mode.seconds_left
    if isinstance(question, Number):
        limits = f"{question.allowed[0]} to {question.allowed[-1]}"
        canvas.text(str(mode.number), rest.strip(20, 150), 140, theme.BRASS, theme.POSTER)
        canvas.text(limits, rest.strip(186, 30), 20, theme.DUST)
        return
    foot, sight = rest.strip(84, rest.h - 84), mode.sight()
    if seconds is not None:
        canvas.text(str(seconds) if seconds else "Time!", foot, 120, theme.EMBER, theme.POSTER)
    elif mode.is_camera_on:
        otherwise = "" if mode.camera() else "No camera"
        draw_preview(canvas, foot.strip(0, foot.h - 24), sight, otherwise)
        canvas.text(sight.hint if sight else "", foot.strip(foot.h - 22, 22), 18, theme.EMBER)
    elif any(row.note for row in mode.list.rows()):
        canvas.paragraph(mode.list.current.note, rest.strip(162, rest.h - 162), 17, theme.DUST)
        rest = rest.strip(0, 160)
    draw_rows(canvas, mode.list, rest)


def _draw_header(canvas: Canvas, title: str, board: Board, area: Box) -> None:
    name, rest = area.split(236, 10)
    canvas.text(title, name, 27, theme.BRASS, theme.POSTER, "left")
    done, steps = board.track
    marks = min(220, steps * 22) or len(board.tokens) * 34
    status, corner = rest.split(rest.w - marks - 10, 10)
    canvas.text(board.status, status, 18, theme.DUST, align="right")
    if board.tokens:
        card_art.draw_cards(canvas, board.tokens, corner)
    for step, box in enumerate(corner.columns(steps) if steps else []):
        # Steps behind are solid, the present one is large, and those ahead are hollow.
        size = min(box.w - 2, 20 if step == done else 12)
        mark = Box(box.x + (box.w - size) / 2, box.y + (box.h - size) / 2, size, size)
        canvas.fill(mark, theme.BRASS if step <= done else theme.NIGHT, size / 2)
        canvas.outline(mark, theme.BRASS, 1, size / 2)


def _draw_panels(canvas: Canvas, panels: tuple[Panel, ...], area: Box) -> Box:
    """Draws the players, or those around the active one. Returns the room left below them."""
    if not panels:
        return area
    active = next((place for place, panel in enumerate(panels) if panel.active), 0)
    first = max(0, min(active - _MOST_PANELS // 2, len(panels) - _MOST_PANELS))
    panels = panels[first : first + _MOST_PANELS]
    across = 2 if len(panels) in (1, 2, 4) else 3
    down = math.ceil(len(panels) / across)
    height = (68, 60, 54)[down - 1] * down
    boxes = [box for row in area.strip(0, height).rows(down, 4) for box in row.columns(across, 4)]
    for panel, box in zip(panels, boxes, strict=False):
        canvas.panel(box, panel.active)
        colour = theme.BRASS if panel.active else theme.CREAM
        if panel.out:
            colour = theme.FAINT
        top = box.inset(7).strip(2, box.h * 0.42)
        name, figure = top.split(top.w - 12 - 10 * len(panel.figure), 2)
        canvas.text(panel.name, name, 18, colour, align="left")
        canvas.text(panel.figure, figure, 21, colour, align="right")
        lines = box.inset(7).strip(box.h * 0.44, box.h * 0.5).rows(2)
        for text, line in zip(panel.detail.split("\n"), lines, strict=False):
            canvas.text(text, line, 13, theme.DUST, align="left")
    return area.strip(height + 5, area.h - height - 5)


def _draw_chip(canvas: Canvas, card: Card, box: Box) -> None:
    canvas.fill(box, theme.PAPER, 3)
    ink, (rank, sign) = ink_of(card), box.inset(3).split(box.w * 0.47)
    canvas.text("Jk" if card.is_joker else rank_name(card.rank), rank, 17, ink)
    card_art.draw_sign(canvas, theme.STAR if card.is_joker else card.suit, sign.inset(0, 3), ink)


def _draw_entries(canvas: Canvas, entries: tuple[Entry, ...], area: Box, pages_back: int) -> int:
    """The newest page of the story, or an earlier one. Returns how many pages there are."""
    canvas.panel(area)
    area = area.inset(9, 4)
    lines = []
    for entry in entries:
        indent = min(entry.depth, 12) * _INDENT
        width = area.w - 10 - indent - (_CHIP if entry.card else 0)
        wrapped = canvas.wrap(entry.text, width, _TEXT)
        lines += [(entry, indent, text, number == 0) for number, text in enumerate(wrapped)]
    room = int(area.h // _LINE)
    first = max(0, len(lines) - room * (1 + pages_back))
    for row, (entry, indent, text, is_first) in enumerate(lines[first : first + room]):
        line = area.strip(row * _LINE, _LINE)
        for branch in range(0, indent, _INDENT):
            canvas.fill(Box(line.x + branch + 3, line.y, 1.5, _LINE), theme.RIM)
        if entry.card and is_first:
            _draw_chip(canvas, entry.card, Box(line.x + indent, line.y + 1, _CHIP - 5, _LINE - 2))
        words = line.split(indent + _CHIP if entry.card else indent)[1]
        canvas.text(text, words, _TEXT, theme.BRASS if entry.heading else theme.CREAM, align="left")
    if len(lines) > room:
        rail = Box(area.right, area.y + 2, 4, area.h - 4)
        thumb = rail.strip(rail.h * first / len(lines), rail.h * room / len(lines))
        canvas.fill(thumb, theme.RIM, 2)
    return max(1, math.ceil(len(lines) / room))
