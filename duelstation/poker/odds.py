"""Exact counts of the hands that one deck can deal."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from duelstation.poker import tables
from duelstation.poker.evaluator import evaluate_many
from duelstation.poker.hand import Hand
from duelstation.poker.tables import Array


def count_hands(cards: int, jokers: int = 0) -> dict[Hand, int]:
    """How many draws of so many cards, from 52 and up to two jokers, make each hand."""
    tally = _tally(cards, jokers)
    return {hand: int(tally[hand].sum()) for hand in Hand}


def count_high_cards(cards: int, jokers: int = 0) -> dict[int, int]:
    """The High Card draws among them, by the rank of their top card."""
    return dict(enumerate(_tally(cards, jokers)[Hand.HIGH_CARD].tolist()))


def _rank_sets(size: int, suits: int) -> tuple[Array, Array]:
    """Each multiset of ranks, and the ways to draw it from so many suits."""
    sets = list(combinations_with_replacement(range(13), size))
    ranks = np.array(sets, np.int64).reshape(len(sets), size)
    choices = np.array([comb(suits, held) for held in range(8)])
    ways = np.prod([choices[(ranks == rank).sum(axis=1)] for rank in range(13)], axis=0)
    return ranks[ways > 0], ways[ways > 0]


@cache
def _tally(cards: int, jokers: int) -> Array:
    """Draws by [hand, top rank]: counted by ranks alone, then corrected for the flushes."""
    if not (1 <= cards <= tables.MAX_CARDS and 0 <= jokers <= 2):
        raise ValueError("Odds are for 1 to 7 cards from a deck with up to two jokers.")
    tally = np.zeros((len(Hand), 13), np.int64)

    def add(codes: Array, ways: Array, with_suits: bool) -> None:
        if with_suits:
            hands = evaluate_many(codes)
        else:
            hands = tables.rank_table().look_up(tables.KEY_ARRAY[codes].sum(axis=1))
            hands[hands == Hand.FIVE_OF_A_KIND] = Hand.FOUR_OF_A_KIND
        np.add.at(tally, (hands, np.minimum(codes.max(axis=1) >> 2, 12)), ways)

    for wild in range(min(jokers, cards) + 1):
        natural = cards - wild
        wild_ways = comb(jokers, wild)
        ranks, ways = _rank_sets(natural, 4)
        add(np.column_stack([ranks * 4, np.full((len(ranks), wild), 52)]), ways * wild_ways, False)
        for suited in range(5 - wild, natural + 1):
            clubs = np.array(list(combinations(range(13), suited))) * 4
            others, ways = _rank_sets(natural - suited, 3)
            flush = np.repeat(clubs, len(others), axis=0)
            rest = np.tile(others * 4 + 1 + np.arange(natural - suited), (len(clubs), 1))
            codes = np.column_stack([flush, rest, np.full((len(flush), wild), 52)])
            ways = np.tile(ways, len(clubs)) * 4 * wild_ways
            add(codes, -ways, False)
            add(codes, ways, True)
    return tally
