"""Finds whole cards in a picture, of any design, and straightens them."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from duelstation.vision.frames.picture import Picture, scaled
from duelstation.vision.nets.cards import Fit, Fitter, Outliner
from duelstation.vision.seen import outlines
from duelstation.vision.seen.pose import Array

# Each search's scales, as shares of the working picture's. Each finds some cards that others miss.
SEARCHES = (0.5, 0.2, 0.1), (0.33, 0.14, 0.07), (0.85, 0.26)
_MOST_FITTED = 20
_POSSIBLE = 0.3  # presence
_WELL_SUPPORTED = 0.3
_LEAST_SHOWN = 0.2
_SAME_CARD = 0.2  # the gap between two outlines
_FITTER_LENGTH = 90  # pixels


class CardSearch:
    def __init__(self) -> None:
        self._outliners: dict[float, Outliner] = defaultdict(Outliner)

    @cached_property
    def _fitter(self) -> Fitter:
        return Fitter()

    def find(self, picture: Picture, known: list[Array], turn: int = 0) -> list[Fit]:
        """What may be cards, but for those at the `known` outlines. The searches take turns."""
        found = []
        for scale in SEARCHES[turn % len(SEARCHES)]:
            small = scaled(picture.small, scale)
            stretch = np.divide(picture.image.shape[1::-1], small.shape[1::-1], dtype=np.float32)
            for support, outline in self._outliners[scale].find(small):
                if outlines.is_card_shaped(outline):
                    found.append((support, (outline + 0.5) * stretch - 0.5))
        found.sort(key=lambda one: -one[0])
        tried: list[Array] = []
        fits: list[Fit] = []
        for support, outline in found[:_MOST_FITTED]:
            if not (is_among(outline, known) or is_among(outline, tried, _SAME_CARD / 2)):
                tried.append(outline)
                fit = self.fit(picture, outline, support)
                if fit and not is_among(fit.outline, known + [other.outline for other in fits]):
                    fits.append(fit)
        return fits

    def fit(
        self, picture: Picture, outline: Array, support: float = 1, times: int = 2
    ) -> Fit | None:
        """The card at about this outline, unless both networks doubt that there is one."""
        for _ in range(times):
            image, scale = _copy_for(picture, outline, _FITTER_LENGTH)
            fit = self._fitter.fit(image, (outline + 0.5) * scale - 0.5)
            outline = (fit.outline + 0.5) / scale - 0.5
            is_doubted = fit.presence < _POSSIBLE and support < _WELL_SUPPORTED
            if is_doubted or not outlines.is_card_shaped(outline):
                return None
        is_shown = fit.share_shown > _LEAST_SHOWN
        return replace(fit, outline=outline, support=support) if is_shown else None


def whole_of(picture: Picture) -> Fit:
    """A scan is all card, and has no edges to find."""
    return uncovered(outlines.box(picture.width, picture.height))


def uncovered(outline: Array) -> Fit:
    """A whole card, at a place that no network has vouched for."""
    return Fit(outline, 0, np.ones((8, 8), np.float32))


def is_among(outline: Array, others: list[Array], gap: float = _SAME_CARD) -> bool:
    return bool(others) and outlines.gaps(outline, np.array(others))[0].min() < gap


def turned(fit: Fit, quarters: int) -> Fit:
    shown = np.ascontiguousarray(np.rot90(fit.shown, quarters))
    return replace(fit, outline=outlines.turned(fit.outline, quarters), shown=shown)


def upright(fit: Fit) -> Fit:
    """The same, begun at the shorter side that is nearer the top of the picture."""
    width, height = outlines.extent(fit.outline)
    fit = turned(fit, int(width > height))
    return turned(fit, 2 * int(fit.outline[:2, 1].sum() > fit.outline[2:, 1].sum()))


def straightened(picture: Picture, outline: Array, width: int, height: int) -> Array:
    image, scale = _copy_for(picture, outline, height * 0.75)
    matrix = outlines.mapping((outline + 0.5) * scale - 0.5, outlines.box(width, height))
    return cv2.warpPerspective(image, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _copy_for(picture: Picture, outline: Array, length: float) -> tuple[Array, float]:
    """The smallest copy in which the card is still that long, and its scale."""
    times = max(0, math.floor(math.log2(outlines.sides(outline).max() / length)))
    return picture.halved(times), 0.5**times
