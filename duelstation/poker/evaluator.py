"""Names the best poker hand in some cards: one hand at a time, or arrays of them."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from duelstation.cards import Card
from duelstation.errors import CardError
from duelstation.poker import tables
from duelstation.poker.hand import Hand
from duelstation.poker.tables import FLUSH_BITS, FLUSH_START, KEYS, RANKS_MASK, Array

_FIRST_KEYS = [key + FLUSH_START for key in KEYS]
_PLAIN = RANKS_MASK | FLUSH_BITS
_SUIT_BIT_ARRAY = np.array(tables.SUIT_BITS, np.int64)
_BLOCK = 8192  # hands at a time, so that the working arrays stay in the processor's cache
_known: dict[int, Hand] = {}  # hands that suits cannot change, filled in as they are met


def evaluate(cards: Sequence[int]) -> Hand:
    """The best hand in one to seven cards. A joker is any card that is not already there."""
    count = len(cards)
    if count == 5:
        a, b, c, d, e = cards
        key = _FIRST_KEYS[a] + KEYS[b] + KEYS[c] + KEYS[d] + KEYS[e]
    elif count == 7:
        a, b, c, d, e, f, g = cards
        key = _FIRST_KEYS[a] + KEYS[b] + KEYS[c] + KEYS[d] + KEYS[e] + KEYS[f] + KEYS[g]
    else:
        _check_count(count)
        key = FLUSH_START + sum([KEYS[card] for card in cards])
    try:
        return _known[key & _PLAIN]
    except KeyError:
        return _look_up(cards, key)


def _check_count(count: int) -> None:
    if not 1 <= count <= tables.MAX_CARDS:
        raise CardError(f"A hand has 1 to {tables.MAX_CARDS} cards, not {count}.")


def _look_up(cards: Sequence[int], key: int) -> Hand:
    hand = int(tables.rank_table().look_up(key))
    if hand == Hand.FIVE_OF_A_KIND:
        hand = _five_or_four(cards)
    elif not key & FLUSH_BITS:
        _known[key & _PLAIN] = Hand(hand)
    held = 0
    for card in cards:
        held |= tables.SUIT_BITS[card]
    for suit in range(4):
        if key >> 2 * tables.HALF_BITS + 4 * suit & 8:
            jokers = key >> tables.JOKERS_SHIFT & 7
            ranks = held >> 16 * suit & 0x1FFF
            hand = max(hand, int(tables.suited_table()[jokers, ranks]))
    return Hand(hand)


def _five_or_four(cards: Sequence[int]) -> Hand:
    """Five of a kind, or four. Jokers fill only missing suits, so five needs twins."""
    jokers = sum(card >= 52 for card in cards)
    for rank in {card >> 2 for card in cards if card < 52}:
        alike = [card for card in cards if card >> 2 == rank]
        if len(alike) + min(jokers, 4 - len(set(alike))) >= 5:
            return Hand.FIVE_OF_A_KIND
    return Hand.FOUR_OF_A_KIND


def evaluate_many(hands: ArrayLike) -> NDArray[np.uint8]:
    """The Hand value of each row of card codes. Rows of `uint8` are the fastest."""
    codes = np.asarray(hands)
    if codes.ndim != 2 or codes.dtype.kind not in "iu":
        raise CardError("Hands must be a two-dimensional array of card codes, one hand a row.")
    _check_count(codes.shape[1])
    if codes.size and (codes.max() >= len(KEYS) or (codes.dtype.kind == "i" and codes.min() < 0)):
        raise CardError(f"Card codes run from 0 to {len(KEYS) - 1}.")
    codes = np.ascontiguousarray(codes, np.uint8)
    result = np.empty(len(codes), np.uint8)
    suited = np.empty(len(codes), bool)
    table = tables.rank_table()
    for start in range(0, len(codes), _BLOCK):
        block = slice(start, start + _BLOCK)
        keys = _sum_keys(codes[block])
        np.not_equal(keys & FLUSH_BITS, 0, out=suited[block])
        # The indices are known to be in range, and "wrap" is numpy's cheapest way to trust them.
        places = table.starts.take(keys & tables.HALF_MASK, mode="wrap")
        keys >>= tables.HALF_BITS
        keys &= tables.HALF_MASK
        places += table.places.take(keys, mode="wrap")
        table.hands.take(places, mode="wrap", out=result[block])
    for row in np.flatnonzero(result == Hand.FIVE_OF_A_KIND.value):
        result[row] = _five_or_four(codes[row].tolist())
    rows = np.flatnonzero(suited)
    if len(rows):
        result[rows] = np.maximum(result[rows], _best_suited(codes.take(rows, axis=0)))
    return result


def _sum_keys(codes: Array) -> Array:
    count = codes.shape[1]
    keys = np.full(len(codes), FLUSH_START, np.int64)
    for column in range(0, count - 1, 2):
        pairs = codes[:, column : column + 2].view("<u2")[:, 0]
        keys += tables.pair_keys().take(pairs, mode="wrap")
    if count % 2:
        keys += tables.KEY_ARRAY.take(codes[:, -1], mode="wrap")
    return keys


def _best_suited(codes: Array) -> Array:
    keys = _sum_keys(codes)
    held = np.zeros(len(codes), np.int64)
    for column in codes.T:
        held |= _SUIT_BIT_ARRAY.take(column)
    row = (keys >> tables.JOKERS_SHIFT & 7) << 13
    best = np.zeros(len(codes), np.uint8)
    for suit in range(4):
        made = tables.suited_table().take(row | held >> 16 * suit & 0x1FFF)
        np.maximum(best, made * (keys & 8 << 2 * tables.HALF_BITS + 4 * suit != 0), out=best)
    return best


def best_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The five cards, of any number, that make the best hand; higher cards settle ties."""
    ordered = sorted(cards, reverse=True)
    return max(combinations(ordered, min(5, len(ordered))), key=evaluate)
