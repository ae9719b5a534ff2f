"""The wall behind everything: the saloon's planks, or a story game's own."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from duelstation.look.theme import Colour

_WIDTH, _HEIGHT = 480, 288
Light = NDArray[np.float64]


def wall(size: tuple[int, int], colour: Colour, look: str) -> pygame.Surface:
    """The colour in the look's pattern, lit from the middle."""
    return pygame.transform.smoothscale(pygame.surfarray.make_surface(_pixels(colour, look)), size)


@lru_cache(maxsize=8)
def _pixels(colour: Colour, look: str) -> NDArray[np.uint8]:
    x, y = np.meshgrid(np.linspace(-1, 1, _WIDTH), np.linspace(-1, 1, _HEIGHT), indexing="ij")
    pattern = _PATTERNS.get(look, _planks)(x, y, np.random.default_rng(7))
    light = pattern * (1 - 0.3 * (x**2 + y**2))
    return np.asarray(np.clip(light[..., None] * colour, 0, 255), np.uint8)


def _planks(x: Light, y: Light, grain: np.random.Generator) -> Light:
    depths = grain.normal(0, 0.07, _HEIGHT)
    streaks = depths * np.sin(x * grain.uniform(1, 5, _HEIGHT) + grain.uniform(0, 6, _HEIGHT))
    boards = np.repeat(grain.uniform(0.88, 1.08, 8), _HEIGHT // 8)
    boards[:: _HEIGHT // 8] = 0.5
    return np.asarray((1 + streaks) * boards)


def _sky(x: Light, y: Light, grain: np.random.Generator) -> Light:
    return np.asarray(0.45 + 0.9 * np.exp(-2.2 * (0.6 * x**2 + y**2)))


def _ash(x: Light, y: Light, grain: np.random.Generator) -> Light:
    flakes = grain.random(x.shape) > 0.996
    return np.asarray(0.85 + 0.15 * y + grain.normal(0, 0.05, x.shape) + 0.9 * flakes)


def _ruins_at_dusk(x: Light, y: Light, grain: np.random.Generator) -> Light:
    roofs = np.repeat(grain.uniform(0.2, 0.55, _WIDTH // 16), 16)[:, None]
    return np.where(y > roofs, 0.3, 0.85 + 0.55 * y)


def _weave(x: Light, y: Light, grain: np.random.Generator) -> Light:
    across, down = x * 40 * np.pi, y * 24 * np.pi
    is_warp_on_top = np.sin(across) * np.sin(down) > 0
    return 0.8 + 0.28 * np.abs(np.where(is_warp_on_top, np.sin(across), np.sin(down)))


def _halftone(x: Light, y: Light, grain: np.random.Generator) -> Light:
    dots = np.cos(x * 60 * np.pi) + np.cos(y * 36 * np.pi) > 1.1 - 0.5 * (x + y)
    return np.asarray(0.78 + 0.24 * dots)


_PATTERNS = {
    "sky": _sky,
    "quietus": _ash,
    "end_of_days": _ruins_at_dusk,
    "yarn": _weave,
    "supers": _halftone,
}
