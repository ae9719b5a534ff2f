"""How far to believe a comparison with the taught cards.

The weights in `is_of_pack` began as a logistic fit to invented packs, strangers and clutter. They
were then steepened by judgement, as the others were set, so its chances are not calibrated.
"""

import math

import numpy as np

from duelstation.vision.faces.album import Guess
from duelstation.vision.seen.pose import Array

_NUISANCE = 0.04  # two pictures of one card differ by about this much
_LEAST_SHOWN = 0.36
_NEARLY_PERFECT = 0.88  # likeness


def lead(best: Guess, rival: Guess) -> float:
    """Where the two taught cards differ: 1 if the seen card is as the best, and 0 if as neither."""
    return (best.likeness - rival.likeness) / (1 - rival.overlap + _NUISANCE)


def chances(guesses: list[Guess], shown: float) -> Array:
    """Each guess's chance, if the card is one of them."""
    weight = 2 + 11 * shown  # where a covered card ends is in doubt too
    odds = np.exp([-weight * lead(guesses[0], guess) for guess in guesses])
    return odds / odds.sum()


def is_of_pack(guesses: list[Guess], shown: float) -> float:
    """The chance that the card is a taught one at all. A stranger is as unlike one as another."""
    best, *rivals = guesses
    least_lead = min((lead(best, rival) for rival in rivals), default=best.likeness - 0.4)
    score = 13 * best.likeness + 12 * least_lead + 1.8 * math.log(best.detail) - 24.3
    # A card that is plainly one of two, which differ only where it is covered, has no lead.
    score += 40 * max(0, best.likeness - _NEARLY_PERFECT)
    score -= 100 * max(0, _LEAST_SHOWN - shown)
    return 1 / (1 + math.exp(-score))
