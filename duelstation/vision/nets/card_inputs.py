"""What the two networks for whole cards see and say. Training uses the same code."""

import cv2
import numpy as np

from duelstation.vision.frames.picture import scaled, to_grey
from duelstation.vision.nets.inputs import finder_input
from duelstation.vision.seen.outlines import box, mapping
from duelstation.vision.seen.pose import Array

BEYOND = (110, 110, 110)  # what they are shown outside the picture

# The outliner answers once per 4x4 pixels with: the chance of a card, whether that stands square
# or on its corner, and the way to its corners in each of those cases. One list of corners would
# have to jump to another order at some angle, which a network cannot do.
OUTLINER_FIELDS = 18
OUTLINER_UNIT = 32.0  # pixels
SHORTEST_CARD, LONGEST_CARD = 22.0, 88.0  # pixels

# The fitter is shown an outline as a square with a margin. It says whether a card is there, where
# its corners really are, and which pixels show it and not something in front.
FIT_SIDE = 64
FIT_MARGIN = 10
FIT_UNIT = 4.0  # pixels of its crop
FIT_MASK_SIDE = 32


FIT_BOX = box(FIT_SIDE, FIT_SIDE, FIT_MARGIN)


def outliner_input(image: Array) -> Array:
    """Local contrast, and each block's colour against its surroundings."""
    contrast = finder_input(to_grey(image))
    rows, columns = contrast.shape[1:]
    blocks = scaled(image[: 4 * rows, : 4 * columns], 1 / 4)
    colour = np.log(blocks + np.float32(10))
    colour = 2 * (colour - cv2.blur(colour, (11, 11)))
    return np.concatenate([contrast, colour.transpose(2, 0, 1)])


def cut_for_fitter(image: Array, outline: Array) -> Array:
    """Cut at twice the size and then shrunk, to avoid aliasing."""
    side = 2 * FIT_SIDE
    matrix = mapping(outline, box(side, side, 2 * FIT_MARGIN))
    crop = cv2.warpPerspective(image, matrix, (side, side), borderValue=BEYOND)
    return cv2.resize(crop, (FIT_SIDE, FIT_SIDE), interpolation=cv2.INTER_AREA)
