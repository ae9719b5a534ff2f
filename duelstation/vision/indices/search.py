"""Finds the indices in a picture and reads them, searching only as closely as it is asked to."""

import math
import statistics
from typing import NamedTuple

import cv2

from duelstation.cards import JOKER
from duelstation.vision.frames.picture import Picture, scaled, to_grey
from duelstation.vision.indices import candidates
from duelstation.vision.indices.candidates import Candidate
from duelstation.vision.nets.indices import IndexFinder, IndexReader
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Array, Point, Pose
from duelstation.vision.seen.reading import FRENCH_INDICES, SETTLED, Corner

# Each search's scale, as a share of the working picture's.
_GLANCE = 0.7
_COARSER = (0.25, 0.1)
_CLOSER = 1.7
_ZOOM = 2.0
_ROOM_FOR_MORE = 2.5  # index heights
_SMALL_INDEX = 11.0  # in searched pixels; below this the finder starts to miss
_CARD_SIZES = 160, 288  # pixels; the searches of one card
_MOST_ON_A_CARD = 24
_MOST_MARKS = 3
_FAINT, _LEAST_CHANCE, _EVEN = 0.04, 0.22, 0.5  # the finder's chances
# What the quick reader may settle alone.
_HOPELESS = 0.05  # presence
_DOUBTED_TWICE = 0.08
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

    def of(self, picture: Picture) -> Array:
        return picture.image[self.top : self.bottom, self.left : self.right]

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
        self._finders: dict[tuple[int, bool], IndexFinder] = {}
        self._quick = IndexReader("quick_reader", batch=4)
        self._careful = IndexReader("careful_reader", batch=1)

    def glance(self, picture: Picture, carefully: bool) -> list[Candidate]:
        """Finds the indices of cards within arm's length, at half the cost of `look`."""
        found = []
        for scale in (_GLANCE, *_COARSER):
            found += self._find(scaled(picture.grey, scale), picture.image, carefully)
        return found

    def look(self, picture: Picture, carefully: bool) -> list[Candidate]:
        return self._find(picture.grey, picture.image, carefully)

    def look_closer(self, picture: Picture, carefully: bool) -> list[Candidate]:
        grey = to_grey(scaled(picture.image, picture.scale * _CLOSER))
        return self._find(grey, picture.image, carefully)

    def look_around(
        self, picture: Picture, middle: Point, corners: list[Corner], carefully: bool
    ) -> list[Candidate]:
        """Like `look`, but at half the cost if these corners are well inside half the picture."""
        part = _part_around(picture, middle, _GLANCE)
        if all(part.holds(corner.pose, _ROOM_FOR_MORE) for corner in corners):
            # It is as large as a glance, so that the two can share a finder.
            rows, columns = (round(side * _GLANCE) for side in picture.grey.shape)
            left, top = int(part.left * picture.scale), int(part.top * picture.scale)
            grey = picture.grey[top : top + rows, left : left + columns]
            return _shifted(self._find(grey, part.of(picture), carefully), part.left, part.top)
        return self.look(picture, carefully)

    def zoom(self, picture: Picture, middle: Point, carefully: bool) -> list[Candidate]:
        """Searches a quarter of the picture, for the cost of one `look`."""
        part = _part_around(picture, middle, 1 / _ZOOM)
        image = part.of(picture)
        grey = to_grey(scaled(image, picture.scale * _ZOOM))
        return _shifted(self._find(grey, image, carefully), part.left, part.top)

    def joker_marks(self, picture: Picture, outline: Array) -> list[Candidate]:
        """Searches one card. The finders often doubt a joker's mark, but a card vouches for it."""
        side = round(1.3 * outlines.sides(outline).max())
        x, y = outlines.middle(outline)
        image = cv2.getRectSubPix(picture.image, (side, side), (x, y))
        found = []
        for size in _CARD_SIZES:
            found += self._find(to_grey(scaled(image, size / side)), image, False, _FAINT)
        found = _shifted(sorted(found, reverse=True), x - (side - 1) / 2, y - (side - 1) / 2)
        poses = [pose for _, pose in found if outlines.holds(outline, pose.centre)]
        looks = self._quick.read(picture.image, poses[:_MOST_ON_A_CARD])
        # Many faint marks, as on a tiled floor, must not add up to a joker.
        jokers = [look for look in looks if look.presence > _EVEN and look.label == JOKER]
        jokers.sort(key=lambda look: -look.presence)
        return [Candidate(_EVEN, look.pose) for look in jokers[:_MOST_MARKS]]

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
        corners = self._quick.read(picture.image, [pose for _, pose in found])
        hopeful = [place for place, corner in enumerate(corners) if _has_hope(found[place], corner)]
        hopeful.sort(key=lambda place: corners[place].clarity)
        # Each card's clearest corner goes first. Once that is settled, the others need only agree.
        clearest = list({corners[place].name: place for place in hopeful}.values())
        for places in (clearest, [place for place in hopeful if place not in clearest]):
            settled = {corner.name for corner in known if corner.clarity > SETTLED}
            for place in places:
                corner = corners[place]
                if corner.clarity < (_AGREES if corner.name in settled else _BEYOND_DOUBT):
                    corners[place] = self._read_carefully(picture, corner)
            known = known + [corners[place] for place in places]
        return list(map(_as_found, found, corners))

    def _read_carefully(self, picture: Picture, corner: Corner) -> Corner:
        (look,) = self._careful.read(picture.image, [corner.pose])
        if look.presence > _HOPELESS and look.clarity < _AGAIN:
            (again,) = self._careful.read(picture.image, [look.pose])
            look = _both_looks(look, again, 0.5)
        return _both_looks(corner, look, _QUICK_WEIGHT)

    def _find(
        self, grey: Array, image: Array, carefully: bool, least: float = _LEAST_CHANCE
    ) -> list[Candidate]:
        """Searches `grey`, and gives the places in `image`, of which it is a resized copy."""
        across, down = image.shape[1] / grey.shape[1], image.shape[0] / grey.shape[0]
        found = []
        for chance, (x, y, turn, height) in self._finder(grey.size, carefully).find(grey, least):
            pose = Pose((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, turn, height * down)
            found.append(Candidate(chance, pose))
        return found

    def _finder(self, pixels: int, carefully: bool) -> IndexFinder:
        """One for each size of search, to the nearest power of two."""
        key = round(math.log2(pixels)), carefully
        if key not in self._finders:
            self._finders[key] = IndexFinder(carefully)
        return self._finders[key]


def _shifted(found: list[Candidate], x: float, y: float) -> list[Candidate]:
    return [Candidate(chance, pose._replace(x=pose.x + x, y=pose.y + y)) for chance, pose in found]


def _has_hope(found: Candidate, read: Corner) -> bool:
    """Whether a careful look could make an index of it. Most that both networks doubt are pips."""
    least = _DOUBTED_TWICE if found.chance < _EVEN else _HOPELESS / 20
    return _as_found(found, read).presence > least


def _both_looks(first: Corner, second: Corner, weight: float) -> Corner:
    """One corner from two looks, of which the first has that weight. Clutter seldom fools both."""
    if first.kind != second.kind:
        return second._replace(presence=min(second.presence, 1 - weight * first.presence))
    chances = first.chances**weight * second.chances ** (1 - weight)
    odds = _odds(first.presence) ** weight * _odds(second.presence) ** (1 - weight)
    return second._replace(presence=odds / (1 + odds), chances=chances / chances.sum())


def _odds(chance: float) -> float:
    return chance / (1.0003 - chance)


def _as_found(found: Candidate, read: Corner) -> Corner:
    """The finder sees the card around an index, so its doubt counts too."""
    odds = _odds(read.presence) * min(1.0, found.chance / _EVEN) ** 3
    return read._replace(presence=odds / (1 + odds), found=found.chance)
