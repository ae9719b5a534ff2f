"""Draws cards and suit signs on the canvas."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import cv2
import numpy as np
import pygame

from duelstation.cards import Card, card_name, parse_cards, rank_name, suit_name
from duelstation.evening import ORDINARY_PACK, Face, KnownPack
from duelstation.look import theme
from duelstation.look.signs import ink_of, sign
from duelstation.look.theme import STAR, Colour
from duelstation.screen.canvas import Box, Canvas

DEAD_MANS_HAND = parse_cards("As Ac 8s 8c")  # the station's emblem
_NARROW = 60  # too narrow for a card's whole name
_UNO_INKS = theme.GREEN_INK, theme.YELLOW_INK, theme.RED_INK, theme.BLUE_INK


def draw_sign(canvas: Canvas, suit: int, box: Box, colour: Colour) -> None:
    area = canvas.pixels(box)
    image = sign(suit, area.h, canvas.tint(colour))
    canvas.surface.blit(image, image.get_rect(center=area.center))


def draw_card(
    canvas: Canvas,
    card: Card | None,
    box: Box,
    pack: KnownPack = ORDINARY_PACK,
    unsure: bool = False,
) -> None:
    """A card to be read from across a barn; None is an empty place."""
    if card is None:
        canvas.fill(box, theme.PANEL, 6)
        canvas.outline(box, theme.RIM, 1, 6)
        draw_sign(canvas, STAR, box.strip(box.h * 0.38, box.h * 0.24), theme.LIT_PANEL)
        return
    if face := pack.face_of(card):
        name = card_name(card, pack.deck) if box.w > _NARROW else rank_name(card.rank, pack.deck)
        draw_taught_face(canvas, face, name, box, ink_in(pack.deck, card))
    else:
        _draw_plain_face(canvas, card, box, pack.deck)
    if unsure:
        badge = Box(box.right - 19, box.y - 6, 24, 24)
        canvas.fill(badge, theme.EMBER, 12)
        canvas.text("?", badge, 20, theme.NIGHT)


def ink_in(deck: str, card: Card) -> Colour:
    return _UNO_INKS[card.suit] if deck == "uno" and not card.is_joker else ink_of(card)


def draw_taught_face(canvas: Canvas, face: Face, name: str, box: Box, ink: Colour) -> None:
    """Its name is under it, since a period picture may not say what it stands for."""
    canvas.fill(box, theme.PAPER, 6)
    inside = box.inset(2, 3)
    line = max(13, box.h * 0.15)
    draw_picture(canvas, face, inside.strip(0, inside.h - line))
    canvas.text(name, inside.strip(inside.h - line, line), line * 0.9, ink)


def draw_picture(canvas: Canvas, face: Face, box: Box) -> None:
    area = canvas.pixels(box)
    image = _picture(face, area.size)
    canvas.surface.blit(image, image.get_rect(center=area.center))


@lru_cache(maxsize=64)  # the deck check shows 52
def _picture(face: Face, room: tuple[int, int]) -> pygame.Surface:
    pixels = cv2.imdecode(np.frombuffer(face.jpeg, np.uint8), cv2.IMREAD_COLOR)
    height, width = pixels.shape[:2]
    scale = min(room[0] / width, room[1] / height)
    size = max(1, int(width * scale)), max(1, int(height * scale))
    pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    return pygame.image.frombuffer(pixels.tobytes(), size, "BGR")


def _draw_plain_face(canvas: Canvas, card: Card, box: Box, deck: str) -> None:
    ink = ink_in(deck, card)
    canvas.fill(box, theme.PAPER, 6)
    canvas.outline(box.inset(3, 3), theme.DUST, 1, 4)
    top = box.inset(5).strip(box.h * 0.08, box.h * 0.42)
    foot = box.inset(5).strip(box.h * 0.53, box.h * 0.37)
    rank = rank_name(card.rank, deck)
    canvas.text(rank, top, min(box.h, box.w * 1.45) * (0.46 if len(rank) < 3 else 0.19), ink)
    if card.is_joker or deck == "off":
        draw_sign(canvas, STAR if card.is_joker else card.suit, foot, ink)
    else:
        canvas.text(suit_name(card.suit, deck), foot, box.h * 0.19, ink)


def card_places(count: int, area: Box) -> list[Box]:
    """A centred row, as large as fits."""
    gap = 6
    count = max(1, count)
    width = min(area.h * 0.71, (area.w - gap * (count - 1)) / count)
    total = width * count + gap * (count - 1)
    height = width / 0.71
    return Box.around(*area.centre, total, height).columns(count, gap)


def draw_cards(
    canvas: Canvas,
    cards: Sequence[Card | None],
    area: Box,
    pack: KnownPack = ORDINARY_PACK,
    unsure: Collection[int] = (),
) -> list[Box]:
    """Draws a row of cards, and returns where each went."""
    boxes = card_places(len(cards), area)
    for place, (card, box) in enumerate(zip(cards, boxes, strict=False)):
        draw_card(canvas, card, box, pack, place in unsure)
    return boxes
