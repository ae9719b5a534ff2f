"""Mixes a stream of samples, and stacks them into batches."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from models.chance import Chance

Batch = tuple[Any, ...]  # a network's input, and then its labels


def shuffled(samples: Iterator[Batch], chance: Chance, depth: int) -> Iterator[Batch]:
    """Each comes twice on average, since making one costs as much as learning from it."""
    pool = [next(samples) for _ in range(depth)]
    for sample in samples:
        yield chance.choice(pool)
        slot = chance.randrange(depth)
        yield pool[slot]
        pool[slot] = sample


def batched(samples: Iterator[Batch], size: int) -> Iterator[Batch]:
    while True:
        yield tuple(map(np.array, zip(*(next(samples) for _ in range(size)), strict=True)))
