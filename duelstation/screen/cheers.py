"""Animates good news: cards dealt in, a burst of stars, a word stamped down, and confetti."""

import math
import random
from collections.abc import Sequence

import pygame
from pytweening import easeOutBack, easeOutCubic

from duelstation.cards import Card
from duelstation.evening import KnownPack
from duelstation.games.events import EventKind
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.motion import Motion
from duelstation.screen.reactions import REACTIONS

_CONFETTI_SECONDS = 2.6  # for one piece to fall
_CONFETTI_A_SECOND = 19
_CONFETTI_COLOURS = theme.CREAM, theme.EMBER, theme.EMBER, theme.CREAM, theme.BRASS


def deal_cards(
    canvas: Canvas,
    motion: Motion,
    cards: Sequence[Card],
    area: Box,
    pack: KnownPack,
    unsure: frozenset[int],
    source: tuple[float, float],
) -> list[Box]:
    """Draws a hand, whose cards fly in one by one from the `source` as it locks."""
    boxes = card_art.card_places(len(cards), area)
    shares = [motion.done(EventKind.HAND_SHOWN, 0.06 * n, 0.25) for n in range(len(cards))]
    for box, share in zip(boxes, shares, strict=True):
        if share < 1:
            card_art.draw_card(canvas, None, box)
    for place, (card, box, share) in enumerate(zip(cards, boxes, shares, strict=True)):
        if share > 0:
            left = 1 - easeOutCubic(share)
            x, y = box.centre
            on_its_way = box.moved((source[0] - x) * left, (source[1] - y) * left)
            card_art.draw_card(canvas, card, on_its_way, pack, place in unsure)
    return boxes


def draw_star_burst(canvas: Canvas, motion: Motion, share: float, box: Box) -> None:
    if motion.is_gentle or not 0 < share < 1:
        return
    x, y = box.centre
    reach = easeOutCubic(share)
    for star in range(14):
        turn = star * math.tau / 14
        size = 6 * math.ceil(6 * (1 - share))
        spread = reach * (0.7 if star % 2 else 1)
        place = x + box.w * 0.7 * spread * math.cos(turn), y + 170 * spread * math.sin(turn)
        card_art.draw_sign(canvas, theme.STAR, Box.around(*place, size, size), theme.BRASS)


def stamp(
    canvas: Canvas, text: str, box: Box, size: float, colour: theme.Colour, share: float
) -> None:
    """Poster words that spring up to their size as `share` goes from 0 to 1."""
    if share >= 1:
        canvas.text(text, box, size, colour, theme.POSTER)
    elif share > 0:
        canvas.words.append(text)
        area = canvas.pixels(box)
        line, *_ = canvas.lettering(text, box._replace(h=0), size, colour, theme.POSTER)
        zoom = easeOutBack(share)
        image = pygame.transform.scale_by(line.image, zoom)
        top = area.centerx, area.centery - line.middle * zoom
        canvas.surface.blit(image, image.get_rect(midtop=top))


def draw_confetti(canvas: Canvas, motion: Motion, cause: EventKind = EventKind.VICTORY) -> None:
    """Suit signs that rain on a winner, and for longer and with stars on a champion."""
    if motion.is_gentle or not motion.has(cause):
        return
    is_champion = motion.has(EventKind.CHAMPION)
    spell = max(REACTIONS[kind].moves for kind in motion.kinds) - _CONFETTI_SECONDS - 1.2
    pieces = round(spell * _CONFETTI_A_SECOND)
    scatter = random.Random(2)
    for _ in range(pieces):
        start = scatter.uniform(1, 1 + spell)
        across = scatter.random()
        size = scatter.choice((18, 26))
        suit = min(scatter.randrange(8 if is_champion else 4), theme.STAR)
        fallen = motion.share(start, _CONFETTI_SECONDS)
        if 0 < fallen < 1:
            x = across * canvas.area.w + 22 * math.sin(7 * fallen + start)
            box = Box.around(x, -20 + fallen * (canvas.area.h + 40), size, size)
            card_art.draw_sign(canvas, suit, box, _CONFETTI_COLOURS[suit])
