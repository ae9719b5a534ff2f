"""Runs the finder and the reader in cv2.dnn and decodes what they say."""

import math
from pathlib import Path

import cv2
import numpy as np

from duelstation.errors import DuelstationError
from duelstation.vision import inputs
from duelstation.vision.inputs import Array, Pose
from duelstation.vision.reading import Corner

WEIGHTS = Path(__file__).parent / "weights"
# cv2.dnn rebuilds a network whenever its input changes shape, so crops go in fixed batches.
_BATCH = 2
_GLYPH_TO_RANK = np.eye(13, dtype=np.float32)[list(inputs.RANK_OF_GLYPH)]


def _load(name: str) -> "cv2.dnn.Net":
    path = WEIGHTS / f"{name}.onnx"
    try:
        # From memory, because OpenCV cannot open every path that Python can.
        return cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
    except (OSError, cv2.error):
        raise DuelstationError(f"The card model {path} is missing or damaged; reinstall.") from None


class IndexFinder:
    """Finds indices 8 to 42 pixels high. Keep one for each size of picture, for speed."""

    def __init__(self) -> None:
        self._network = _load("finder")

    def find(self, grey: Array, least: float) -> list[tuple[float, Pose]]:
        """Every peak with a chance of at least `least`."""
        height, width = grey.shape
        shape = 1, 1, 16 * math.ceil(height / 16), 16 * math.ceil(width / 16)
        padded = np.zeros(shape, np.float32)
        padded[0, 0, :height, :width] = inputs.finder_input(grey)
        self._network.setInput(padded)
        output = self._network.forward()[0]
        rows, columns = output.shape[1:]
        fields = output.reshape(inputs.FINDER_FIELDS, 2, 2, rows, columns)
        logits = fields[0].transpose(2, 0, 3, 1).reshape(rows * 2, columns * 2)
        peaks = (logits >= cv2.dilate(logits, None)) & (logits > math.log(least / (1 - least)))
        found = []
        for row, column in np.argwhere(peaks).tolist():
            cell = fields[:, row % 2, column % 2, row // 2, column // 2]
            logit, dx, dy, cos, sin, size = cell.tolist()
            x = (column + 0.5 + dx) * inputs.FINDER_STRIDE - 0.5
            y = (row + 0.5 + dy) * inputs.FINDER_STRIDE - 0.5
            high = inputs.FINDER_UNIT_HEIGHT * math.exp(min(2.0, max(-2.0, size)))
            found.append((1 / (1 + math.exp(-logit)), Pose(x, y, math.atan2(sin, cos), high)))
        return found


class IndexReader:
    """Reads the rank and suit of each index that it is pointed at."""

    def __init__(self) -> None:
        self._network = _load("reader")

    def read(self, image: Array, poses: list[Pose]) -> list[Corner]:
        """What is printed at each pose, with the pose corrected."""
        if not poses:
            return []
        crops = [inputs.cut_index(image, pose) for pose in poses]
        batch = inputs.reader_input(np.stack(crops + crops[-1:] * (-len(crops) % _BATCH)))
        outputs = []
        for start in range(0, len(batch), _BATCH):
            self._network.setInput(batch[start : start + _BATCH])
            outputs.append(self._network.forward().astype(np.float64))
        return _corners(poses, np.concatenate(outputs)[: len(poses)])


def _softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def _corners(poses: list[Pose], outputs: Array) -> list[Corner]:
    glyphs = _softmax(outputs[:, inputs.GLYPH_SCORES])
    suits = _softmax(outputs[:, inputs.SUIT_SCORES])
    ranks = glyphs[:, : inputs.JOKER_GLYPH] @ _GLYPH_TO_RANK
    cards = (ranks[:, :, None] * suits[:, None, :]).reshape(len(poses), -1)
    chances = np.column_stack([cards, glyphs[:, inputs.JOKER_GLYPH]]) + 1e-12
    chances /= chances.sum(axis=1, keepdims=True)
    corrections = np.clip(outputs[:, inputs.CORRECTION] * inputs.CORRECTION_UNIT, -0.4, 0.4)
    corners = []
    for row, pose in enumerate(poses):
        absence = float(glyphs[row, inputs.NO_GLYPH])
        if absence < 0.99:  # the reader was never taught to correct the pose of what it refuses
            pose = pose.moved(*corrections[row].tolist())
        on_right = 0.5 + 0.5 * math.tanh(outputs[row, inputs.RIGHT_CORNER_SCORE] / 2)
        smear = float(outputs[row, inputs.SMEAR]) * inputs.CORRECTION_UNIT
        corners.append(Corner(pose, 1 - absence, chances[row], on_right, smear))
    return corners
