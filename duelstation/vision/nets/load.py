"""Loads a network into cv2.dnn."""

from pathlib import Path

import cv2
import numpy as np

from duelstation.errors import DuelstationError
from duelstation.vision.nets.inputs import as_pixels
from duelstation.vision.seen.pose import Array

WEIGHTS = Path(__file__).parent.parent / "weights"
NAMES = "quick_finder", "careful_finder", "quick_reader", "careful_reader", "outliner", "fitter"


def load_every_network() -> None:
    """Raises if any is missing or damaged. Some are otherwise loaded only when first needed."""
    for name in NAMES:
        Network(name)


class Network:
    """cv2.dnn rebuilds it whenever its input changes shape, so keep one for each shape."""

    def __init__(self, name: str) -> None:
        path = WEIGHTS / f"{name}.onnx"
        try:
            # From memory, because OpenCV cannot open every path that Python can.
            self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
        except (OSError, cv2.error):
            message = f"The card model {path} is missing or damaged; reinstall."
            raise DuelstationError(message) from None

    def run(self, batch: Array) -> Array:
        self._net.setInput(batch)
        return self._net.forward()

    def search(self, blocks: Array, by_pixels: bool = False) -> Array:
        """Runs on a whole picture, given as channels of 4x4 blocks. Answers for each block."""
        channels, rows, columns = blocks.shape
        padded = np.zeros((1, channels, rows + -rows % 4, columns + -columns % 4), np.float32)
        padded[0, :, :rows, :columns] = blocks
        output = self.run(as_pixels(padded) if by_pixels else padded)[0]
        # The network answers for four blocks at a time.
        fields = output.reshape(-1, 2, 2, *output.shape[1:]).transpose(0, 3, 1, 4, 2)
        return fields.reshape(-1, *padded.shape[2:])[:, :rows, :columns]
