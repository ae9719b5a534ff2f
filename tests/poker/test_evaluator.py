import csv
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from duelstation.cards import Card, format_cards, parse_cards
from duelstation.errors import CardError
from duelstation.poker import Hand, best_five, evaluate, evaluate_many
from duelstation.poker.odds import count_hands, count_high_cards
from tests.outside_data import VARIABLE, outside_data

PUBLISHED = {
    5: [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 0, 4],
    7: [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 0, 4324],
}


def all_hands(size, cards=52):
    hands = np.arange(cards, dtype=np.uint8)[:, None]
    for _ in range(size - 1):
        rows, added = np.nonzero(hands[:, -1:] < np.arange(cards, dtype=np.uint8))
        hands = np.column_stack([hands[rows], added.astype(np.uint8)])
    return hands


def plain_hand(cards):
    """Up to five natural cards, straight from the definitions."""
    ranks = sorted(card // 4 for card in cards)
    groups = [*sorted(Counter(ranks).values(), reverse=True), 0]
    flush = len(cards) == 5 and len({card % 4 for card in cards}) == 1
    straight = len(set(ranks)) == 5 and (ranks[4] - ranks[0] == 4 or ranks == [0, 1, 2, 3, 12])
    made = {
        Hand.ROYAL_FLUSH: straight and flush and ranks[0] == 8,
        Hand.FIVE_OF_A_KIND: groups[0] == 5,
        Hand.STRAIGHT_FLUSH: straight and flush,
        Hand.FOUR_OF_A_KIND: groups[0] == 4,
        Hand.FULL_HOUSE: groups[:2] == [3, 2],
        Hand.FLUSH: flush,
        Hand.STRAIGHT: straight,
        Hand.THREE_OF_A_KIND: groups[0] == 3,
        Hand.TWO_PAIRS: groups[:2] == [2, 2],
        Hand.PAIR: groups[0] == 2,
        Hand.HIGH_CARD: True,
    }
    return next(hand for hand, is_made in made.items() if is_made)


def brute_force(cards):
    natural = [card for card in cards if card < 52]
    spare = [card for card in range(52) if card not in natural]
    return max(
        plain_hand(five)
        for chosen in combinations(spare, len(cards) - len(natural))
        for five in combinations([*natural, *chosen], min(5, len(cards)))
    )


def test_every_five_card_hand_against_the_published_counts():
    hands = all_hands(5)
    kinds = evaluate_many(hands)
    assert np.bincount(kinds).tolist() == PUBLISHED[5]
    assert [evaluate(hand) for hand in hands[::11].tolist()] == kinds[::11].tolist()


def count_seven_card_hands(cards):
    counts = np.zeros(len(Hand), int)
    tails = all_hands(5, cards)
    for first, second in combinations(range(cards - 5), 2):
        rest = tails[np.searchsorted(tails[:, 0], second + 1) :]
        head = np.tile(np.uint8([first, second]), (len(rest), 1))
        counts += np.bincount(evaluate_many(np.hstack([head, rest])), minlength=len(Hand))
    return counts.tolist()


@pytest.mark.slow
def test_every_seven_card_hand_against_the_published_counts():
    assert count_seven_card_hands(52) == PUBLISHED[7]


@pytest.mark.slow
def test_seven_card_odds_with_jokers_against_every_hand():
    assert count_seven_card_hands(54) == list(count_hands(7, 2).values())


def test_the_uci_poker_hands():
    if not (hands := outside_data("poker/uci-poker-hand.csv")):
        pytest.skip(f"the UCI poker hands are not in a folder that {VARIABLE} names")
    with hands.open() as file:
        rows = np.array(list(csv.reader(file)), int)
    assert len(rows) == 25_010
    hands = (rows[:, 1:10:2] - 2) % 13 * 4 + rows[:, 0:10:2] - 1
    truth = np.where(rows[:, 10] == 9, Hand.ROYAL_FLUSH, rows[:, 10]).tolist()
    assert evaluate_many(hands).tolist() == truth
    assert [evaluate(hand) for hand in hands.tolist()] == truth


@pytest.mark.parametrize("size", range(1, 8))
@pytest.mark.parametrize("jokers", range(4))
def test_jokers_twins_and_short_hands_against_brute_force(size, jokers):
    chance = random.Random(size * 10 + jokers)
    jokers = min(jokers, size)
    hands = []
    for _ in range([400, 60, 12, 2][jokers] // (1 + (size > 5) * jokers) or 1):
        # Few ranks and suits, so that twins and the rare hands are common.
        low = chance.randrange(13)
        ranks = chance.choice([1, 2, 3, 6, 13])
        suits = chance.randint(1, 4)
        cards = [
            (low + chance.randrange(ranks)) % 13 * 4 + chance.randrange(suits)
            for _ in range(size - jokers)
        ]
        hands.append(chance.sample(cards + chance.choices([52, 53, 54], k=jokers), size))
    truth = [brute_force(hand) for hand in hands]
    assert [evaluate(hand) for hand in hands] == truth
    assert evaluate_many(hands).tolist() == truth


@pytest.mark.parametrize(
    ("cards", "hand"),
    [
        ("As 2s 3s 4s 5s", "straight_flush"),
        ("Qs Kd Ac 2h 3s", "high_card"),
        ("5h 6h 7h 8h", "high_card"),
        ("Kh Kh 9h 6h 2h", "flush"),
        ("Kh Kh Kh 2h 2h", "full_house"),
        ("As Ah Ad Ac Jk", "four_of_a_kind"),
        ("As As Ad Ac Jk", "five_of_a_kind"),
        ("Jk Jk Jk Jk 2c", "straight_flush"),
        ("Jk Jk Jk Jk Jk", "royal_flush"),
    ],
)
def test_the_rulings_on_odd_hands(cards, hand):
    assert evaluate(parse_cards(cards)).word == hand


def test_best_five_of_ten():
    cards = parse_cards("2h 9c 5h Kd 7h 9d Jh Ks 3h 4c")
    assert format_cards(best_five(cards)) == "Jh 7h 5h 3h 2h"


@pytest.mark.parametrize("hands", [[[55]], [[-1]], [[0] * 8], [1, 2], [[0.5]]])
def test_bad_arrays_are_refused(hands):
    with pytest.raises(CardError):
        evaluate_many(hands)


@pytest.mark.parametrize("size", [0, 8])
def test_a_hand_has_one_to_seven_cards(size):
    with pytest.raises(CardError, match="1 to 7"):
        evaluate([Card(0)] * size)


@pytest.mark.parametrize("size", [5, 7])
def test_the_odds_equal_the_published_counts(size):
    assert list(count_hands(size).values()) == PUBLISHED[size]
    assert sum(count_high_cards(size).values()) == PUBLISHED[size][0]


def test_five_card_odds_with_jokers_against_every_hand():
    assert np.bincount(evaluate_many(all_hands(5, 54))).tolist() == list(count_hands(5, 2).values())
