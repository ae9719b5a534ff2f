"""Where the corners of one card can lie. A slanted view shears a card, so little else is fixed."""

import math
from functools import lru_cache
from statistics import median
from typing import Literal, NamedTuple, TypeVar

import cv2
import numpy as np

from duelstation.vision.seen.pose import Array, Point, Pose

CARD_REACH = 11.0  # index heights; no two marks of one card are further apart
_Item = TypeVar("_Item")


class Relation(NamedTuple):
    """How one corner lies from another, in index heights."""

    kind: Literal["beside", "below", "opposite"]
    across: float
    down: float


@lru_cache(maxsize=2048)  # grouping asks about each pair several times
def relation(a: Pose, b: Pose) -> Relation | None:
    """How the two would lie on one card, or None if they cannot."""
    if max(a.height, b.height) > 2.1 * min(a.height, b.height):
        return None
    ax, ay = a.offset_to(b)
    bx, by = b.offset_to(a)
    alignment = a.alignment(b)
    if alignment > 0.8:
        across, down = (ax - bx) / 2, (ay - by) / 2
        if 1.1 < abs(across) < 6.5 and abs(down) < 0.85 * abs(across):
            return Relation("beside", across, 0)
    elif alignment < -0.8:
        across, down = (ax + bx) / 2, (ay + by) / 2
        if 1.1 < down < 9 and abs(across) < 0.14 * down:
            return Relation("below", 0, down)
        if 1.1 < down < 9 and 0.22 < abs(across) / down < 2.3:
            return Relation("opposite", across, down)
    return None


def fit_one_card(poses: list[Pose]) -> bool:
    """Whether each of these can have a corner of the same card to itself."""
    for place, pose in enumerate(poses):
        relations = [relation(pose, other) for other in poses[:place] + poses[place + 1 :]]
        if len({r.kind for r in relations if r}) < len(relations):
            return False
    return True


def fourth_corner(poses: list[Pose]) -> Pose | None:
    """Where a card that shows three corners has its fourth."""
    for middle in poses:
        relations = [(relation(middle, pose), pose) for pose in poses if pose is not middle]
        others = {found.kind: pose for found, pose in relations if found}
        if len(poses) == 3 and others.keys() == {"beside", "below"}:
            beside, below = others["beside"], others["below"]
            # The far side of a card looks shorter, by as much as its index does.
            scale = below.height / middle.height
            x, y = below.x + (beside.x - middle.x) * scale, below.y + (beside.y - middle.y) * scale
            return below._replace(x=x, y=y)
    return None


def median_point(points: list[Point]) -> Point:
    return median(x for x, _ in points), median(y for _, y in points)


def lies_between(pose: Pose, a: Pose, b: Pose) -> bool:
    """Whether it lies as a fan's middle index does between two others."""
    detour = a.distance_to(pose) + pose.distance_to(b) - a.distance_to(b)
    return pose not in (a, b) and detour < 0.5 * a.height and pose.alignment(a) > 0.7


def lies_within(pose: Pose, corners: list[Pose]) -> bool:
    outline = cv2.convexHull(np.array([corner.centre for corner in corners], np.float32))
    return cv2.pointPolygonTest(outline, pose.centre, measureDist=False) > 0


def _offsets(poses: list[Pose], others: list[Pose]) -> tuple[Array, Array]:
    """Pose.offset_to for every pair: where each of `poses` (rows) is from each of `others`."""
    x, y, _, _ = np.reshape(poses, (-1, 4)).T[..., None]
    other_x, other_y, angle, height = np.reshape(others, (-1, 4)).T
    dx, dy = (x - other_x) / height, (y - other_y) / height
    cos, sin = np.cos(angle), np.sin(angle)
    return dx * sin - dy * cos, dx * cos + dy * sin


def coincide(poses: list[Pose], others: list[Pose]) -> Array:
    """Which of `poses` are which of `others`; a tight fan's neighbours are barely further apart."""
    return _are_near(poses, others, across=0.2, down=0.35, turn=1.05, ratio=1.7)


