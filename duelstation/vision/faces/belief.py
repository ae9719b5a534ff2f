"""How far to believe a comparison with the taught cards.

The weights are fitted to invented packs, strangers and clutter. Those in `is_of_pack` are then
doubled, since the lock takes only what is far surer than an even chance.
"""

import math

import numpy as np

from duelstation.vision.faces.album import Guess
from duelstation.vision.seen.pose import Array

_NUISANCE = 0.04  # two pictures of one card differ by about this much
_EVIDENCE = 5.0
_FEW_DETAILS = 60
_LEAST_SHOWN = 0.36
_NEARLY_PERFECT = 0.88  # likeness


def lead(best: Guess, rival: Guess) -> float:
    """Where the two taught cards differ: 1 if the seen card is as the best, and 0 if as neither."""
    return (best.likeness - rival.likeness) / (1 - rival.overlap + _NUISANCE)


def chances(guesses: list[Guess], shown: float) -> Array:
    """Each guess's chance, if the card is one of them.

    What even the best leaves unexplained is noise, or part of the next card, and may be all that
    puts it ahead of a rival.
    """
    likenesses = np.array([guess.likeness for guess in guesses])
    noise = 1.01 - likenesses[0]
    odds = np.exp(_EVIDENCE * shown * (likenesses - likenesses[0]) / noise)
    return odds / odds.sum()


def unguessed(best: Guess, shown: float) -> float:
    """The chance of a card that is not among the guesses. Half a pip can be bent to fit another."""
    return _FEW_DETAILS / best.detail * (1 - shown) * (1 - best.likeness)


def is_of_pack(guesses: list[Guess], shown: float) -> float:
    """The chance that the card is a taught one at all. A stranger is as unlike one as another."""
    best, *rivals = guesses
    least_lead = min((lead(best, rival) for rival in rivals), default=best.likeness - 0.4)
    score = 14.9 * best.likeness + 10.9 * least_lead + math.log(best.detail) - 20.7
    # A card that is plainly one of two, which differ only where it is covered, has no lead.
    score += 26 * max(0, best.likeness - _NEARLY_PERFECT)
    # Part of one card passes for part of another more easily than for the whole.
    score -= 7.8 * (1 - shown) * (1 - best.likeness) + 75 * max(0, _LEAST_SHOWN - shown)
    return 1 / (1 + math.exp(-score))
