"""Draws cards and suit signs on the canvas."""

from collections.abc import Collection, Sequence

from duelstation.cards import Card, parse_cards, rank_name, suit_name
from duelstation.look import theme
from duelstation.look.signs import ink_of, sign
from duelstation.look.theme import STAR, Colour
from duelstation.screen.canvas import Box, Canvas

DEAD_MANS_HAND = parse_cards("As Ac 8s 8c")  # the station's emblem
_UNO_INKS = ((24, 108, 44), (150, 104, 0), theme.RED_INK, (28, 66, 160))


def draw_sign(canvas: Canvas, suit: int, box: Box, colour: Colour) -> None:
    area = canvas.pixels(box)
    image = sign(suit, area.h, canvas.tint(colour))
    canvas.surface.blit(image, image.get_rect(center=area.center))


def draw_card(
    canvas: Canvas, card: Card | None, box: Box, deck: str = "off", unsure: bool = False
) -> None:
    """A card to be read from across a barn; None is an empty place."""
    if card is None:
        canvas.fill(box, theme.PANEL, 6)
        canvas.outline(box, theme.RIM, 1, 6)
        draw_sign(canvas, STAR, box.strip(box.h * 0.38, box.h * 0.24), theme.LIT_PANEL)
        return
    ink = _UNO_INKS[card.suit] if deck == "uno" and not card.is_joker else ink_of(card)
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
    if unsure:
        badge = Box(box.right - 19, box.y - 6, 24, 24)
        canvas.fill(badge, theme.EMBER, 12)
        canvas.text("?", badge, 20, theme.NIGHT)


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
    deck: str = "off",
    unsure: Collection[int] = (),
) -> list[Box]:
    """Draws a row of cards, and returns where each went."""
    boxes = card_places(len(cards), area)
    for place, (card, box) in enumerate(zip(cards, boxes, strict=False)):
        draw_card(canvas, card, box, deck, place in unsure)
    return boxes
