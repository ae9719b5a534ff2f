"""Finds the indices in a picture and reads them, searching only as closely as it is asked to."""

import math
import statistics
from typing import NamedTuple

from duelstation.vision.frames.picture import Picture, scaled, to_grey
from duelstation.vision.indices import candidates
from duelstation.vision.indices.candidates import Candidate
from duelstation.vision.nets.indices import IndexFinder, IndexReader
from duelstation.vision.seen.pose import Array, Point, Pose
from duelstation.vision.seen.reading import FRENCH_INDICES, SETTLED, Corner

# Each search's scale, as a share of the working picture's.
_GLANCE = 0.7
_COARSER = (0.25, 0.1)
_CLOSER = 1.7
_ZOOM = 2.0
_ROOM_FOR_MORE = 2.5  # index heights
_SMALL_INDEX = 11.0  # in searched pixels; below this the finder starts to miss
_LEAST_CHANCE = 0.22
# What the quick reader may settle alone.
_HOPELESS = 0.05  # presence
_AGREES = 0.9  # clarity
_BEYOND_DOUBT = 0.999
_QUICK_WEIGHT = 0.4
_AGAIN = 0.9  # below this clarity, the careful reader looks twice


def suits_careful_finder(kind: str) -> bool:
    """The shipped one has never seen Uno, whose bold corners the quick one finds well."""
    return kind == FRENCH_INDICES


def needs_a_look(picture: Picture, corners: list[Corner]) -> bool:
    """Whether a glance would miss indices a little smaller than the smallest of these."""
    smallest = min((c.pose.height for c in corners if c.presence > 0.5), default=math.inf)
    return smallest * picture.scale * _GLANCE < _SMALL_INDEX


def needs_a_closer_look(picture: Picture, corners: list[Corner]) -> bool:
    heights = [corner.pose.height for corner in corners if corner.presence > 0.5]
    return bool(heights) and statistics.median(heights) * picture.scale < _SMALL_INDEX


