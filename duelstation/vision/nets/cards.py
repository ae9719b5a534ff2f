"""Runs the outliner and the fitter of whole cards, and decodes what they say."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from duelstation.vision.nets import card_inputs, inputs
from duelstation.vision.nets.card_inputs import BEYOND, FIT_BOX, FIT_MARGIN, FIT_SIDE
from duelstation.vision.nets.load import Network
from duelstation.vision.seen.outlines import box, gaps, mapped, mapping
from duelstation.vision.seen.pose import Array

_BORDER = 8  # pixels; a card may reach to the picture's edge, or past it
_LEAST_CELL = 0.3  # chance
_MOST_CELLS = 1200
_SAME_CARD = 0.2  # the gap between two cells' outlines
_LEAST_SUPPORT = 0.07  # the share of an outline's cells that vote for it
_MOST_OUTLINES = 32


class Outliner:
    """Finds cards 22 to 88 pixels long. Keep one for each size of picture, for speed."""

    def __init__(self) -> None:
        self._network = Network("outliner")

    def find(self, image: Array) -> list[tuple[float, Array]]:
        """Outlines, each with its support. Every cell that shows a card votes for its outline."""
        image = cv2.copyMakeBorder(image, *[_BORDER] * 4, cv2.BORDER_CONSTANT, value=BEYOND)
        fields = self._network.search(card_inputs.outliner_input(image))
        chances = 0.5 + 0.5 * np.tanh(fields[0] / 2)
        rows, columns = np.nonzero(chances > _LEAST_CELL)
        best = np.argsort(-chances[rows, columns])[:_MOST_CELLS]
        rows, columns = rows[best], columns[best]
        cells = fields[:, rows, columns].T
        ways = np.where(cells[:, 1:2] > 0, cells[:, 2:10], cells[:, 10:]).reshape(-1, 4, 2)
        places = (np.column_stack([columns, rows]) + 0.5) * inputs.FINDER_STRIDE - 0.5 - _BORDER
        return _agreed(ways * card_inputs.OUTLINER_UNIT + places[:, None], chances[rows, columns])


def _agreed(votes: Array, weights: Array) -> list[tuple[float, Array]]:
    """Averages each of the likeliest votes with those like it."""
    found = []
    for _ in range(2 * _MOST_OUTLINES):
        if not len(votes):
            break
        distances, in_order = gaps(votes[0], votes)
        agree = distances < _SAME_CARD
        agree[0] = True
        outline = np.average(in_order[agree], axis=0, weights=weights[agree] ** 3).astype(
            np.float32
        )
        support = weights[agree].sum() * inputs.FINDER_STRIDE**2 / (cv2.contourArea(outline) + 100)
        if support > _LEAST_SUPPORT:
            found.append((float(support), outline))
        votes, weights = votes[~agree], weights[~agree]
    return found[:_MOST_OUTLINES]


@dataclass(frozen=True, eq=False)
class Fit:
    """A card's place. `shown` is a small picture of the card, 1 where nothing covers it."""

    outline: Array
    presence: float
    shown: Array
    support: float = 0.0  # from the outliner

    @cached_property
    def share_shown(self) -> float:
        return float(self.shown.mean())

    @property
    def is_plainly_a_card(self) -> bool:
        return self.presence > 0.5 and self.support > 0.35 and self.share_shown > 0.4

    @cached_property
    def _to_shown(self) -> Array:
        return mapping(self.outline, box(*self.shown.shape))

    def shows_at(self, points: Array) -> Array:
        """How surely each of these points of the picture is on the part of the card that shows."""
        places = mapped(points, self._to_shown)[None]
        return cv2.remap(self.shown, places, None, cv2.INTER_NEAREST)[0]

    def moved_to(self, outline: Array) -> "Fit":
        """With another outline, and the same part of the picture showing."""
        matrix = mapping(mapped(outline, self._to_shown), box(*self.shown.shape))
        return replace(
            self, outline=outline, shown=cv2.warpPerspective(self.shown, matrix, self.shown.shape)
        )

    @cached_property
    def points(self) -> Array:
        """Where each pixel of `shown` is in the picture."""
        places = np.indices(self.shown.shape)[::-1].reshape(2, -1).T
        return mapped(places, np.linalg.inv(self._to_shown))

    def shown_points(self) -> Array:
        return self.points[self.shown.ravel() >= min(0.7, self.shown.max())]


class Fitter:
    def __init__(self) -> None:
        self._network = Network("fitter")

    def fit(self, image: Array, outline: Array) -> Fit:
        """The card that is at about this outline."""
        crop = card_inputs.cut_for_fitter(image, outline)
        output = self._network.run(inputs.reader_input(crop[None]))[0]
        in_crop = FIT_BOX + (output[1:9].reshape(4, 2) * card_inputs.FIT_UNIT).clip(-12, 12)
        logits = output[9:].reshape(4, 4, 8, 8).transpose(2, 0, 3, 1).reshape(32, 32)
        side = (FIT_SIDE - 2 * FIT_MARGIN) // 2
        straighten = mapping((in_crop - 0.5) / 2, box(side, side))
        shown = cv2.warpPerspective(0.5 + 0.5 * np.tanh(logits / 2), straighten, (side, side))
        fitted = mapped(in_crop, mapping(FIT_BOX, outline))
        return Fit(fitted, 0.5 + 0.5 * math.tanh(output[0] / 2), shown)
