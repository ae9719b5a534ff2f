"""How a boss takes its turns, and what is told of a prepared foe."""

import random
from fractions import Fraction

import pytest

from duelstation.games.huckster import FIGHT, FightPrompt
from duelstation.games.huckster.forecast import even_boss, forecast
from duelstation.games.huckster.narration import blow_line
from duelstation.record import Action
from tests.games.helpers import DUEL, after

PARTY = "fighter A 52; fighter B 52; fighter C 52"
NINJA = f"{PARTY}; boss Z 52; hit_rates 10 50"


def throwers(fight, throws):
    names = ""
    for _ in range(throws):
        names += fight.turn
        fight = fight.apply(Action("dodge"))
    return names


@pytest.mark.parametrize(
    ("rule", "decks", "first", "order"),
    [
        ("by_decks", 1, "A", "ABCZABCZ"),
        ("by_decks", 1, "Z", "ZABCZABC"),
        ("by_decks", 2, "A", "ABZCZABZ"),
        ("by_decks", 3, "A", "AZBZCZAZ"),
        ("by_decks", 8, "B", "BZCZAZBZ"),
        ("off", 1, "A", "AZBZCZAZ"),
    ],
)
def test_the_order_of_throws(rule, decks, first, order):
    fight = after(f"rule boss {rule}; {PARTY}; boss Z 52 decks={decks}; first {first}")
    assert throwers(fight, 8) == order


@pytest.mark.parametrize("seed", range(20))
def test_a_boss_earns_its_share_of_the_party_as_it_began(seed):
    chance = random.Random(seed)
    players, decks = chance.randint(1, 8), chance.randint(1, 8)
    party = "".join(f"fighter P{n} {chance.randint(1, 40)};" for n in range(players))
    fight = after(f"rule boss by_decks; {party} boss Z 999 decks={decks}; first P0")
    earned = Fraction()
    while not fight.over:
        assert fight.thrower.is_boss == (earned >= 1)
        earned += -1 if fight.thrower.is_boss else min(1, Fraction(decks, players))
        fight = fight.apply(Action(chance.choice(["hit", "dodge"])))


def test_the_one_deck_boss_who_is_hard_to_hit_can_now_win():
    assert forecast(after(NINJA), 0.5).first_side_wins > 0.99
    assert 0.6 < forecast(after(f"rule boss by_decks; {NINJA}"), 0.5).first_side_wins < 0.8
    odds = FIGHT.odds(after(f"rule boss by_decks; {NINJA}; first A"), 0.5)
    assert odds.hits == "10% v 50%"


@pytest.mark.parametrize("rates", ["10 50", "5 90", "50 50", "80 20"])
@pytest.mark.parametrize("cards", [20, 52, 300])
def test_make_it_even_allows_for_both_rates(rates, cards):
    def against(size):
        return after(f"rule boss by_decks; {PARTY}; boss Z {size}; hit_rates {rates}")

    even = even_boss(against(cards), 0.5)
    assert forecast(against(even), 0.5).first_side_wins == pytest.approx(0.5, abs=0.15)


def test_a_boss_hit_rate_needs_a_boss(cli):
    assert "has no boss" in cli("simulate", "huckster", "--boss-hit-rate", 0.2).err


@pytest.mark.parametrize("seed", range(40))
def test_every_blow_of_the_foes_has_a_line_and_none_follows_itself(seed):
    chance = random.Random(seed)
    kinds = "hits", "misses", "struck"
    lines = [f"tell {kind} {chance.choice('xyz')};" for kind in kinds for _ in range(seed % 4)]
    fight = after(f"{PARTY}; boss Z 156; tell called It; {''.join(lines)} first A")
    told = [""]
    while not fight.over:
        is_the_foes = fight.thrower.is_boss
        fight = fight.apply(Action(chance.choice(["hit", "dodge", "hit", "dodge", "self"])))
        line = blow_line(fight)
        assert line != told[-1] if line else not is_the_foes
        told += filter(None, [line])
    assert FIGHT.view(fight, None).told


def test_a_rematch_has_the_same_foe_under_todays_ruling():
    fight = after(f"{NINJA}; tell called It; tell hits Ow; first A; yield Z")
    again = after(";".join(map(str, FightPrompt(fight).rematch())))
    assert (again.telling, again.hit_rates) == (fight.telling, fight.hit_rates)
    assert again.rules.value("boss") == "by_decks"


@pytest.mark.parametrize(
    ("record", "heading"),
    [
        ("fighter A 52; boss Z 52; paces 3", "3 paces"),
        (f"{PARTY}; boss Z 52; paces 3", "Boss fight"),
        (f"{PARTY}; boss Z 52; tell called It; paces 3", "3 paces"),
    ],
)
def test_a_lone_monster_is_no_boss_fight(record, heading):
    assert FIGHT.view(after(record), None).heading == heading


@pytest.mark.parametrize(
    ("ending", "how"),
    [
        ("hand royal_flush; hit", "with a Royal Flush"),
        ("hand royal_flush; self", "when a Royal Flush came back"),
        ("hand royal_flush; dodge; yield B", "when B yielded"),
        ("recount B 1; hand pair; hit", ""),
    ],
)
def test_a_result_says_how_it_was_won(ending, how):
    assert FIGHT.result(after(f"{DUEL}; {ending}")).how == how
