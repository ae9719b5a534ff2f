"""Nothing shown as saved is lost, and no fault of the disk stops the game."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from duelstation.errors import StorageError
from duelstation.journal import Journal
from duelstation.record import Action
from tests.station.driver import Driver

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("kills", [25, pytest.param(200, marks=pytest.mark.slow)])
def test_killed_at_random_moments_it_loses_and_doubles_nothing(start, tmp_path, kills):
    command = [sys.executable, "-m", "tests.station.victim", tmp_path / "data", str(kills)]
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "OPENBLAS_NUM_THREADS": "1"}
    lives = subprocess.check_output(command, env=environment, cwd=ROOT).splitlines()
    stored = {}
    for life in map(json.loads, lives):
        assert life["was_killed"]
        taken = {game: list(lines) for game, lines in stored.items()}
        shown = {game: len(lines) for game, lines in stored.items()}
        for kind, *details in life["news"]:
            if kind == "acted":
                game, position, line = details
                assert position == len(taken.setdefault(game, []))
                taken[game].append(line)
            elif kind == "shown":
                game, shown[game] = details
        stored = life["stored"]
        for game, lines in taken.items():
            kept = stored.get(game, [])
            assert kept == lines[: len(kept)] and len(kept) >= shown.get(game, 0)
        assert set(stored) <= set(taken)
    assert len(lives) == kills and sum(map(len, stored.values())) > kills
    assert not list((tmp_path / "data").glob("*damaged*"))
    history = start().session.evening.history
    assert start().journal.losses == []
    assert {entry.result.status for entry in history.entries()} <= {"finished", "unfinished"}


def test_the_database_is_wal_full_and_versioned(tmp_path, connections):
    journal = Journal(tmp_path / "j.db")
    pragmas = [
        connections[0].execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("journal_mode", "synchronous", "user_version")
    ]
    journal.close()
    assert pragmas == ["wal", 2, 3]


@pytest.mark.parametrize("damage", ["garbage", "truncated", "overwritten", "foreign"])
def test_a_damaged_database_is_set_aside_whole(start, tmp_path, damage):
    path = tmp_path / "data" / "journal.sqlite3"
    if damage == "foreign":
        path.parent.mkdir()
        with closing(sqlite3.connect(path)) as other:
            other.execute("CREATE TABLE recipes (name)")
    else:
        with closing(Journal(path)) as journal:
            journal.begin("huckster", [Action.of("paces", 2)] * 2000)
        whole = path.read_bytes()
        spoilt = {
            "garbage": b"cards" * 999,
            "truncated": whole[:9000],
            "overwritten": whole[:8192] + b"\x07" * 9000 + whole[17192:],
        }
        path.write_bytes(spoilt[damage])
    before = path.read_bytes()
    station = start()
    assert "damaged" in station.words
    assert (tmp_path / "data" / "journal.damaged-1.sqlite3").read_bytes() == before
    station.press("NEXT NEXT NEXT NEXT DODGE")
    assert start().session.games.waiting[0].latest.state.throws == 1


def test_a_newer_format_is_refused_and_left_untouched(start, tmp_path):
    path = tmp_path / "data" / "journal.sqlite3"
    Journal(path).close()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 4")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer"):
        start()
    assert path.read_bytes() == before


def test_a_game_that_cannot_be_replayed_is_named_and_kept(start, tmp_path):
    with closing(Journal(tmp_path / "data" / "journal.sqlite3")) as journal:
        journal.begin("huckster", [Action("hit")])
    station = start()
    assert "cannot be replayed" in station.words
    assert len(station.journal.contents.games) == 1


def test_a_failed_save_shows_and_play_goes_on_and_saving_catches_up(start, tmp_path):
    station = start()
    station.press("NEXT NEXT NEXT")
    with closing(sqlite3.connect(tmp_path / "data" / "journal.sqlite3")) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        station.press("DODGE")
        assert "Dodged" not in station.words
        station.wait_for("Dodged")
        assert "UNSAVED" in station.words
        station.wait_for("database is locked")
        station.press("NEXT DODGE")
    station.wait_for(lambda: "UNSAVED" not in station.words)
    assert start().session.games.waiting[0].latest.state.throws == 2


def test_a_data_folder_that_cannot_be_made_is_not_fatal(pins, tmp_path):
    (tmp_path / "file").touch()
    with closing(Driver(tmp_path / "file" / "data")) as station:
        station.press("NEXT NEXT NEXT DODGE")
        station.wait_for("Dodged")
        assert "UNSAVED" in station.words


def test_a_second_station_on_the_same_folder_is_refused(start, tmp_path):
    start()
    with pytest.raises(StorageError, match="already using"):
        Driver(tmp_path / "data")


def test_a_game_in_play_survives_its_file_being_damaged(start, tmp_path):
    station = start()
    station.press("NEXT NEXT NEXT DODGE")
    station.close()
    station = start()
    (tmp_path / "data" / "journal.sqlite3").write_bytes(b"cards" * 999)
    station.press("NEXT NEXT DODGE")
    station.wait_for("set aside")
    assert start().session.games.waiting[0].latest.state.summary() == "Left 47, Right 47; turn Left"
