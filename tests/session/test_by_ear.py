"""Whole fights that are played only by what the station says."""

import random
from functools import partial

import pytest

from tests.session.lane import Lane
from tests.session.table import Table

DUEL = {"Doc": 52, "Zoë": 44}
BOSS_FIGHT = {"Doc": 30, "Zoë": 23, "Maud": 37, "Wendigo": 104}
FIGHTS = pytest.mark.parametrize("decks", [DUEL, BOSS_FIGHT], ids=["duel", "boss"])


def play(folder, decks, seed, **habits):
    """Returns the throws as the table saw them, and the fight's record."""
    folder.mkdir(exist_ok=True)
    lines = [f"fighter {name} {cards}" for name, cards in decks.items() if name != "Wendigo"]
    with Lane(folder) as lane:
        lane.begin(*lines, *["boss Wendigo 104 decks=2"] * (decks is BOSS_FIGHT), "paces 3")
        table = Table(lane, decks, seed, **habits)
        winner = table.play()
        assert table.counts == {fighter.name: fighter.cards for fighter in lane.fight.fighters}
        assert [winner] == list(lane.fight.winners) or winner == "The party"
        assert len(table.throws) == lane.fight.throws
        assert lane.ear.unrecorded == set()
        assert "camera" not in " ".join(lane.ear.sentences)
        return table.throws, lane.fight


@FIGHTS
@pytest.mark.parametrize("shows_cards", [True, False], ids=["shown", "stepped"])
@pytest.mark.parametrize("seed", range(3))
def test_the_real_decks_and_the_station_agree_at_the_end(tmp_path, decks, seed, shows_cards):
    throws, _ = play(tmp_path, decks, seed, shows_cards=shows_cards)
    assert {thrower for thrower, *_ in throws} == set(decks)


@FIGHTS
@pytest.mark.parametrize("seed", range(4))
def test_it_scores_the_same_however_often_next_is_pressed(tmp_path, decks, seed):
    at_random = partial(random.Random(seed).choice, [0, 0, 1, 2, 3])
    habits = {"never": lambda: 0, "once": lambda: 1, "thrice": lambda: 3, "at random": at_random}
    never, *others = (
        play(tmp_path / name, decks, seed, nexts=nexts, shows_cards=seed % 2 == 0)
        for name, nexts in habits.items()
    )
    assert others == [never] * 3
