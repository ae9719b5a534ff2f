"""Films cards as a stand's camera would: brought, held, laid and dropped, in poor light."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from duelstation.vision import Array
from models import optics
from models.chance import Chance

_EXPOSED = 0.3  # the share of each frame's time that the shutter is open


class Place(NamedTuple):
    """Where a sprite's middle is in the picture, and how far it is turned clockwise."""

    x: float
    y: float
    angle: float = 0.0

    def shifted(self, x: float, y: float) -> "Place":
        return Place(self.x + x, self.y + y, self.angle)


class Stage:
    """Sprites are BGRA, black where they are clear. Each action yields its frames, 10 a second."""

    def __init__(self, room: Array, chance: Chance, flicker: float = 0.0) -> None:
        self._room = room.copy()
        self._chance = chance
        self._flicker = flicker
        self.height, self.width = room.shape[:2]
        lamp = np.exp(chance.clouds(self.width, self.height, 3, 2) * 0.2)
        lamp *= chance.uniform(0.25, 0.6)
        warmth = chance.uniform(0.5, 1)
        light = cv2.merge([lamp * np.float32(1 - warmth * loss) for loss in (0.6, 0.25, 0)])
        self._light = cv2.convertScaleAbs(light, alpha=255)
        self._softness = chance.uniform(0.5, 1)
        grain = np.tile(optics.noise((720, 1280, 3), chance), (2, 2, 1))
        self._grain = np.rint(grain * chance.uniform(2, 5)).astype(np.int8)
        self.lying: list[tuple[Array, Place]] = []  # cards that will be picked up again

    def shoot(self, *sprites: tuple[Array, Place, Place]) -> Array:
        """One frame. Each moving sprite comes with its place a frame ago, and its place now."""
        frame = self._room.copy()
        for sprite, place in self.lying:
            _paste(frame, sprite, place, place)
        for sprite, before, place in sprites:
            _paste(frame, sprite, before, place)
        frame = cv2.GaussianBlur(frame, (5, 5), self._softness)
        gain = 1 + self._chance.uniform(-self._flicker, self._flicker)
        frame = cv2.multiply(frame, self._light, scale=gain / 255)
        top = self._chance.randrange(len(self._grain) - self.height)
        return cv2.add(frame, self._grain[top : top + self.height, : self.width], dtype=cv2.CV_8U)

    def wait(self, frames: int) -> Iterator[Array]:
        return (self.shoot() for _ in range(frames))

    def move(self, sprite: Array, path: list[Place]) -> Iterator[Array]:
        return (self.shoot((sprite, *step)) for step in zip(path, path[1:], strict=False))

    def bring(self, sprite: Array, rest: Place, frames: int = 3) -> Iterator[Array]:
        return self.move(sprite, self._way_out(rest, frames)[::-1])

    def take_away(self, sprite: Array, rest: Place, frames: int = 3) -> Iterator[Array]:
        return self.move(sprite, self._way_out(rest, frames))

    def hold(self, sprite: Array, rest: Place, frames: int, tremor: float = 3) -> Iterator[Array]:
        """The hand wanders by about `tremor` pixels a frame, and is drawn back to its rest."""
        path = [rest]
        for _ in range(frames):
            x = rest.x + 0.8 * (path[-1].x - rest.x) + self._chance.gauss(0, tremor)
            y = rest.y + 0.8 * (path[-1].y - rest.y) + self._chance.gauss(0, tremor)
            path.append(Place(x, y, rest.angle + self._chance.gauss(0, tremor / 400)))
        return self.move(sprite, path)

    def lay(self, sprite: Array, place: Place) -> Iterator[Array]:
        yield from self.bring(sprite, place)
        self.lying.append((sprite, place))

    def drop(self, cards: list[tuple[Array, Place]]) -> Iterator[Array]:
        """They flutter down over a few frames, and stay where they land."""
        landings = [self._chance.randint(1, 3) for _ in cards]
        for frame in range(1, max(landings, default=0) + 1):
            falling = []
            for (sprite, place), landing in zip(cards, landings, strict=True):
                height = 70 * (landing - frame)
                if height == 0:
                    self.leave(sprite, place)
                elif height > 0:
                    before = place.shifted(20, -height - 70)
                    falling.append((sprite, before, place.shifted(0, -height)))
            yield self.shoot(*falling)

    def leave(self, sprite: Array, place: Place) -> None:
        """Makes a sprite part of the room."""
        _paste(self._room, sprite, place, place)

    def knock(self, x: int, y: int) -> Iterator[Array]:
        """The stand is jolted, rocks, and comes to rest with the room shifted by (x, y)."""
        for share in (1.5, -0.8, 0.4, -0.1):
            across, down = round(x * share), round(y * share)
            self._room = np.roll(self._room, (down, across), axis=(0, 1))
            self.lying = [(sprite, place.shifted(across, down)) for sprite, place in self.lying]
            yield optics.smear(self.shoot(), math.hypot(across, down) * _EXPOSED, math.atan2(y, x))

    def _way_out(self, rest: Place, frames: int) -> list[Place]:
        across, down = self._chance.uniform(-0.3, 0.3) * self.width, 1.1 * self.height
        shares = [(frame / frames) ** 2 for frame in range(frames + 1)]
        return [rest.shifted(across * share, down * share) for share in shares]


def _paste(frame: Array, sprite: Array, before: Place, place: Place) -> None:
    height, width = sprite.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), -math.degrees(place.angle), 1)
    matrix[:, 2] += (place.x - width / 2, place.y - height / 2)
    outline = np.array([(0, 0, 1), (width, 0, 1), (width, height, 1), (0, height, 1)]) @ matrix.T
    left, top = np.maximum(outline.min(axis=0) - 20, 0).astype(int)
    right, bottom = np.minimum(outline.max(axis=0) + 20, frame.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    matrix[:, 2] -= (left, top)
    layer = cv2.warpAffine(sprite, matrix, (right - left, bottom - top))
    across, down = place.x - before.x, place.y - before.y
    length = min(40, math.hypot(across, down) * _EXPOSED)
    layer = optics.smear(layer, length, math.atan2(down, across))
    clear = cv2.merge([255 - cv2.extractChannel(layer, 3)] * 3)
    area = frame[top:bottom, left:right]
    behind = cv2.multiply(area, clear, scale=1 / 255)
    area[:] = cv2.add(behind, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))
