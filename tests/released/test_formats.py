"""What a release stored opens whole for ever. Add files here; never change one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from duelstation._session import StoredGames
from duelstation.journal import Journal
from duelstation.settings import Settings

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
        ("Ann", (), "red backs", None, None),
        ("Zoë", ("Bluff", "Riding"), 40, "tough", "expert"),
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
