"""Properties that hold over random fights with random house rules."""

import random

import numpy as np
import pytest

from duelstation.cards import DECK
from duelstation.errors import DuelstationError
from duelstation.games import Play
from duelstation.games.huckster.fight_state import HitRates
from duelstation.games.huckster.forecast import even_boss, forecast
from duelstation.games.huckster.house_rules import OPTIONS, TALENTS
from duelstation.games.huckster.simulation import Deal, play_many, play_one
from duelstation.poker import Hand
from duelstation.record import UNDO, Action, parse_line
from tests.games.helpers import DUEL, after


def opening(chance):
    lines = [Action.of("rule", option.name, chance.choice(option.values)) for option in OPTIONS]
    if chance.random() < 0.4:
        lines.append(Action.of("rule", "boss", "by_decks"))
    if chance.random() < 0.3:
        lines.append(Action.of("rule", "damage", *(chance.randint(0, 20) for _ in range(9))))
    has_boss = chance.random() < 0.6
    names = [f"P {n}" for n in range(chance.randint(1, 8) if has_boss else 2)]
    entrants = [Action.of("fighter", name, chance.randint(1, 40)) for name in names]
    if has_boss:
        names.append("Z")
        boss = Action.of("boss", "Z", chance.randint(1, 150), f"decks={chance.randint(1, 8)}")
        entrants.insert(chance.randint(0, len(entrants)), boss)
    lines += entrants
    if Action.of("rule", "talents", "on") in lines:
        lines += [Action.of("talent", name, chance.choice(list(TALENTS))) for name in names]
    return [*lines, Action.of("first", chance.choice(names))]


def any_action(fight, chance):
    name = chance.choice(fight.fighters).name
    choices = {
        Action.of("show", *chance.sample(DECK, fight.cards_due)): 8,
        Action.of("hand", chance.choice(list(Hand)).word): 2,
        Action("hit"): 5,
        Action.of("hit", name): 1,
        Action("dodge"): 5,
        Action("self"): 1,
        Action("all_in"): 2,
        Action("flourish"): 1,
        Action.of("aim", name): 1,
        Action.of("recount", name, chance.randint(0, 12)): 0.5,
        Action.of("yield", name): 0.2,
    }
    return chance.choices(list(choices), list(choices.values()))[0]


def random_fight(seed, most_actions=1000):
    chance = random.Random(seed)
    game = Play("huckster")
    lines = opening(chance)
    for action in lines:
        game.apply(action)
    for _ in range(most_actions):
        before = game.state
        if before.over:
            break
        action = any_action(before, chance)
        try:
            fight = game.apply(action)
        except DuelstationError:
            assert game.state is before
            continue
        lines.append(action)
        assert all(fighter.cards >= 0 for fighter in fight.fighters)
        assert fight.over or (not fight.thrower.out and fight.cards_due > 0)
        if chance.random() < 0.15:
            assert game.apply(UNDO) == before
            lines.append(UNDO)
    return game.state, lines


@pytest.mark.parametrize("batch", range(4))
def test_every_fight_ends_and_its_record_replays_to_the_same_state(batch):
    for seed in range(batch * 100, batch * 100 + 100):
        fight, lines = random_fight(seed)
        assert fight.over and fight.turn is None
        losers = [f for f in fight.fighters if f.name not in fight.winners]
        assert losers and all(f.out for f in losers)
        assert any(not fight.fighter(name).out for name in fight.winners)
        replay = Play("huckster")
        for action in lines:
            replay.apply(parse_line(str(action)))
        assert replay.state == fight


def test_the_fast_simulator_agrees_with_the_rules_game_by_game():
    compared = 0
    for seed in range(150):
        fight, _ = random_fight(seed, most_actions=seed % 12)
        if fight.over or (fight.all_in and not fight.throw):
            continue
        deal = Deal.shuffle(
            fight, 6, HitRates(seed % 5 / 4, seed % 3 / 2), np.random.default_rng(seed)
        )
        results = play_many(fight, deal)
        for game in range(deal.games):
            end = fight
            for action in play_one(fight, deal, game):
                end = end.apply(action)
            assert results.winning_side[game] == end.side_of(end.winners[0]), seed
            assert results.throws[game] == end.throws - fight.throws, seed
            compared += 1
    assert compared > 600


@pytest.mark.parametrize(
    ("options", "throws", "key", "share"),
    [
        ("--hit-rate 0", 22.0, "first_wins", 0),
        ("--hit-rate 0.3", 18.3, "first_wins", 0.35),
        ("--hit-rate 0.5", 16.8, "first_wins", 0.38),
        ("--hit-rate 1", 14.1, "first_wins", 0.28),
        ("--players 2 --boss-decks 2", 33, "boss_wins", 0.42),
        ("--players 3 --boss-decks 3", 50, "boss_wins", 0.37),
        ("--players 3 --boss-decks 2", 34, "boss_wins", 0),
        ("--players 3 --boss-decks 4", 52, "boss_wins", 1),
    ],
)
def test_simulate_reproduces_the_reference_figures(cli, options, throws, key, share):
    (result,) = cli(
        "simulate", "huckster", "--json", "--games", 20000, "--seed", 1, *options.split()
    ).objects
    # Half the reference's last digit, plus three standard errors of both samples.
    assert result["mean_throws"] == pytest.approx(throws, abs=0.1 if key == "first_wins" else 0.6)
    assert result[key] == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.9])
def test_fair_start_evens_the_duel(rate):
    assert 0.45 < forecast(after(f"rule fair_start on; {DUEL}"), rate, 20000).first_side_wins < 0.57


def test_a_simulated_record_replays_to_the_printed_figures(cli, tmp_path):
    command = [
        "simulate",
        "huckster",
        "--games",
        30,
        "--seed",
        5,
        "--players",
        2,
        "--rule",
        "jokers=wild",
    ]
    (tmp_path / "games.txt").write_text(cli(*command, "--record").out)
    replay = cli("replay", "--json", tmp_path / "games.txt")
    winners = [state["winners"] for state in replay.objects if state["over"]]
    assert (replay.status, len(winners)) == (0, 30)
    assert winners.count(["Boss"]) / 30 == pytest.approx(
        cli(*command, "--json").objects[0]["boss_wins"]
    )


@pytest.mark.parametrize("players", [1, 3, 7])
def test_the_suggested_boss_is_near_even(players):
    party = "".join(f"fighter P{n} 52;" for n in range(players))
    cards = even_boss(after(f"{party} boss Z 52"), 0.5)
    assert forecast(after(f"{party} boss Z {cards}"), 0.5, 4000).first_side_wins == pytest.approx(
        0.5, abs=0.1
    )
