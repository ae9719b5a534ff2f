"""The show's figures, drawn in code: a duellist, a foe and a card's back."""

from functools import lru_cache

import pygame

from duelstation.evening import Face
from duelstation.look import foes, theme
from duelstation.look.signs import sign
from duelstation.look.theme import Colour
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.card_art import draw_picture

_LARGE = 4  # each is drawn this many times its outline's size and shrunk, which smooths it
_Outline = list[tuple[int, int]]
# A duellist who faces right, 60 wide and 100 high.
_HAT: _Outline = [(12, 9), (19, 11), (21, 2), (25, 0), (30, 2), (35, 0), (38, 2), (40, 11), (49, 8),
                  (46, 13), (38, 15), (21, 15), (14, 13)]  # fmt: skip
_HEAD: _Outline = [(23, 14), (36, 14), (38, 20), (36, 21), (35, 26), (24, 26)]
_COAT: _Outline = [(24, 24), (35, 25), (40, 30), (39, 52), (42, 72), (30, 70), (9, 75), (17, 52),
                   (17, 31)]  # fmt: skip
_ARM: _Outline = [(35, 28), (41, 30), (46, 42), (53, 36), (56, 39), (46, 49), (42, 48)]
_CARD: _Outline = [(52, 27), (59, 28), (58, 38), (51, 37)]
_FRONT_LEG: _Outline = [(30, 66), (39, 66), (42, 94), (49, 97), (49, 100), (35, 100)]
_BACK_LEG: _Outline = [(18, 68), (28, 68), (22, 94), (28, 97), (28, 100), (14, 100)]


def draw_duellist(
    canvas: Canvas,
    x: float,
    ground: float,
    height: float,
    facing: int,
    colour: Colour,
    lean: float = 0,
) -> None:
    """It stands at `x`, and faces right (1) or left (-1). At a `lean` of 90 it has fallen."""
    image = _duellist(round(height * canvas.scale), facing, colour)
    if lean:
        image = pygame.transform.rotate(image, lean * facing)
    canvas.surface.blit(image, image.get_rect(midbottom=canvas.point(x, ground)))


def draw_foe(canvas: Canvas, figure: int, picture: Face | None, box: Box) -> None:
    if picture:
        draw_picture(canvas, picture, box)
        return
    area = canvas.pixels(box)
    image = _foe(figure, min(area.h, area.w * 100 // 120))
    canvas.surface.blit(image, image.get_rect(midbottom=area.midbottom))


@lru_cache(maxsize=12)
def card_back(height: int, colour: Colour = theme.RED_INK) -> pygame.Surface:
    image = pygame.Surface((round(height * 0.71), height), pygame.SRCALPHA)
    area = image.get_rect()
    rim = max(1, height // 14)
    pygame.draw.rect(image, theme.PAPER, area, 0, rim)
    pygame.draw.rect(image, colour, area.inflate(-2 * rim, -2 * rim), 0, rim // 2)
    star = sign(theme.STAR, height // 2, theme.PAPER)
    image.blit(star, star.get_rect(center=area.center))
    return image


@lru_cache(maxsize=16)
def _duellist(height: int, facing: int, colour: Colour) -> pygame.Surface:
    body = [(part, colour) for part in (_HAT, _HEAD, _COAT, _ARM, _FRONT_LEG, _BACK_LEG)]
    image = _smoothed([*body, (_CARD, theme.PAPER)], 60, height)
    return pygame.transform.flip(image, facing < 0, False)


@lru_cache(maxsize=8)
def _foe(figure: int, height: int) -> pygame.Surface:
    return _smoothed(foes.figure(figure), 120, height)


def _smoothed(parts: list[tuple[_Outline, Colour]], width: int, height: int) -> pygame.Surface:
    image = pygame.Surface((width * _LARGE, 100 * _LARGE), pygame.SRCALPHA)
    image.fill((*parts[0][1], 0))
    for outline, colour in parts:
        pygame.draw.polygon(image, colour, [(x * _LARGE, y * _LARGE) for x, y in outline])
    return pygame.transform.smoothscale(image, (max(1, width * height // 100), max(1, height)))
