"""Finds the indices in a picture and reads them, searching only as closely as it is asked to."""

import math
import statistics
from collections import defaultdict
from typing import NamedTuple

import cv2

from duelstation.vision._geometry import coincide, fit_one_card, gaps_in_fans, is_among, lies_within
from duelstation.vision._inputs import Array, Pose, to_grey
from duelstation.vision._networks import IndexFinder, IndexReader
from duelstation.vision._reading import Corner

_WORKING_PIXELS = 640 * 360
# Each search's scale, as a share of the working picture's.
_GLANCE, _COARSER, _CLOSER, _ZOOM = 0.7, (0.25, 0.1), 1.7, 2.0
_SMALL_INDEX = 11.0  # in searched pixels; below this the finder starts to miss
_SMALLEST_INDEX = 10.0  # in the picture's own pixels; any speck can look like a smaller one
_LEAST_CHANCE, _LIKELY = 0.22, 0.4
_MOST_CANDIDATES = 96
_GAP_CHANCE, _MOST_GAPS = 0.35, 8
_SETTLED = 0.97


class Candidate(NamedTuple):
    chance: float
    pose: Pose


class Picture:
    """A BGR picture, with the small grey copy in which it is searched and followed."""

    def __init__(self, image: Array) -> None:
        self.image = image
        self.height, self.width = image.shape[:2]
        pixels, longest = self.height * self.width, max(self.height, self.width)
        self.scale = min(2.0, math.sqrt(_WORKING_PIXELS / pixels), 2000 / longest)
        self.grey = to_grey(scaled(image, self.scale))


class IndexSearch:
    """Four searches and a guess, which each give candidates, and two ways to read those."""

    def __init__(self) -> None:
        self._finders: dict[float, IndexFinder] = defaultdict(IndexFinder)
        self._reader = IndexReader()

    def glance(self, picture: Picture) -> list[Candidate]:
        """Finds the indices of cards within arm's length, at half the cost of `look`."""
        return [
            candidate
            for scale in (_GLANCE, *_COARSER)
            for candidate in self._find(scale, scaled(picture.grey, scale), picture.image)
        ]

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

    @staticmethod
    def guess_gaps(known: list[Corner]) -> list[Candidate]:
        """The finder works in grey and at half size, so the reader can see what it passed over."""
        # A card with four indices has two side by side, but they do not make a fan.
        left_corners = [c for c in known if c.presence > 0.9 and c.on_right < 0.5]
        uncovered = _uncovered_cards(known)
        if 2 * sum(c.label in uncovered for c in left_corners) > len(left_corners):
            return []
        gaps = gaps_in_fans([corner.pose for corner in left_corners])
        return [Candidate(_GAP_CHANCE, pose) for pose in gaps[:_MOST_GAPS]]

    def read_new(
        self, picture: Picture, found: list[Candidate], known: list[Corner]
    ) -> list[Corner]:
        """Reads the likeliest candidates once each, except those that are clearly `known`."""
        found = sorted(found, key=lambda candidate: -candidate.chance)
        poses = [candidate.pose for candidate in found]
        is_taken = is_among(poses, [corner.pose for corner in known if corner.clarity > _SETTLED])
        same, new = coincide(poses, poses), []
        for place, candidate in enumerate(found):
            if not is_taken[place] and candidate.pose.height >= _SMALLEST_INDEX:
                new.append(candidate)
                is_taken |= same[place]
        new = new[:_MOST_CANDIDATES]
        corners = self.read(picture, [c for c in new if c.chance >= _LIKELY])
        # Most unlikely candidates are pips, which the finder takes for indices of some other size.
        sizes = [c.pose.height for c in known + corners if c.clarity > _SETTLED]
        faces = _uncovered_cards(known + corners).values()
        unlikely = [
            candidate
            for candidate in new
            if candidate.chance < _LIKELY and _is_like(candidate.pose.height, sizes)
            if not any(lies_within(candidate.pose, face) for face in faces)
        ]
        return corners + self.read(picture, unlikely)

    def read(self, picture: Picture, found: list[Candidate]) -> list[Corner]:
        """Read each index, and again from its corrected pose if the first look left doubt."""
        corners = self._reader.read(picture.image, [pose for _, pose in found])
        settled = {corner.label for corner in corners if corner.clarity > _SETTLED}
        doubted = [
            place
            for place, corner in enumerate(corners)
            if corner.presence > 0.1 or found[place].chance > 0.5
            # Another corner of the same card is as good as a second look.
            if corner.clarity < (0.8 if corner.label in settled else _SETTLED)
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
        return [
            Candidate(
                chance, Pose((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, turn, h * down)
            )
            for chance, (x, y, turn, h) in self._finders[scale].find(grey, _LEAST_CHANCE)
        ]


def too_small_for_a_glance(picture: Picture, corners: list[Corner]) -> bool:
    """Whether indices a little smaller than the smallest of these would be missed."""
    smallest = min((c.pose.height for c in corners if c.presence > 0.5), default=math.inf)
    return smallest * picture.scale * _GLANCE < _SMALL_INDEX


def too_small_for_a_look(picture: Picture, corners: list[Corner]) -> bool:
    heights = [corner.pose.height for corner in corners if corner.presence > 0.5]
    return bool(heights) and statistics.median(heights) * picture.scale < _SMALL_INDEX


def _uncovered_cards(corners: list[Corner]) -> dict[int, list[Pose]]:
    """By label, the indices of each card that shows all four."""
    by_label = defaultdict(list)
    for corner in corners:
        if corner.clarity > _SETTLED:
            by_label[corner.label].append(corner.pose)
    return {
        label: poses for label, poses in by_label.items() if len(poses) == 4 and fit_one_card(poses)
    }


def _is_like(height: float, sizes: list[float]) -> bool:
    return not sizes or 0.5 * min(sizes) < height < 1.5 * max(sizes)


def _both_looks(first: Corner, second: Corner) -> Corner:
    """The second look is the better aimed, so it counts double."""
    chances = first.chances * first.presence * 0.5 + second.chances * second.presence + 1e-12
    presence = (first.presence * 0.5 + second.presence) / 1.5
    return second._replace(pose=first.pose, presence=presence, chances=chances / chances.sum())


def _both_networks(found: float, read: float) -> float:
    """The finder sees the card around an index, so its doubt counts against the reader's word."""
    odds = read / (1.0005 - read) * min(1.0, found / 0.5) ** 3
    return odds / (1 + odds)


def scaled(image: Array, scale: float) -> Array:
    """Resizes by halves where it can: OpenCV averages exact halves many times faster."""
    width, height = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    if scale > 0.6:
        return image if scale == 1 else cv2.resize(image, (width, height))
    doubled = scaled(image, 2 * scale)
    if doubled.shape[:2] != (2 * height, 2 * width):
        return cv2.resize(doubled, (width, height))
    return cv2.resize(doubled, (width, height), interpolation=cv2.INTER_AREA)
