"""Draws a hand as a camera would see it, for the practice duel and the self-test."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from duelstation.cards import Card, rank_name
from duelstation.look import signs, theme
from duelstation.look.typefaces import font_for
from duelstation.vision import Array

_FRAME = 960, 540
_CARD = 200, 280
_CLOTH = 58, 40, 26
_PAPER = 244, 238, 222


def draw_face(card: Card) -> pygame.Surface:
    face = pygame.Surface(_CARD, pygame.SRCALPHA)
    ink = signs.ink_of(card)
    pygame.draw.rect(face, _PAPER, face.get_rect(), border_radius=12)
    pygame.draw.rect(face, theme.DUST, face.get_rect(), 1, 12)
    name = rank_name(card.rank)
    rank = font_for(name, theme.PLAIN, 46).render(name, True, ink)
    rank = rank.subsurface(rank.get_bounding_rect())
    narrower = min(30, round(rank.get_width() * 0.85)), rank.get_height()
    rank = pygame.transform.smoothscale(rank, narrower)
    corner = pygame.Surface(_CARD, pygame.SRCALPHA)
    corner.blit(rank, rank.get_rect(midtop=(23, 14)))
    sign = signs.sign(card.suit, 25, ink)
    corner.blit(sign, sign.get_rect(midtop=(23, 20 + rank.get_height())))
    face.blit(corner, (0, 0))
    face.blit(pygame.transform.rotate(corner, 180), (0, 0))
    middle = signs.sign(card.suit, 84, ink)
    face.blit(middle, middle.get_rect(center=face.get_rect().center))
    return face


def draw_fan(cards: Sequence[Card]) -> Array:
    """A BGR picture of the cards fanned on a cloth."""
    frame = pygame.Surface(_FRAME)
    frame.fill(_CLOTH)
    for place, card in enumerate(cards):
        angle = math.radians((place - (len(cards) - 1) / 2) * min(11, 80 / len(cards)))
        image = pygame.transform.rotozoom(draw_face(card), -math.degrees(angle), 1)
        centre = frame.get_width() / 2 + 230 * math.sin(angle), 490 - 230 * math.cos(angle)
        frame.blit(image, image.get_rect(center=centre))
    return np.ascontiguousarray(pygame.surfarray.array3d(frame).transpose(1, 0, 2)[..., ::-1])
