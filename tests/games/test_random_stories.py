"""Invariants of the story games, over a thousand seeded games each."""

import random

import pytest

from duelstation.errors import DuelstationError
from duelstation.games import STORIES, Play
from duelstation.games.story import Draw, play_at_random
from duelstation.record import UNDO, Action, parse_line


def quietus_holds(report, story):
    assert all(not report["abilities"][name] for name in report["dead"])
    assert report["conflicts"] <= len(report["abilities"]) + 1
    if story.over:
        assert sorted(report["winners"] + report["dead"]) == sorted(report["abilities"])


def end_of_days_holds(report, story):
    tokens = report["tokens"].values()
    assert sum(tokens) == 3 * len(tokens) and min(tokens, default=0) >= 0
    assert not (isinstance(story.prompt, Draw) and story.prompt.stock)
    if report["next"] == "scene":
        assert report["tokens"][report["survivor"]] > 0


def yarn_holds(report, story):
    assert sum(report["cards"].values()) == 52


def supers_holds(report, story):
    places = report["cards"]
    cards = [card for place in places.values() for card in place]
    assert len(cards) == len(set(cards)) == 54
    assert all(card[0] == "A" for card in places.get("spent", []))
    for name, sheet in report["characters"].items():
        assert len(places.get(f"sheet of {name}", [])) == len(sheet["day"])
        assert sheet["pf"] >= 0


HOLDS = {
    "quietus": quietus_holds,
    "end-of-days": end_of_days_holds,
    "yarn": yarn_holds,
    "supers": supers_holds,
}


@pytest.mark.parametrize("game", STORIES)
@pytest.mark.parametrize("games", [200, pytest.param(1000, marks=pytest.mark.slow)])
def test_random_games_end_and_hold_their_invariants(game, games):
    for seed in range(games):
        story = STORIES[game]()
        for number, (action, after) in enumerate(play_at_random(story, random.Random(seed))):
            assert number < 20_000, seed
            if game in HOLDS:
                HOLDS[game](after.report(), after)
            if isinstance(story.prompt, Draw) and story.prompt.stock:
                assert "already left" not in after.board.warning, (seed, action)
            story = after
        assert story.over


@pytest.mark.parametrize("game", STORIES)
def test_undo_and_illegal_lines_change_nothing_and_a_replay_is_the_same(game):
    for seed in range(12):
        chance, play = random.Random(seed), Play(game)
        for action, live in play_at_random(STORIES[game](), random.Random(seed)):
            before = play.state
            if chance.random() < 0.05:
                with pytest.raises(DuelstationError):
                    play.apply(Action(action.verb, ("",)))
                play.apply(action)
                assert play.apply(UNDO) is before
            assert play.apply(parse_line(str(action))) == live
        assert play.state.over


@pytest.mark.parametrize("game", STORIES)
def test_a_simulated_record_replays_to_the_end(cli, tmp_path, game):
    (tmp_path / "games.txt").write_text(
        cli("simulate", game, "--games", 3, "--seed", 1, "--record").out, "utf-8"
    )
    ran = cli("replay", "--json", tmp_path / "games.txt")
    assert (ran.status, sum(state["over"] for state in ran.objects)) == (0, 3)
