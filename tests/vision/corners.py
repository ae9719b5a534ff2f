"""Made-up corner readings, for testing what is done with them."""

import math

import numpy as np

from duelstation.cards import Card
from duelstation.vision.indices.grouping import group_corners
from duelstation.vision.seen.pose import Pose
from duelstation.vision.seen.reading import CHOICES, Corner

UP, DOWN = math.pi / 2, -math.pi / 2


def corner(names, x, y=100, angle=UP, height=40, presence=0.999, on_right=0.0):
    """`names` is one card, or cards with their chances: "Kh=0.6 Kd=0.4"."""
    chances = np.full(CHOICES, 1e-7)
    for word in names.split():
        name, _, chance = word.partition("=")
        chances[Card.parse(name)] = float(chance or 1)
    return Corner(Pose(x, y, angle, height), presence, chances / chances.sum(), on_right)


def whole_card(name, x, y=100):
    """Top left, bottom right, top right, bottom left."""
    return [
        corner(name, x, y),
        corner(name, x + 120, y + 170, DOWN),
        corner(name, x + 120, y, on_right=1),
        corner(name, x, y + 170, DOWN, on_right=1),
    ]


def row(names, x=300, y=100, height=40):
    """The top corners of a fan; the cards are separated by commas."""
    words = names.split(",") if names else []
    return [
        corner(name, x + place * height * 0.8, y, height=height) for place, name in enumerate(words)
    ]


def reading(*corners):
    return group_corners([c for group in corners for c in group], decks=8)
