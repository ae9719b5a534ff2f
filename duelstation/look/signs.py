"""The signs of the suits, drawn in code."""

import math
from functools import lru_cache

import pygame

from duelstation.cards import RED_JOKER, Card
from duelstation.look import theme
from duelstation.look.theme import Colour

_SIGN = 256  # signs are drawn at this size and shrunk, which smooths their edges
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = range(4)


def ink_of(card: Card) -> Colour:
    is_red = card == RED_JOKER if card.is_joker else card.suit in (_DIAMONDS, _HEARTS)
    return theme.RED_INK if is_red else theme.BLACK_INK


@lru_cache(maxsize=128)
def sign(suit: int, height: int, colour: Colour) -> pygame.Surface:
    """A suit's sign, or the STAR."""
    image = pygame.Surface((_SIGN, _SIGN), pygame.SRCALPHA)
    image.fill((*colour, 0))

    def shape(points: list[tuple[float, float]]) -> None:
        corners = [((x + 1) * _SIGN / 2, (y + 1) * _SIGN / 2) for x, y in points]
        pygame.draw.polygon(image, colour, corners)

    turns = [step * math.tau / 120 for step in range(120)]
    heart = list(map(_heart_curve, turns))
    if suit == _CLUBS:
        for x, y in ((0, -0.54), (-0.55, 0.18), (0.55, 0.18)):
            shape([(x + 0.44 * math.cos(t), y + 0.44 * math.sin(t)) for t in turns])
        shape([(0, -0.4), (-0.4, 0.2), (0.4, 0.2)])
    elif suit == _DIAMONDS:
        shape([(0.88 * _pinched(math.cos(t)), _pinched(math.sin(t))) for t in turns])
    elif suit == _HEARTS:
        shape(heart)
    elif suit == _SPADES:
        shape([(0.95 * x, -0.8 * y - 0.2) for x, y in heart])
    else:
        reach = [(step * math.tau / 10, 0.42 if step % 2 else 1) for step in range(10)]
        shape([(r * math.sin(t), 0.08 - r * math.cos(t)) for t, r in reach])
    if suit in (_CLUBS, _SPADES):  # the stem
        shape([(-0.06, 0.1), (0.06, 0.1), (0.12, 0.7), (0.36, 1), (-0.36, 1), (-0.12, 0.7)])
    return pygame.transform.smoothscale(image, (max(1, round(height * 0.9)), max(1, height)))


def _heart_curve(t: float) -> tuple[float, float]:
    down = 2 * math.cos(3 * t) + 5 * math.cos(2 * t) + math.cos(4 * t) - 13 * math.cos(t) - 2.5
    return math.sin(t) ** 3, down / 14.6


def _pinched(value: float) -> float:
    return math.copysign(abs(value) ** 2.3, value)
