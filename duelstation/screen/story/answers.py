"""Draws how a story's question is answered, where the buttons' own labels do not say it all."""

from duelstation.cards import rank_name
from duelstation.games.story import Number, Roll
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.preview import draw_preview
from duelstation.screen.story.pieces import draw_die
from duelstation.screen.widgets import draw_rows
from duelstation.session import StoryMode
from duelstation.session.story.keypad import Keypad

_ROW_HEIGHT = 36


def width_needed(mode: StoryMode) -> float:
    if mode.shows_list or mode.is_camera_on:
        return 270
    is_entering = mode.keypad or isinstance(mode.prompt.question, Number | Roll)
    return 150 if is_entering or mode.seconds_left is not None else 0


def draw_answers(canvas: Canvas, mode: StoryMode, area: Box) -> None:
    question = mode.prompt.question
    seconds = mode.seconds_left
    if mode.shows_list:
        _draw_list(canvas, mode, area)
        return
    if mode.is_camera_on:
        picture, area = area.split(area.w - 76, 4)
        _draw_camera(canvas, mode, picture)
    canvas.panel(area, lit=True)
    middle = Box.around(*area.centre, area.w - 24, min(120, area.h - 50))
    foot = area.inset(8).strip(area.h - 30, 20)
    if mode.keypad:
        _draw_keypad(canvas, mode.keypad, middle)
    elif isinstance(question, Roll):
        draw_die(canvas, mode.number, middle.inset(18, 18))
    elif isinstance(question, Number):
        canvas.text(str(mode.number), middle, 52, theme.BRASS, theme.POSTER)
        canvas.text(f"{question.allowed[0]} to {question.allowed[-1]}", foot, 16, theme.DUST)
    elif seconds is not None:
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


def _draw_keypad(canvas: Canvas, keypad: Keypad, area: Box) -> None:
    """The card as far as it is known: a rank, over the suits that it may have."""
    (box,) = card_art.card_places(1, area)
    cards = keypad.cards
    deck = keypad.pack.deck
    if len(cards) == 1:
        card_art.draw_card(canvas, cards[0], box, keypad.pack)
        return
    canvas.fill(box, theme.PAPER, 6)
    top = box.strip(box.h * 0.08, box.h * 0.46)
    rank = rank_name(keypad.rank, deck)
    canvas.text(rank, top, box.h * (0.42 if len(rank) < 3 else 0.19), theme.BLACK_INK)
    signs = box.inset(4).strip(box.h * 0.64, box.w / 4.6).columns(len(cards))
    for card, place in zip(cards, signs, strict=True):
        card_art.draw_sign(canvas, card.suit, place, card_art.ink_in(deck, card))
