"""What a scene needs to know of any pack, whatever is printed on it."""

from abc import ABC, abstractmethod

import numpy as np

from models.assets import Assets
from models.chance import Chance, Colour
from models.faces import Face
from models.ink import sized


class Design(ABC):
    """A pack whose indices are, or would be, about `index_height` pixels high."""

    width: int
    height: int
    index_top: float
    inner_edge: float  # how much of a card's left side must show in a fan

    def __init__(self, assets: Assets, chance: Chance, index_height: float) -> None:
        self.assets = assets
        self.chance = chance
        self.index_height = index_height

    @abstractmethod
    def face(self, rank: int, suit: int) -> Face: ...

    def blank(self, paper: Colour) -> Face:
        return Face(np.full((self.height, self.width, 3), paper, np.uint8))

    def back(self) -> Face:
        chance = self.chance
        pattern = chance.choice(self.assets.backs)[12:-12, 12:-12]
        if chance.maybe(0.3):
            quarter = sized(chance.choice(self.assets.photographs), 100, 140)
            half = np.hstack([quarter, quarter[:, ::-1]])
            pattern = np.vstack([half, half[::-1]])
        face = self.blank(chance.near((238, 240, 242), 12))
        rim = chance.randint(1, self.width // 12)
        pattern = pattern[..., chance.sample(range(3), 3)]
        face.image[rim:-rim, rim:-rim] = sized(pattern, self.width - 2 * rim, self.height - 2 * rim)
        return face
