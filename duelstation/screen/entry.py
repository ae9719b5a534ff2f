"""Draws the entering of a number, cards or a name."""

from functools import partial

import pygame

from duelstation.cards import rank_name, suit_name
from duelstation.look import theme
from duelstation.look.lines import being_typed
from duelstation.screen import card_art
from duelstation.screen.canvas import Canvas
from duelstation.screen.story.blocks import fitted, write
from duelstation.session import NameEntry
from duelstation.session.modes import CardEntry, NumberEntry


def draw_number(canvas: Canvas, entry: NumberEntry) -> None:
    canvas.title(entry.title)
    box = canvas.body.inset(canvas.body.w / 2 - 190).strip(14, 200)
    canvas.panel(box, lit=True)
    canvas.text(entry.shown, box, 160, theme.BRASS, theme.POSTER)
    canvas.paragraph(entry.note, canvas.body.inset(40).strip(224, 90), 22, theme.DUST)


def draw_cards(canvas: Canvas, entry: CardEntry) -> None:
    canvas.title(entry.title)
    body = canvas.body
    deck = entry.pack.deck
    empty = [None] * max(1, entry.places - len(entry.cards))
    places = card_art.draw_cards(canvas, [*entry.cards, *empty], body.strip(8, 140), entry.pack)
    canvas.outline(places[len(entry.cards)].inset(-2, -2), theme.BRASS, 3)
    for rank, box in enumerate(body.strip(170, 60).columns(entry.rank_count, 4)):
        name = rank_name(rank, deck)
        colour = _colour(rank == entry.rank, not entry.is_on_suit)
        canvas.panel(box, rank == entry.rank)
        canvas.on_click(box, partial(entry.choose_rank, rank))
        canvas.paragraph(name, box.inset(3, 2), 28 if len(name) < 3 else 14, colour)
    for suit, box in enumerate(body.inset(110).strip(246, 64).columns(4, 8)):
        is_chosen = entry.is_on_suit and suit == entry.suit
        colour = _colour(is_chosen, entry.is_on_suit)
        canvas.panel(box, is_chosen)
        canvas.on_click(box, partial(entry.choose_suit, suit))
        if deck == "off":
            card_art.draw_sign(canvas, suit, box.inset(0, 11), colour)
        else:
            canvas.text(suit_name(suit, deck), box.inset(6), 24, colour)


def _colour(is_chosen: bool, is_in_active_row: bool) -> theme.Colour:
    if is_chosen:
        return theme.CREAM
    return theme.DUST if is_in_active_row else theme.FAINT


def draw_name(canvas: Canvas, entry: NameEntry) -> None:
    canvas.title(entry.title)
    words = "Type on a keyboard, then press Enter."
    if entry.is_paragraph:
        box = canvas.body.inset(10).strip(0, 270)
        canvas.panel(box, lit=True)
        inside = box.inset(18, 12)
        write(canvas, fitted(canvas.scale, f"{entry.name}|", inside, 30), inside, align="left")
        words += f" {len(entry.name):,} of {entry.longest:,} characters."
    else:
        box = canvas.body.inset(30).strip(70, 90)
        canvas.panel(box, lit=True)
        canvas.text(being_typed(entry.name), box.inset(18), 44)
    canvas.text(words, box.strip(box.h + 20, 30), 22, theme.DUST)


def draw_margin_frame(canvas: Canvas) -> None:
    """A line on the picture's very edge, and a wedge in each corner."""
    edge = canvas.surface.get_rect()
    wedge = canvas.thickness(22)
    pygame.draw.rect(canvas.surface, theme.CREAM, edge, canvas.thickness(3))
    for x, y in (edge.topleft, edge.topright, edge.bottomleft, edge.bottomright):
        diamond = [(x - wedge, y), (x, y - wedge), (x + wedge, y), (x, y + wedge)]
        pygame.draw.polygon(canvas.surface, theme.CREAM, diamond)
