"""The reader's inner stages, so that training and tests can run one at a time."""

from duelstation.vision import _candidates as candidates
from duelstation.vision._geometry import gaps_in_fans
from duelstation.vision._grouping import group_corners
from duelstation.vision._networks import WEIGHTS, IndexFinder, IndexReader
from duelstation.vision._reading import CHOICES, Corner

__all__ = [
    "CHOICES", "WEIGHTS", "Corner", "IndexFinder", "IndexReader", "candidates", "gaps_in_fans",
    "group_corners",
]  # fmt: skip