def repeat(poses: list[Pose], others: list[Pose]) -> Array:
    """Which of `poses` are so like which of `others` that the reader would say the same."""
    return _are_near(poses, others, across=0.12, down=0.15, turn=0.25, ratio=1.25)


def _are_near(
    poses: list[Pose], others: list[Pose], across: float, down: float, turn: float, ratio: float
) -> Array:
    right, below = _offsets(poses, others)
    _, _, angle, height = np.reshape(poses, (-1, 4)).T[..., None]
    _, _, other_angle, other_height = np.reshape(others, (-1, 4)).T
    is_near = (np.abs(right) < across) & (np.abs(below) < down)
    is_alike = (height < ratio * other_height) & (other_height < ratio * height)
    return is_near & is_alike & (np.cos(angle - other_angle) > math.cos(turn))


def are_within(poses: list[Pose], reach: float) -> Array:
    """Which pairs are less than so many heights of the larger apart."""
    rows = np.reshape(poses, (-1, 4))
    centres, heights = rows[:, :2], rows[:, 3]
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)
    return gaps < reach * np.maximum.outer(heights, heights)


def share_ink(poses: list[Pose]) -> Array:
    """Which readings use the same printed marks, as when a pip is taken for the suit."""
    right, down = _offsets(poses, poses)
    share_rank = are_within([pose.moved(0, -0.25, 0, 0) for pose in poses], 0.24)
    return share_rank | ((np.abs(right) < 0.2) & (np.abs(down) < 0.5))


def first_of_each(items: list[_Item], rules_out: Array) -> list[_Item]:
    """The items in order, without any (a column) that one already kept (a row) `rules_out`."""
    kept = []
    is_out = np.zeros(len(items), bool)
    for place, item in enumerate(items):
        if not is_out[place]:
            kept.append(item)
            is_out |= rules_out[place]
    return kept


def one_joker(a: Pose, b: Pose) -> bool:
    """Whether two marks are one joker's. Words and stars go anywhere, so most in reach are."""
    distance = a.distance_to(b) / max(a.height, b.height)
    alike = a.alignment(b) > 0.5 and 0.75 < a.height / b.height < 1.33
    in_line = relation(a, b) is not None and a.alignment(b) > 0.99 and distance > 2
    right, down = a.offset_to(b)
    are_fanned = alike and not in_line and (abs(right) > abs(down) or distance < 2)
    return distance < 10 and not are_fanned


def gaps_in_fans(poses: list[Pose]) -> list[Pose]:
    """Where a fan's even spacing says that there may be one more index."""
    if len(poses) < 3:
        return []
    right, down = _offsets(poses, poses)
    angles = np.array([pose.angle for pose in poses])
    in_line = (right > 0.25) & (right < 2.2) & (np.abs(down) < 0.3 + 0.3 * right)
    in_line &= np.cos(angles[:, None] - angles) > 0.8
    nearest = np.where(in_line, right, np.inf).argmin(axis=0)
    pairs = [(poses[n], poses[nearest[n]]) for n in np.flatnonzero(in_line.sum(axis=0))]
    steps = [a.distance_to(b) for a, b in pairs]
    if len(pairs) < 2:
        return []
    usual = sorted(steps)[(len(steps) - 1) // 2]
    guesses: list[Pose] = []
    for (a, b), step in zip(pairs, steps, strict=True):
        turn = math.remainder(b.angle - a.angle, math.tau)
        shares = [0.5] if step > 1.45 * usual else [-1, 2]  # between the two, or beyond each
        for share in shares:
            x, y = a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share
            guess = Pose(x, y, a.angle + turn * share, (a.height + b.height) / 2)
            if all(guess.distance_to(other) > 0.55 * usual for other in poses + guesses):
                guesses.append(guess)
    return guesses
