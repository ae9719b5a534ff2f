"""The reader's inner stages, so that training and tests can run one at a time."""

from duelstation.vision import candidates
from duelstation.vision.geometry import gaps_in_fans
from duelstation.vision.grouping import group_corners
from duelstation.vision.networks import WEIGHTS, IndexFinder, IndexReader
from duelstation.vision.reading import CHOICES, Corner

__all__ = [
    "CHOICES", "WEIGHTS", "Corner", "IndexFinder", "IndexReader", "candidates", "gaps_in_fans",
    "group_corners",
]  # fmt: skip
