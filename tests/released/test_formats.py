"""What a release stored opens whole for ever. Add files here; never change one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from duelstation.evening import Player
from duelstation.evening.changes import Restore
from duelstation.journal import Journal
from duelstation.session.core.stored_games import StoredGames
from duelstation.settings import Settings
from tests.journal.folders import flip, held, opened

HERE = Path(__file__).parent


def test_every_game_in_a_format_1_journal_replays_to_its_result(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal")) as database:
        database.executescript((HERE / "journal-1.sql").read_text("utf-8"))
    with closing(Journal(tmp_path / "journal")) as journal:
        matches = StoredGames(journal, float).waiting
    results = map(json.loads, (HERE / "journal-1.jsonl").read_text().splitlines())
    for match, result in zip(matches, results, strict=True):
        assert {key: match.latest.state.report()[key] for key in result} == result


def test_the_first_settings_file_reads_clean():
    settings = Settings(HERE / "settings-1.toml")
    assert (settings.problems, settings["duel.paces"]) == ([], 4)


def test_a_journal_with_facts_keeps_its_whole_evening(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal")) as database:
        database.executescript((HERE / "journal-1-facts.sql").read_text("utf-8"))
    with closing(Journal(tmp_path / "journal")) as journal:
        games = StoredGames(journal, float)
        evening, wounds = games.evening, games.wounds()
    assert evening.roster.players == (
        Player("Ann", (), "red backs"),
        Player("Zoë", ("Bluff", "Riding"), 40, "tough", "expert"),
    )
    assert [(e.evening, e.result.verdict, e.seconds) for e in evening.history.entries()] == [
        (1, "Ann won", None),
        (2, "Ann won", 90),
        (2, "Bob won", None),
        (2, "Void", None),
    ]
    queue = [(challenge.title, challenge.stage) for challenge in evening.queue.waiting]
    assert (queue, wounds) == ([("Zoë v Bob", "Final"), ("Cy v Di", "")], {"Zoë": 7})


def test_the_settings_file_with_a_lamp_and_pages_reads_clean():
    settings = Settings(HERE / "settings-2.toml")
    assert (settings.problems, settings["lamp.pin"], settings["web.port"]) == ([], 16, 8123)


def stored(data, name):
    data.mkdir()
    with closing(sqlite3.connect(data / "journal.sqlite3")) as database:
        database.executescript((HERE / name).read_text("utf-8"))
    return data


def test_a_format_2_journal_gives_what_its_release_gave(tmp_path, cli, start):
    data = stored(tmp_path / "data", "journal-2.sql")
    pinned = [
        json.loads(line) for line in (HERE / "journal-2.jsonl").read_text("utf-8").splitlines()
    ]
    commands = dict.fromkeys(command for command, _ in pinned)

    def printed():
        return [[c, row] for c in commands for row in cli(*c.split(), "--data", data).objects]

    assert printed() == pinned
    session = start().session  # which upgrades it
    assert printed() == pinned and session.games.journal.losses == []
    assert [challenge.title for challenge in session.evening.queue.waiting] == ["Zoë v Bob"]
    assert session.games.wounds() == {"Doc": 7, "Cy": 47}
    voided = session.evening.history.ids()[3]
    session.organiser.do(Restore(voided))
    assert session.evening.history.entry(voided).result.verdict == "Ann won"
    assert cli("undo", "--data", data).status == 0 and printed() == pinned


@pytest.mark.parametrize("name", ["journal-1.sql", "journal-1-facts.sql", "journal-2.sql"])
def test_a_change_upgrades_every_earlier_format_and_is_undone(tmp_path, cli, name):
    data = stored(tmp_path / "data", name)

    def run(*words, **options):
        ran = cli(*words, "--data", data, **options)
        assert (ran.status, "damaged" in ran.err) == (0, False)
        return ran.out

    before = run("export", "records", "--evening=all"), run("roster", "list")
    run("roster", "import", "-", stdin=b"Ann\nEve\n")
    run("roster", "rename", "Ann", "Annie")
    run("undo")
    run("undo")
    assert (run("export", "records", "--evening=all"), run("roster", "list")) == before
    with closing(sqlite3.connect(data / "journal.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (3,)


@pytest.mark.parametrize("name", ["journal-1-facts.sql", "journal-2.sql"])
@pytest.mark.parametrize("bit", [0, 1, 2, 3, 9, 30])
def test_a_flipped_bit_in_an_earlier_formats_number_loses_nothing(tmp_path, name, bit):
    whole, _ = opened(stored(tmp_path / "whole", name))
    data = stored(tmp_path / "data", name)
    flip(data / "journal.sqlite3", 63 - bit // 8, bit % 8)
    assert held(opened(data)[0]) == held(whole)


def test_the_third_settings_file_reads_clean():
    settings = Settings(HERE / "settings-3.toml")
    assert (settings.problems, settings["rules.flourish"]) == ([], "on")
