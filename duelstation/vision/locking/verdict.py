"""Whether what has been read of a hand's cards settles the result that the game needs."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from duelstation.cards import JOKER, Card, Wanted
from duelstation.poker import Hand, best_five, evaluate, evaluate_many
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import CHOICES

_CERTAIN = 0.985
_CARD_SURE = 0.99  # as frames that each give 0.95 add up to, though they may share a fault
_ALREADY_SHOWN = 0.1
_MOST_HANDS = 4096
_SPENT_CARDS = 4  # so many cards of the last hand cannot turn up in the next by chance


class Locked(NamedTuple):
    """Cards left to right. Those at the `unsure` places cannot change the result."""

    cards: tuple[Card, ...]
    unsure: frozenset[int] = frozenset()


def is_spent(cards: Sequence[Card], last_hand: Sequence[Card]) -> bool:
    """Whether these are the last hand over again, or what is left of it."""
    shared = (Counter(cards) & Counter(last_hand)).total()
    return shared >= _SPENT_CARDS or 0 < shared == len(cards) == len(last_hand)


def verdict(readings: list[Array], wanted: Wanted) -> Locked | None:
    """The hand, if it is settled. `readings` has each card's chance of being each there is."""
    prior = np.ones(CHOICES)
    for card, times in Counter(wanted.already_shown).items():
        if times >= wanted.decks and not card.is_joker:
            prior[card] = _ALREADY_SHOWN
    hands, weights = _likely_hands([reading * prior / (reading @ prior) for reading in readings])
    left_out = 1 - weights.sum()
    weights *= _are_legal(hands, wanted)
    best = hands[weights.argmax()]
    results = np.arange(len(hands)) if wanted.exact else _results(hands, wanted.by_rank)
    agrees = results == results[weights.argmax()]
    if len(best) == len(wanted.last_hand) == 1:
        # A doubtful suit must not let one card pass for both cuts.
        agrees &= hands[:, 0] != wanted.last_hand[0]
    if weights[agrees].sum() < max(0.3, _CERTAIN * (weights.sum() + left_out)):
        return None
    cards = tuple(map(Card, best.tolist()))
    if is_spent(cards, wanted.last_hand):
        return None
    sureness = weights @ (hands == best) / weights.sum()
    return Locked(cards, frozenset(np.flatnonzero(sureness < _CARD_SURE).tolist()))


def _likely_hands(chances: list[Array]) -> tuple[Array, Array]:
    """The likeliest ways to name all the cards, and the chance of each."""
    hands = np.zeros((1, 0), np.uint8)
    weights = np.ones(1)
    for card_chances in chances:
        names = np.flatnonzero(card_chances > 2e-4).astype(np.uint8)
        weights = np.outer(weights, card_chances[names]).ravel()
        hands = np.column_stack([np.repeat(hands, len(names), axis=0), np.tile(names, len(hands))])
        keep = np.argsort(-weights)[: _MOST_HANDS if len(chances) <= 7 else 64]
        hands, weights = hands[keep], weights[keep]
    return hands, weights


def _are_legal(hands: Array, wanted: Wanted) -> Array:
    copies = (hands[:, :, None] == hands[:, None, :]).sum(axis=2)
    return (copies <= np.where(hands == int(JOKER), wanted.jokers, wanted.decks)).all(axis=1)


def _results(hands: Array, by_rank: bool) -> Array:
    """A number for each hand that differs only where the game's result would."""
    if hands.shape[1] > 7:
        return np.array([evaluate(best_five(hand)) for hand in hands.tolist()])
    kinds = evaluate_many(hands).astype(int)
    top_ranks = np.where(kinds == Hand.HIGH_CARD, hands.max(axis=1) >> 2, 0)
    return kinds * 16 + top_ranks if by_rank else kinds
