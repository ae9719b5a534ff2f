"""Runs the finder and the readers of indices, and decodes what they say."""

import math

import cv2
import numpy as np

from duelstation.vision.nets import inputs
from duelstation.vision.nets.load import Network
from duelstation.vision.seen.pose import Array, Pose
from duelstation.vision.seen.reading import FRENCH_INDICES, UNO_INDICES, Corner

# For each glyph, a 1 at its rank. The joker's rank is 13, as is an Uno wild's.
_RANKS = np.eye(14)[[*inputs.RANK_OF_GLYPH, 13]]


class IndexFinder:
    """Finds indices 8 to 42 pixels high. Keep one for each size of picture, for speed."""

    def __init__(self, is_careful: bool) -> None:
        self._network = Network("careful_finder" if is_careful else "quick_finder")
        self._is_careful = is_careful

    def find(self, grey: Array, least: float) -> list[tuple[float, Pose]]:
        """Every peak with a chance of at least `least`."""
        if min(grey.shape) < inputs.FINDER_STRIDE:
            return []
        fields = self._network.search(inputs.finder_input(grey), by_pixels=self._is_careful)
        logits = np.ascontiguousarray(fields[0])
        peaks = (logits >= cv2.dilate(logits, None)) & (logits > math.log(least / (1 - least)))
        found = []
        for row, column in np.argwhere(peaks).tolist():
            logit, dx, dy, cos, sin, size = fields[:, row, column].tolist()
            x = (column + 0.5 + dx) * inputs.FINDER_STRIDE - 0.5
            y = (row + 0.5 + dy) * inputs.FINDER_STRIDE - 0.5
            high = inputs.FINDER_UNIT_HEIGHT * math.exp(min(2.0, max(-2.0, size)))
            found.append((1 / (1 + math.exp(-logit)), Pose(x, y, math.atan2(sin, cos), high)))
        return found


class IndexReader:
    """Reads the rank and suit of each index that it is pointed at, `batch` at a time."""

    def __init__(self, name: str, batch: int) -> None:
        self._network = Network(name)
        self._batch = batch

    def read(self, image: Array, poses: list[Pose]) -> list[Corner]:
        """What is printed at each pose, with the pose corrected."""
        if not poses:
            return []
        crops = [inputs.cut_index(image, pose) for pose in poses]
        stack = inputs.reader_input(np.stack(crops + crops[-1:] * (-len(crops) % self._batch)))
        starts = range(0, len(stack), self._batch)
        outputs = [self._network.run(stack[at : at + self._batch]).astype(float) for at in starts]
        return _corners(poses, np.concatenate(outputs)[: len(poses)])


def _softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def _corners(poses: list[Pose], outputs: Array) -> list[Corner]:
    glyphs = _softmax(outputs[:, inputs.GLYPH_SCORES])
    french = glyphs[:, : inputs.NO_GLYPH] @ _RANKS
    uno = glyphs[:, inputs.FIRST_UNO_GLYPH :]
    are_uno = uno.sum(axis=1) > french.sum(axis=1)
    ranks = np.where(are_uno[:, None], uno, french)
    presences = ranks.sum(axis=1).tolist()
    suits = _softmax(outputs[:, inputs.SUIT_SCORES])
    cards = (ranks[:, :13, None] * suits[:, None, :]).reshape(len(poses), -1)
    chances = np.column_stack([cards, ranks[:, 13]]) + 1e-12
    chances /= chances.sum(axis=1, keepdims=True)
    corrections = (outputs[:, inputs.CORRECTION] * inputs.CORRECTION_UNIT).clip(-0.4, 0.4).tolist()
    corners = []
    for row, (pose, presence) in enumerate(zip(poses, presences, strict=True)):
        if presence > 0.01:  # the reader was never taught to correct the pose of what it refuses
            pose = pose.moved(*corrections[row])
        on_right = 0.5 + 0.5 * math.tanh(outputs[row, inputs.RIGHT_CORNER_SCORE] / 2)
        smear = float(outputs[row, inputs.SMEAR]) * inputs.CORRECTION_UNIT
        kind = UNO_INDICES if are_uno[row] else FRENCH_INDICES
        corners.append(Corner(pose, presence, chances[row], on_right, smear, kind))
    return corners
