"""Where a printed mark lies in a picture."""

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]
Point = tuple[float, float]


class Pose(NamedTuple):
    """Where an index lies: its centre, the angle from rank to suit, and its height in pixels."""

    x: float
    y: float
    angle: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x, self.y

    def distance_to(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def alignment(self, other: "Pose") -> float:
        """1 if the two point the same way, and -1 if one is upside down."""
        return math.cos(self.angle - other.angle)

    def offset_to(self, other: "Pose") -> Point:
        """Where the other is, as (right, down) in index heights, with this index upright."""
        dx, dy = (other.x - self.x) / self.height, (other.y - self.y) / self.height
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return dx * sin - dy * cos, dx * cos + dy * sin

    def moved(self, right: float, down: float, turn: float, log_scale: float) -> "Pose":
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        x = self.x + (right * sin + down * cos) * self.height
        y = self.y + (down * sin - right * cos) * self.height
        return Pose(x, y, self.angle + turn, self.height * math.exp(log_scale))