class _Part(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def holds(self, pose: Pose, heights: float) -> bool:
        """Whether the index is inside, by so many of its own heights."""
        gaps = pose.x - self.left, pose.y - self.top, self.right - pose.x, self.bottom - pose.y
        return min(gaps) > heights * pose.height


def _part_around(picture: Picture, middle: Point, share: float) -> _Part:
    width, height = math.ceil(picture.width * share), math.ceil(picture.height * share)
    left = int(min(picture.width - width, max(0, middle[0] - width / 2)))
    top = int(min(picture.height - height, max(0, middle[1] - height / 2)))
    return _Part(left, top, left + width, top + height)


class IndexSearch:
    """Searches, which each give candidates, and two ways to read those."""

    def __init__(self) -> None:
        self._finders: dict[tuple[float, bool], IndexFinder] = {}
        self._quick = IndexReader("quick_reader", batch=4)
        self._careful = IndexReader("careful_reader", batch=1)

    def glance(self, picture: Picture, carefully: bool) -> list[Candidate]:
        """Finds the indices of cards within arm's length, at half the cost of `look`."""
        found = []
        for scale in (_GLANCE, *_COARSER):
            found += self._find(scale, scaled(picture.grey, scale), picture.image, carefully)
        return found

    def look(self, picture: Picture, carefully: bool) -> list[Candidate]:
        return self._find(1, picture.grey, picture.image, carefully)

    def look_closer(self, picture: Picture, carefully: bool) -> list[Candidate]:
        grey = to_grey(scaled(picture.image, picture.scale * _CLOSER))
        return self._find(_CLOSER, grey, picture.image, carefully)

    def look_around(
        self, picture: Picture, middle: Point, corners: list[Corner], carefully: bool
    ) -> list[Candidate]:
        """Like `look`, but at half the cost if these corners are well inside half the picture."""
        part = _part_around(picture, middle, _GLANCE)
        if all(part.holds(corner.pose, _ROOM_FOR_MORE) for corner in corners):
            return self._find_in(picture, part, 1, carefully)
        return self.look(picture, carefully)

    def zoom(self, picture: Picture, middle: Point, carefully: bool) -> list[Candidate]:
        """Searches a quarter of the picture, for the cost of one `look`."""
        return self._find_in(picture, _part_around(picture, middle, 1 / _ZOOM), _ZOOM, carefully)

    def read_new(
        self, picture: Picture, found: list[Candidate], known: list[Corner]
    ) -> list[Corner]:
        """Reads the likeliest candidates once each, except those that are clearly `known`."""
        found = candidates.unknown(found, known)
        likely = candidates.first_choice(found)
        corners = self.read(picture, likely, known)
        rest = candidates.without_repeats(found, [candidate.pose for candidate in likely])
        known = known + corners
        return corners + self.read(picture, candidates.second_choice(rest, known), known)

    def read(self, picture: Picture, found: list[Candidate], known: list[Corner]) -> list[Corner]:
        """Reads each index quickly, and then carefully, from its corrected pose, if in doubt."""
        if not found:
            return []
        corners = self._quick.read(picture.image, [pose for _, pose in found])
        hopeful = [
            place
            for place, corner in enumerate(corners)
            if corner.presence > (_HOPELESS if found[place].chance < 0.5 else _HOPELESS / 20)
        ]
        hopeful.sort(key=lambda place: corners[place].clarity)
        # Each card's clearest corner goes first. Once that is settled, the others need only agree.
        clearest = list({corners[place].name: place for place in hopeful}.values())
        for places in (clearest, [place for place in hopeful if place not in clearest]):
            settled = {corner.name for corner in known if corner.clarity > SETTLED}
            doubted = [
                place
                for place in places
                if corners[place].clarity
                < (_AGREES if corners[place].name in settled else _BEYOND_DOUBT)
            ]
            looks = self._careful.read(picture.image, [corners[place].pose for place in doubted])
            for place, look in zip(doubted, looks, strict=True):
                if look.presence > _HOPELESS and look.clarity < _AGAIN:
                    (again,) = self._careful.read(picture.image, [look.pose])
                    look = _both_looks(look, again, 0.5)
                corners[place] = _both_looks(corners[place], look, _QUICK_WEIGHT)
            known = known + [corners[place] for place in places]
        return [
            corner._replace(presence=_both_networks(chance, corner.presence), found=chance)
            for (chance, _), corner in zip(found, corners, strict=True)
        ]

    def _find_in(
        self, picture: Picture, part: _Part, scale: float, carefully: bool
    ) -> list[Candidate]:
        image = picture.image[part.top : part.bottom, part.left : part.right]
        grey = to_grey(scaled(image, picture.scale * scale))
        return [
            Candidate(chance, pose._replace(x=pose.x + part.left, y=pose.y + part.top))
            for chance, pose in self._find(_GLANCE if scale == 1 else 1, grey, image, carefully)
        ]

    def _find(self, scale: float, grey: Array, image: Array, carefully: bool) -> list[Candidate]:
        """Searches `grey`, and gives the places in `image`, of which it is a resized copy."""
        across, down = image.shape[1] / grey.shape[1], image.shape[0] / grey.shape[0]
        if (scale, carefully) not in self._finders:
            self._finders[scale, carefully] = IndexFinder(carefully)
        found = []
        for chance, (x, y, turn, height) in self._finders[scale, carefully].find(
            grey, _LEAST_CHANCE
        ):
            pose = Pose((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, turn, height * down)
            found.append(Candidate(chance, pose))
        return found


def _both_looks(first: Corner, second: Corner, weight: float) -> Corner:
    """One corner from two looks, of which the first has that weight. Clutter seldom fools both."""
    if first.kind != second.kind:
        return second._replace(presence=min(second.presence, 1 - weight * first.presence))
    chances = first.chances**weight * second.chances ** (1 - weight)
    odds = _odds(first.presence) ** weight * _odds(second.presence) ** (1 - weight)
    return second._replace(presence=odds / (1 + odds), chances=chances / chances.sum())


def _odds(chance: float) -> float:
    return chance / (1.0002 - chance)


def _both_networks(found: float, read: float) -> float:
    """The chance of an index. The finder sees the card around it, so its doubt counts too."""
    odds = read / (1.0005 - read) * min(1.0, found / 0.5) ** 3
    return odds / (1 + odds)
