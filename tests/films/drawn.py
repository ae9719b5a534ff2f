"""Cards and a room that need no downloads: the practice duel's own deck, on a blotchy floor."""

import math

import cv2
import numpy as np
import pygame

from duelstation.look.fan import draw_face

_INDEX_HEIGHT = 62  # as the practice deck draws it


def room(chance, width=1280, height=720):
    blotches = [chance.clouds(width, height, 16, 9) * 18 + level for level in (70, 95, 120)]
    return cv2.convertScaleAbs(cv2.merge(blotches))


def _sprite(surface, index_height):
    surface = surface.subsurface(surface.get_bounding_rect())
    alpha = pygame.surfarray.array_alpha(surface).T
    colour = pygame.surfarray.array3d(surface).transpose(1, 0, 2)[..., ::-1]
    layer = np.dstack([colour * (alpha[..., None] / 255), alpha]).astype(np.uint8)
    scale = index_height / _INDEX_HEIGHT
    return cv2.resize(layer, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


class DrawnDeck:
    def __init__(self, chance=None):
        """Every such deck is the same."""

    def card(self, card, index_height):
        """One card, or with None its back."""
        face = draw_face(card) if card is not None else pygame.Surface((200, 280), pygame.SRCALPHA)
        if card is None:
            face.fill((150, 40, 40, 255))
        return _sprite(face, index_height)

    def fan(self, cards, index_height):
        layer = pygame.Surface((900, 600), pygame.SRCALPHA)
        for place, card in enumerate(cards):
            angle = math.radians((place - (len(cards) - 1) / 2) * 11)
            face = pygame.transform.rotozoom(draw_face(card), -math.degrees(angle), 1)
            centre = 450 + 230 * math.sin(angle), 480 - 230 * math.cos(angle)
            layer.blit(face, face.get_rect(center=centre))
        return _sprite(layer, index_height)
