"""Finds the indices in a picture and reads them, searching only as closely as it is asked to."""

import math
import statistics
from collections import defaultdict

import cv2
import numpy as np

from duelstation.errors import ImageError
from duelstation.vision import candidates
from duelstation.vision.candidates import Candidate
from duelstation.vision.inputs import Array, Pose, to_grey
from duelstation.vision.networks import IndexFinder, IndexReader
from duelstation.vision.reading import SETTLED, Corner

_WORKING_PIXELS = 640 * 360
# Each search's scale, as a share of the working picture's.
_GLANCE = 0.7
_COARSER = (0.25, 0.1)
_CLOSER = 1.7
_ZOOM = 2.0
_SMALL_INDEX = 11.0  # in searched pixels; below this the finder starts to miss
_LEAST_CHANCE = 0.22


class Picture:
    """A BGR picture, with the small grey copy in which it is searched and followed."""

    def __init__(self, image: Array) -> None:
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ImageError("A picture must be an 8-bit array of rows, columns and B, G, R.")
        self.image = image
        self.height, self.width = image.shape[:2]
        pixels = self.height * self.width
        self.scale = min(2.0, math.sqrt(_WORKING_PIXELS / pixels), 2000 / max(image.shape[:2]))
        self.grey = to_grey(scaled(image, self.scale))

    def brightness(self) -> float:
        """The level of the lightest parts, from 0 to 255."""
        values = self.grey[::8, ::8].ravel()
        place = len(values) * 99 // 100
        return float(np.partition(values, place)[place])

    def needs_a_look(self, corners: list[Corner]) -> bool:
        """Whether a glance would miss indices a little smaller than the smallest of these."""
        smallest = min((c.pose.height for c in corners if c.presence > 0.5), default=math.inf)
        return smallest * self.scale * _GLANCE < _SMALL_INDEX

    def needs_a_closer_look(self, corners: list[Corner]) -> bool:
        heights = [corner.pose.height for corner in corners if corner.presence > 0.5]
        return bool(heights) and statistics.median(heights) * self.scale < _SMALL_INDEX


class IndexSearch:
    """Four searches, which each give candidates, and two ways to read those."""

    def __init__(self) -> None:
        self._finders: dict[float, IndexFinder] = defaultdict(IndexFinder)
        self._reader = IndexReader()

    def glance(self, picture: Picture) -> list[Candidate]:
        """Finds the indices of cards within arm's length, at half the cost of `look`."""
        found = []
        for scale in (_GLANCE, *_COARSER):
            found += self._find(scale, scaled(picture.grey, scale), picture.image)
        return found

    def look(self, picture: Picture) -> list[Candidate]:
        return self._find(1, picture.grey, picture.image)

    def look_closer(self, picture: Picture) -> list[Candidate]:
        grey = to_grey(scaled(picture.image, picture.scale * _CLOSER))
        return self._find(_CLOSER, grey, picture.image)

    def zoom(self, picture: Picture, x: float, y: float) -> list[Candidate]:
        """Searches the quarter of the picture around (x, y), for the cost of one `look`."""
        width, height = math.ceil(picture.width / _ZOOM), math.ceil(picture.height / _ZOOM)
        left = int(min(picture.width - width, max(0, x - width / 2)))
        top = int(min(picture.height - height, max(0, y - height / 2)))
        part = picture.image[top : top + height, left : left + width]
        return [
            Candidate(chance, pose._replace(x=pose.x + left, y=pose.y + top))
            for chance, pose in self._find(1, to_grey(scaled(part, picture.scale * _ZOOM)), part)
        ]

    def read_new(
        self, picture: Picture, found: list[Candidate], known: list[Corner]
    ) -> list[Corner]:
        """Reads the likeliest candidates once each, except those that are clearly `known`."""
        found = candidates.unknown(found, known)
        likely = candidates.first_choice(found)
        corners = self.read(picture, likely)
        rest = candidates.without_repeats(found, [candidate.pose for candidate in likely])
        return corners + self.read(picture, candidates.second_choice(rest, known + corners))

    def read(self, picture: Picture, found: list[Candidate]) -> list[Corner]:
        """Read each index, and again from its corrected pose if the first look left doubt."""
        corners = self._reader.read(picture.image, [pose for _, pose in found])
        settled = {corner.label for corner in corners if corner.clarity > SETTLED}
        doubted = [
            place
            for place, corner in enumerate(corners)
            if corner.presence > 0.1 or found[place].chance > 0.5
            # Another corner of the same card is as good as a second look.
            if corner.clarity < (0.8 if corner.label in settled else SETTLED)
        ]
        looks = self._reader.read(picture.image, [corners[place].pose for place in doubted])
        for place, second in zip(doubted, looks, strict=True):
            corners[place] = _both_looks(corners[place], second)
        return [
            corner._replace(presence=_both_networks(chance, corner.presence), found=chance)
            for (chance, _), corner in zip(found, corners, strict=True)
        ]

    def _find(self, scale: float, grey: Array, image: Array) -> list[Candidate]:
        """Searches `grey`, and gives the places in `image`, of which it is a resized copy."""
        across, down = image.shape[1] / grey.shape[1], image.shape[0] / grey.shape[0]
        found = []
        for chance, (x, y, turn, height) in self._finders[scale].find(grey, _LEAST_CHANCE):
            pose = Pose((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, turn, height * down)
            found.append(Candidate(chance, pose))
        return found


def _both_looks(first: Corner, second: Corner) -> Corner:
    """One corner from two looks. The second is the better aimed, so it counts double."""
    chances = first.chances * first.presence * 0.5 + second.chances * second.presence + 1e-12
    presence = (first.presence * 0.5 + second.presence) / 1.5
    return second._replace(pose=first.pose, presence=presence, chances=chances / chances.sum())


def _both_networks(found: float, read: float) -> float:
    """The chance of an index. The finder sees the card around it, so its doubt counts too."""
    odds = read / (1.0005 - read) * min(1.0, found / 0.5) ** 3
    return odds / (1 + odds)


def scaled(image: Array, scale: float) -> Array:
    """Resizes by halves where it can: OpenCV averages exact halves many times faster."""
    width, height = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    while image.shape[0] >= 2 * height and image.shape[1] >= 2 * width:
        rows, columns = image.shape[0] // 2, image.shape[1] // 2
        even = image[: 2 * rows, : 2 * columns]
        image = cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA)
    return image if image.shape[:2] == (height, width) else cv2.resize(image, (width, height))
