"""The digits and signs of an Uno pack, as masks. Every maker draws them a little differently."""

import math

import cv2
import numpy as np

from duelstation.vision import Array
from models import lettering
from models.assets import Font
from models.chance import Chance
from models.ink import aspect, in_a_row, sized, turned, weighted

HEIGHT = 96  # of a digit; the other signs are sized to go with it


def cropped(mask: Array) -> Array:
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width]


def slanted(mask: Array, slant: float) -> Array:
    height, width = mask.shape
    lean = np.array([[1, -slant, slant * height], [0, 1, 0]], float)
    return cv2.warpAffine(mask, lean, (width + math.ceil(slant * height), height))


def _rotated(mask: Array, degrees: float) -> Array:
    mask = np.pad(mask, max(mask.shape) // 2)
    height, width = mask.shape
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return cropped(cv2.warpAffine(mask, matrix, (width, height)))


def character(font: Font, letter: str, weight: int, width: float, chance: Chance) -> Array:
    """`width` is that of an 8, as a share of the height."""
    mask = lettering.restyled(weighted(font[letter], weight), chance)
    return sized(mask, HEIGHT * width * min(1.3, aspect(mask) / aspect(font["8"])), HEIGHT)


def underlined(mask: Array, chance: Chance) -> Array:
    gap = np.zeros((chance.randint(5, 16), mask.shape[1]), np.uint8)
    bar = np.full((chance.randint(7, 20), mask.shape[1]), 255, np.uint8)
    return np.vstack([mask, gap, bar])


def plus(digit: Array, chance: Chance) -> Array:
    side = chance.randint(42, 66)
    stroke = chance.randint(4, 10)
    cross = np.zeros((side, side), np.uint8)
    cross[side // 2 - stroke : side // 2 + stroke] = 255
    cross = np.pad(np.maximum(cross, cross.T), ((0, (HEIGHT - side) // 2), (0, 0)))
    return in_a_row([cross, digit], chance.randint(0, 10))


def skip(chance: Chance) -> Array:
    """A ring with a bar across it."""
    stroke = chance.randint(9, 22)
    mask = np.zeros((128, 128), np.uint8)
    cv2.circle(mask, (64, 64), 52, 255, stroke, cv2.LINE_AA)
    cv2.line(mask, (12, 64), (116, 64), 255, stroke)
    side = HEIGHT * chance.uniform(0.95, 1.25)
    return sized(_rotated(mask, chance.choice([1, 1, 1, -1]) * chance.uniform(35, 58)), side, side)


def reverse(chance: Chance) -> Array:
    """Two arrows that point opposite ways: side by side, or chasing each other round a ring."""
    mask = np.zeros((160, 160), np.uint8)
    if chance.maybe(0.15):
        cv2.ellipse(mask, (80, 80), (48, 48), 0, 195, 315, 255, chance.randint(12, 22))
        cv2.fillPoly(mask, [np.array([(132, 24), (134, 74), (90, 64)])], 255)
    else:
        shaft = chance.randint(16, 28)
        barb = chance.randint(9, 17)
        middle = 80 - shaft // 2 - chance.randint(-3, 4)
        tail = chance.randint(52, 78) if chance.maybe(0.8) else 25
        neck = chance.randint(105, 120)
        top, foot = middle - shaft // 2, middle + shaft // 2
        head = [(neck, top - barb), (neck + chance.randint(26, 38), middle), (neck, foot + barb)]
        # The tail is usually rounded off, so that the two make an S.
        curl = [(tail, foot + chance.randint(0, 12)), (tail + 2, middle), (tail + 14, top)]
        cv2.fillPoly(
            mask, [np.array([*curl, (neck, top), *head, (neck, foot), (tail + 8, foot)])], 255
        )
    gap = cv2.dilate(mask, np.ones((chance.randint(3, 9),) * 2, np.uint8))
    mask = np.maximum(mask, cv2.subtract(np.ascontiguousarray(turned(mask)), gap))
    mask = _rotated(mask, chance.uniform(40, 62) if chance.maybe(0.85) else chance.choice([0, 90]))
    mask = mask[:, ::-1] if chance.maybe(0.1) else mask
    scale = HEIGHT * chance.uniform(0.95, 1.35) / max(mask.shape)
    return sized(mask, mask.shape[1] * scale, mask.shape[0] * scale)


def two_cards(chance: Chance) -> Array:
    mask = np.zeros((HEIGHT + 10, HEIGHT), np.uint8)
    for left, top in [(chance.randint(28, 42), 2), (2, chance.randint(22, 34))]:
        corners = (left, top), (left + 48, top + 70)
        cv2.rectangle(mask, *corners, 255, -1)
        cv2.rectangle(mask, *corners, 0, 3)
    return cropped(mask)


def oval(width: float, height: float, degrees: float) -> Array:
    """A filled ellipse, leaning to the right."""
    side = math.ceil(max(width, height)) + 4
    mask = np.zeros((side, side), np.uint8)
    cv2.ellipse(mask, ((side / 2, side / 2), (width, height), degrees), 255, -1, cv2.LINE_AA)
    return cropped(mask)
