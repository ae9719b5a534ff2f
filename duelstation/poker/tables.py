"""The evaluator's look-up tables, built on first use.

A hand's key is the sum of its cards' keys. It holds a three-bit count for each rank (2 to 8 in
the low half; 9 to ace, then jokers, in the high half) below a four-bit count for each suit.
A joker adds to every suit.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from duelstation.poker.hand import Hand

Array = NDArray[Any]

MAX_CARDS = 7
HALF_BITS = 21
HALF_MASK = (1 << HALF_BITS) - 1
RANKS_MASK = (1 << 2 * HALF_BITS) - 1
JOKERS_SHIFT = 39
# Counting each suit from 3 makes its top bit come on at five cards.
FLUSH_START = 0x3333 << 2 * HALF_BITS
FLUSH_BITS = 0x8888 << 2 * HALF_BITS

KEYS = [(1 << 3 * (code >> 2)) + (1 << 2 * HALF_BITS + 4 * (code & 3)) for code in range(52)]
KEYS += [(1 << JOKERS_SHIFT) + (0x1111 << 2 * HALF_BITS)] * 3
KEY_ARRAY = np.array(KEYS, np.int64)
# Thirteen rank bits in a 16-bit lane for each suit.
SUIT_BITS = [1 << 16 * (code & 3) + (code >> 2) for code in range(52)] + [0] * 3

_ROYAL = 0b11111 << 8
_STRAIGHTS = [0b11111 << low for low in range(9)] + [1 << 12 | 0b1111]


class RankTable(NamedTuple):
    """The best hand, suits aside, is `hands[starts[low half] + places[high half]]`.

    FIVE_OF_A_KIND is provisional when it needs a joker, since a joker cannot copy a held card.
    """

    starts: Array
    places: Array
    hands: Array

    def look_up(self, keys: Any) -> Any:
        low = keys & HALF_MASK
        high = keys >> HALF_BITS & HALF_MASK
        return self.hands[self.starts[low] + self.places[high]]


@cache
def _gaps() -> tuple[Array, Array]:
    """For each set of ranks, how many it lacks for a straight, and for ten to ace."""
    masks = np.arange(1 << 13)
    sizes = sum((masks >> bit & 1 for bit in range(13)), np.zeros_like(masks)).astype(np.int8)
    return np.min([sizes[run & ~masks] for run in _STRAIGHTS], axis=0), sizes[_ROYAL & ~masks]


@cache
def suited_table() -> Array:
    """What five or more cards of a suit make, by [jokers, set of ranks]."""
    straight, royal = _gaps()
    jokers = np.arange(MAX_CARDS + 1)[:, None]
    kinds = [Hand.ROYAL_FLUSH, Hand.STRAIGHT_FLUSH]
    return np.select([royal <= jokers, straight <= jokers], kinds, Hand.FLUSH).astype(np.uint8)


def _half_hands() -> Array:
    """Every way to hold up to seven cards of seven ranks, fewest cards first."""
    counts = np.zeros((1, 0), np.int8)
    for _ in range(7):
        rows, added = np.nonzero(counts.sum(axis=1)[:, None] + np.arange(8) <= MAX_CARDS)
        counts = np.column_stack([counts[rows], added.astype(np.int8)])
    return counts[np.argsort(counts.sum(axis=1), kind="stable")]


@cache
def rank_table() -> RankTable:
    halves = _half_hands()
    sizes = halves.sum(axis=1)
    partners = np.searchsorted(sizes, MAX_CARDS - sizes, side="right")
    first = np.cumsum(partners) - partners
    low = np.repeat(np.arange(len(halves)), partners)
    high = np.arange(len(low)) - first[low]

    def describe(counts: Array, rows: Array) -> tuple[Array, Array, Array]:
        ordered = np.sort(counts, axis=1)
        held = (counts > 0) @ (1 << np.arange(counts.shape[1]))
        return ordered[rows, -1], ordered[rows, -2], held[rows]

    low_most, low_next, low_held = describe(halves, low)
    high_most, high_next, high_held = describe(halves[:, :6], high)
    jokers = halves[high, 6]
    most = np.maximum(low_most, high_most) + jokers
    second = np.maximum(np.minimum(low_most, high_most), np.maximum(low_next, high_next))
    tests = {
        Hand.FIVE_OF_A_KIND: most >= 5,
        Hand.FOUR_OF_A_KIND: most == 4,
        Hand.FULL_HOUSE: (most == 3) & (second >= 2),
        Hand.STRAIGHT: _gaps()[0][low_held | high_held << 7] <= jokers,
        Hand.THREE_OF_A_KIND: most == 3,
        Hand.TWO_PAIRS: second == 2,
        Hand.PAIR: most == 2,
    }
    hands = np.select(list(tests.values()), list(tests), Hand.HIGH_CARD).astype(np.uint8)

    # Few entries of these two are ever written, so few of their pages take up memory.
    starts, places = np.zeros((2, HALF_MASK + 1), np.int32)
    keys = halves @ (8 ** np.arange(7))
    starts[keys] = first
    places[keys] = np.arange(len(halves))
    return RankTable(starts, places, hands)


@cache
def pair_keys() -> Array:
    """The summed keys of two cards, by their two bytes read as one 16-bit number."""
    keys = np.zeros(256, np.int64)
    keys[: len(KEYS)] = KEYS
    return (keys[: len(KEYS), None] + keys).ravel()
