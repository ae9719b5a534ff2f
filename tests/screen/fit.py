"""Finds lettering that is cut short, off the screen, too small, or covered by something else."""

import re
from functools import lru_cache

import numpy as np
import pygame

from duelstation.screen.canvas import LEAST_SIZE

SIZES = (800, 480), (1280, 720), (1920, 1080)
# Thirty letters each: one word, wide capitals, and several words.
LONG_NAMES = [
    "Wolfeschlegelsteinhausenberger",
    "MAD MAGDALENA WOODWARD-MOWBRAY",
    *(f"Reverend {name} Montgomery-Webb" for name in "Aaron Betty Caleb Daisy Edwin Flora".split()),
]
_CUT_NAME = re.compile(r"(Wolfe|MAD |Reverend |The Weeping )[^,.]*…")


def faults(canvas, least=LEAST_SIZE):
    """A sentence for each. Call it when the picture is at rest."""
    screen = pygame.surfarray.pixels3d(canvas.surface)
    inked = [(line, _ink(line)) for line in canvas.lines]
    found = []
    for place, (line, ink) in enumerate(inked):
        if line.is_cut or _CUT_NAME.search(line.text):
            found.append(f"cut: {line.text}")
        if line.size < least - 0.5:
            found.append(f"only {line.size:.0f} high: {line.text}")
        if not ink:
            continue
        if not canvas.surface.get_rect().contains(ink):
            found.append(f"off the screen: {line.text}")
        elif _is_covered(line, screen):
            found.append(f"covered: {line.text}")
        for other, others_ink in inked[:place]:
            if ink.colliderect(others_ink) and _touch(line, other):
                found.append(f"overlap: {line.text} / {other.text}")
    return found


def _ink(line):
    return _solid(line.image)[0].move(line.corner)


@lru_cache(maxsize=256)
def _solid(image):
    """Where the letters are, and the places and colours of some of their solid pixels."""
    image = image.copy()
    xs, ys = np.nonzero(pygame.surfarray.pixels_alpha(image) > 240)
    step = 1 + len(xs) // 1000
    xs, ys = xs[::step], ys[::step]
    return (
        image.get_bounding_rect(128),
        xs,
        ys,
        pygame.surfarray.pixels3d(image)[xs, ys].astype(int),
    )


def _touch(line, other):
    offset = other.corner[0] - line.corner[0], other.corner[1] - line.corner[1]
    first, second = (pygame.mask.from_surface(one.image.copy(), 60) for one in (line, other))
    return first.overlap(second, offset) is not None


def _is_covered(line, screen):
    """Whether the screen no longer has the letters' colour where they are solid."""
    _, xs, ys, drawn = _solid(line.image)
    shown = screen[xs + line.corner[0], ys + line.corner[1]]
    return (np.abs(shown - drawn).max(axis=1) > 24).sum() > 0.02 * len(xs)
