"""A seeded source of the random choices that scenes are made of."""

import math
import random

import cv2
import numpy as np

from duelstation.vision import Array

Colour = tuple[float, float, float]


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def maybe(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        return self.uniform(low, high), self.uniform(low, high), self.uniform(low, high)

    def near(self, colour: Colour, spread: float) -> Colour:
        blue, green, red = (min(255, max(0, c + self.uniform(-spread, spread))) for c in colour)
        return blue, green, red

    def clouds(self, width: int, height: int, across: int, down: int) -> Array:
        """Smooth noise of about unit spread, with that many lumps across and down."""
        lumps = self.arrays.standard_normal((down, across), np.float32)
        return cv2.resize(lumps, (width, height), interpolation=cv2.INTER_CUBIC)
