"""What the cards of a spread tell of each other: their size, their edges, and where more may be."""

from dataclasses import replace
from itertools import permutations
from operator import attrgetter, itemgetter

import cv2
import numpy as np

from duelstation.vision.faces.face import COVERED, Face
from duelstation.vision.faces.search import is_among
from duelstation.vision.nets.cards import Fit
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Array

_MOST_SHARED = 0.5
_MOST_GAPS = 6
_BELIEVED = 0.9  # presence
_ROOM_BETWEEN, _NEIGHBOURS = 0.85, 1.45  # gaps, in cards' widths
_SAME_SIZE = 1.22


def is_taken(fit: Fit, faces: list[Face]) -> bool:
    """Whether most of what shows at this outline belongs to these faces."""
    points = fit.shown_points()
    return sum(float(face.fit.shows_at(points).mean()) for face in faces) > _MOST_SHARED


def consistent(faces: list[Face]) -> list[Face]:
    """The faces, keeping the better where two claim one place, and none of an impossible size."""
    believed = [face for face in faces if face.presence > _BELIEVED]
    kept: list[Face] = []
    for face in sorted(faces, key=attrgetter("merit"), reverse=True):
        if not (is_taken(face.fit, kept) or _is_misfit(face, believed)):
            kept.append(face)
    return kept


def _is_misfit(face: Face, believed: list[Face]) -> bool:
    """Whether it is unlike the cards about it. A few pips of one card can pass for half another."""
    others = [other for other in believed if other is not face and _overlap(face, other)]
    if face.fit.share_shown > COVERED or not others:
        return False
    sizes = np.array([outlines.extent(other.true_outline) for other in others])
    errors = np.abs(np.log(sizes / outlines.extent(face.true_outline))).max(axis=1)
    is_rivals_match = len(others) == 1 and others[0].fit.share_shown < face.fit.share_shown
    return bool(errors.min() > np.log(_SAME_SIZE)) and not is_rivals_match


def _overlap(one: Face, other: Face) -> bool:
    return bool(cv2.intersectConvexConvex(one.fit.outline, other.fit.outline)[0] > 0)


def trimmed(face: Face, others: list[Face]) -> Fit | None:
    """Its fit, less whatever lies under another card; or None if that changes nothing.

    The fitter can miss a white edge on white, and bare paper would then say that no pip is there.
    """
    shown = face.fit.shown
    points = face.fit.points
    for other in others:
        if other is not face and other.presence > _BELIEVED and _overlap(face, other):
            on_other = outlines.mapped(
                points, outlines.mapping(other.true_outline, outlines.box(1, 1))
            )
            shared = np.abs(on_other).max(axis=1) < 0.5
            if other.fit.shows_at(points) @ shared > face.fit.shown.ravel() @ shared:
                shown = shown * ~shared.reshape(shown.shape)
    return replace(face.fit, shown=shown) if (face.fit.shown - shown).max() > 0.7 else None


def gaps(faces: list[Face]) -> list[Array]:
    """Where there may be one more card: between two that are known, or beyond them."""
    known = [face.true_outline for face in faces if face.presence > _BELIEVED]
    places = []  # each with its gap from the nearer card
    for one, other in permutations(known, 2):
        (gap,), (other,) = outlines.gaps(one, other[None])
        if gap < _NEIGHBOURS:
            places.append((gap, outlines.mapped(other, outlines.mapping(one, other))))
        if _ROOM_BETWEEN < gap < 2 * _NEIGHBOURS:
            places.append((gap / 2, (one + other) / 2))
    guesses: list[Array] = []
    for _, guess in sorted(places, key=itemgetter(0)):
        if outlines.is_card_shaped(guess) and not is_among(guess, known + guesses, 0.3):
            guesses.append(guess)
    return guesses[:_MOST_GAPS]


def is_clear_of(outline: Array, faces: list[Face]) -> bool:
    """Whether a card there would lie under none of those that are known."""
    known = (face.true_outline for face in faces if face.presence > _BELIEVED)
    shared = sum(cv2.intersectConvexConvex(outline, other)[0] for other in known)
    return bool(shared < 0.1 * cv2.contourArea(outline))
