"""Finds the one card in a picture that is to be learnt from, and judges how well it shows."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from duelstation.vision.faces import search
from duelstation.vision.faces.silhouette import silhouette
from duelstation.vision.frames.picture import Picture, to_grey
from duelstation.vision.nets.cards import Fit
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Array

_AGREE = 0.1  # the gap between two outlines
_POSSIBLE, _PLAIN = 0.12, 0.6  # votes
# An outline's share of the silhouette.
_ON_A_MAT, _NEARLY_ALL = 0.3, 0.94
_CALM = 0.4  # how busy a table is, beside the card on it


def cards_in(picture: Picture, cards: search.CardSearch, turns: Iterable[int]) -> list[Fit]:
    """The main card, and any other of about its size."""
    fits = [fit for turn in turns for fit in cards.find(picture, [], turn)]
    votes = {fit: _votes(fit, fits) for fit in fits}
    fits = [fit for fit in fits if _stands_out(fit, votes[fit], picture)]
    # A photograph has four corners too.
    inner = [fit for fit in fits if not _is_the_picture(fit, picture)]
    if inner or not may_be_a_scan(picture):
        fits = inner
    if not fits:
        return []
    main = max(fits, key=lambda fit: votes[fit] * math.sqrt(_area(fit)))
    main = _by_silhouette(main, picture) or main
    others = (fit for fit in fits if not (_is_over(main, fit) or _is_over(fit, main)))
    return [
        main,
        *(fit for fit in others if votes[fit] > _PLAIN and _area(fit) > 0.6 * _area(main)),
    ]


def _by_silhouette(fit: Fit, picture: Picture) -> Fit | None:
    """The card, if its silhouette shows that the networks have cut it short or run past it."""
    outline = None if fills(fit, picture) else silhouette(picture)
    if outline is None:
        return None
    whole = Fit(outline, 1, np.ones_like(fit.shown), 1)
    if not (_has_a_cards_shape(whole) and _is_over(whole, fit)):
        return None
    part = _area(fit) / _area(whole)
    # On a white table, the silhouette may lack a white margin.
    agrees = part > _NEARLY_ALL and search.is_among(outline, [fit.outline], _AGREE)
    corners = outlines.mapped(fit.outline, outlines.mapping(outline, outlines.box(1, 1)))
    is_on_a_mat = part < _ON_A_MAT and np.abs(corners).max() < 0.47
    return None if agrees or is_on_a_mat else whole


def _is_the_picture(fit: Fit, picture: Picture) -> bool:
    """In a wide picture, an upright card may reach from top to bottom and still be a card."""
    is_most = _area(fit) > 0.75 * picture.width * picture.height
    return fills(fit, picture) and (is_most or may_be_a_scan(picture))


def _votes(fit: Fit, fits: list[Fit]) -> float:
    """Every search that agrees adds its support."""
    agreeing = (other for other in fits if search.is_among(fit.outline, [other.outline], _AGREE))
    support = sum(other.support * (other.presence + 0.3) for other in agreeing)
    return support * fit.share_shown * (1 if _has_a_cards_shape(fit) else 0.5)


def _stands_out(fit: Fit, votes: float, picture: Picture) -> bool:
    """Whether it is a card on something, and not a door or a banner in a scanned card's art."""
    if votes < _POSSIBLE:
        return False
    if not may_be_a_scan(picture):
        return True
    is_like_a_pip = votes < _PLAIN and not _has_a_cards_shape(fit)  # a diamond has four corners
    if is_like_a_pip or _area(fit) < 0.02 * picture.width * picture.height:
        return False
    if votes > _PLAIN and outlines.holds(fit.outline, (picture.width / 2, picture.height / 2)):
        return True
    edges = np.abs(cv2.Laplacian(cv2.pyrDown(picture.grey), cv2.CV_32F))
    inside = np.zeros(edges.shape, np.uint8)
    cv2.fillConvexPoly(inside, np.rint(fit.outline * picture.scale / 2).astype(np.int32), 1)
    return bool(cv2.mean(edges, 1 - inside)[0] < _CALM * cv2.mean(edges, inside)[0])


def may_be_a_scan(picture: Picture) -> bool:
    return picture.height > picture.width and _has_a_cards_shape(search.whole_of(picture))


def _has_a_cards_shape(fit: Fit) -> bool:
    return 0.48 < outlines.shape(fit.outline) < 0.8


def is_beyond_doubt(fit: Fit, picture: Picture) -> bool:
    """At a stand there is always another frame to wait for."""
    return fit.is_plainly_a_card and _has_a_cards_shape(fit) and not fills(fit, picture)


def fills(fit: Fit, picture: Picture) -> bool:
    """Whether most of its corners are at the picture's edge."""
    places = fit.outline / (picture.width, picture.height)
    return bool((np.abs(places - 0.5).max(axis=1) > 0.47).sum() >= 3)


def _area(fit: Fit) -> float:
    return float(cv2.contourArea(fit.outline))


def _is_over(fit: Fit, other: Fit) -> bool:
    return outlines.holds(fit.outline, outlines.middle(other.outline))


def _grey(picture: Picture, fit: Fit) -> Array:
    return to_grey(search.straightened(picture, search.upright(fit).outline, 80, 112)).astype(float)


def contrast(picture: Picture, fit: Fit) -> float:
    """In levels of grey, between its ink and its paper."""
    return float(np.ptp(np.percentile(_grey(picture, fit)[6:-6, 6:-6], [0.3, 99.7])))


def sharpness(picture: Picture, fit: Fit) -> float:
    """How many times steeper its edges are than after a blur, in the direction that is worst."""
    face = cv2.GaussianBlur(_grey(picture, fit), (3, 3), 0.5)  # noise is steep too
    blurred = cv2.GaussianBlur(face, (0, 0), 1.5)

    def steepness(image: Array, way: tuple[int, int]) -> float:
        return float(np.sum((image - np.roll(image, way, (0, 1)))[6:-6, 6:-6] ** 4) ** 0.25)

    ways = (0, 1), (1, 0), (1, 1), (1, -1)
    return min(steepness(face, way) / (steepness(blurred, way) + 1) for way in ways)
