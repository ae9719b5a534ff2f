"""Chooses which of the finder's candidates are worth reading, since each read costs time."""

from collections import defaultdict
from itertools import compress
from typing import NamedTuple

from duelstation.vision.seen import geometry
from duelstation.vision.seen.pose import Pose
from duelstation.vision.seen.reading import SETTLED, Corner

_SMALLEST_INDEX = 10.0  # pixels; any speck can look like a smaller one
_LIKELY = 0.4
_GAP_CHANCE = 0.35
_MOST_CANDIDATES = 96
_MOST_GAPS = 8


class Candidate(NamedTuple):
    chance: float
    pose: Pose


def unknown(found: list[Candidate], known: list[Corner]) -> list[Candidate]:
    """Those that are large enough to read, and have not been read clearly already."""
    found = [candidate for candidate in found if candidate.pose.height >= _SMALLEST_INDEX]
    return _apart_from(found, [corner for corner in known if corner.clarity > SETTLED])


def first_choice(found: list[Candidate]) -> list[Candidate]:
    return _one_at_each_place([candidate for candidate in found if candidate.chance >= _LIKELY])


def second_choice(found: list[Candidate], known: list[Corner]) -> list[Candidate]:
    """The unlikely ones, and those that lost their place to one that was then refused."""
    # Most are pips, which the finder takes for indices of some other size.
    sizes = [corner.pose.height for corner in known if corner.clarity > SETTLED]
    faces = _uncovered_cards(known).values()
    found = _apart_from(found, [corner for corner in known if corner.presence > 0.5])
    if sizes:
        found = [one for one in found if 0.5 * min(sizes) < one.pose.height < 1.5 * max(sizes)]
    found = [one for one in found if not any(geometry.lies_within(one.pose, f) for f in faces)]
    return _one_at_each_place(found)


def without_repeats(found: list[Candidate], tried: list[Pose]) -> list[Candidate]:
    """Those that would not give much the same crop as one already `tried`."""
    are_same = geometry.repeat([candidate.pose for candidate in found], tried)
    return list(compress(found, are_same.sum(axis=1) == 0))


def gaps_in_fans(known: list[Corner]) -> list[Candidate]:
    """Where a fan may have one more index. The reader sees more than the finder did."""
    # A card with four indices has two side by side, but they do not make a fan.
    left_corners = [corner for corner in known if corner.presence > 0.9 and corner.on_right < 0.5]
    uncovered = _uncovered_cards(known)
    if 2 * sum(corner.label in uncovered for corner in left_corners) > len(left_corners):
        return []
    gaps = geometry.gaps_in_fans([corner.pose for corner in left_corners])
    return [Candidate(_GAP_CHANCE, pose) for pose in gaps[:_MOST_GAPS]]


def _apart_from(found: list[Candidate], corners: list[Corner]) -> list[Candidate]:
    are_same = geometry.coincide([c.pose for c in found], [c.pose for c in corners])
    return list(compress(found, are_same.sum(axis=1) == 0))


def _one_at_each_place(found: list[Candidate]) -> list[Candidate]:
    """The likeliest of each bunch."""
    found = sorted(found, key=lambda candidate: -candidate.chance)
    poses = [candidate.pose for candidate in found]
    are_same = geometry.coincide(poses, poses)
    return geometry.first_of_each(found, are_same)[:_MOST_CANDIDATES]


def _uncovered_cards(corners: list[Corner]) -> dict[int, list[Pose]]:
    """By label, the indices of each card that shows all four."""
    by_label = defaultdict(list)
    for corner in corners:
        if corner.clarity > SETTLED:
            by_label[corner.label].append(corner.pose)
    fours = {label: poses for label, poses in by_label.items() if len(poses) == 4}
    return {label: poses for label, poses in fours.items() if geometry.fit_one_card(poses)}
