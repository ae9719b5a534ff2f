"""Results are replayed once, are always those of a fresh replay, and can be thrown away."""

import shutil
from contextlib import closing

import pytest

from duelstation.evening import Entry, Evening, Player
from duelstation.evening.changes import Credit, EditPlayer, Restore, Void
from duelstation.games import SPECS
from duelstation.games.spec import Simulation
from duelstation.journal import read_offline
from duelstation.record import parse_line
from duelstation.session.core.result_keeper import ResultKeeper


@pytest.fixture
def replays(monkeypatch):
    counted, moves = [], Entry.moves
    monkeypatch.setattr(Entry, "moves", lambda entry: counted.append(entry) or moves(entry))
    return counted


def results(evening):
    return [entry.result for entry in evening.history.entries()]


def test_after_a_start_nothing_is_replayed_and_nothing_differs(lane, replays):
    for name, spec in SPECS.items():
        for record in spec.random_games(Simulation(2, seed=3)) if spec.can_be_simulated else ():
            lane.games.close(lane.games.begin(name, record))
    with closing(ResultKeeper(lane.journal, lane.evening.results, lambda: False)):
        lane.wait_for(lambda: len(replays) == 10)
    lane.restart()
    kept = results(lane.evening)
    assert len(replays) == 10
    assert repr(kept) == repr(results(Evening(lane.journal)))


def test_every_correction_shows_and_the_cache_can_be_deleted(lane, cli, replays):
    lane.evening.roster.put([Player("Bob")])
    game = lane.duel("Ann", "Bob")

    def winners():
        assert lane.journal.flush(30)
        rows = cli("standings", "--json", "--data", lane.data).objects
        return [row["name"] for row in rows if row["wins"]]

    assert winners() == ["Ann"]
    lane.organiser.do(Void(game))
    assert winners() == []
    lane.organiser.do(Restore(game))
    lane.organiser.do(Credit(game, ["Bob", "Ann"]))
    assert winners() == ["Bob"]
    lane.organiser.do(EditPlayer("Bob", {"name": "Rob"}))
    assert winners() == ["Rob"]
    replays.clear()
    assert winners() == ["Rob"] and not replays
    shutil.rmtree(lane.data / "cache")
    (lane.data / "cache").touch()  # and nothing can be saved there
    assert winners() == ["Rob"] and replays


def test_an_open_game_is_replayed_once_for_each_move_and_is_not_saved(lane, replays):
    match = lane.begin("Ann", "Bob")
    assert [lane.entry(match.id).result.status for _ in range(3)] == ["unfinished"] * 3
    match.act(parse_line("yield Bob"))
    assert [lane.entry(match.id).result.verdict for _ in range(3)] == ["Ann won"] * 3
    lane.evening.results.save()
    assert len(replays) == 2 and not (lane.data / "cache").exists()


def test_a_correction_that_is_only_tried_costs_the_game_no_replay(lane, replays):
    game = lane.duel("Ann", "Bob")
    lane.organiser.propose(Void(game))
    lane.evening.results.save()
    lane.restart()
    replays.clear()
    assert lane.entry(game).result.verdict == "Ann won" and not replays


def test_a_command_about_tonight_reads_no_earlier_evening(lane):
    for evening in range(3):
        if evening:
            lane.evening.begin_next()
        games = [lane.duel("Ann", "Bob"), lane.duel("Bob", "Cy")]
    assert lane.journal.flush(30)
    assert list(read_offline(lane.data, only_tonight=True).contents.games) == games
