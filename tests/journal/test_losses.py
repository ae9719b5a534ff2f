"""What each kind of damage costs, how it is told, and what a restore brings back."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from duelstation.doctor.storage import check_storage
from duelstation.evening import KINDS
from duelstation.evening.changes import AddPlayer, EditPlayer, NewEvening, RemovePlayers, Undo, Void
from duelstation.journal import Backups, read_offline, sqlite_file
from tests.evening.conftest import Lane
from tests.journal.folders import back_up, flip, held, killed_folder, opened


@pytest.fixture
def data(tmp_path):
    return killed_folder(tmp_path).rename(tmp_path / "data")


def tamper(data, sql):
    with closing(sqlite3.connect(data / "journal.sqlite3")) as database, database:
        assert database.execute(sql).rowcount


def game(number):
    return f"(SELECT id FROM games WHERE seq = {number})"


@pytest.mark.parametrize(
    ("sql", "cost"),
    [
        (f"UPDATE actions SET line = 'hit' WHERE game_id = {game(3)} AND position = 5", "game 3"),
        (f"DELETE FROM actions WHERE game_id = {game(3)} AND position = 5", "game 3"),
        (f"DELETE FROM actions WHERE game_id = {game(3)} AND position = 13", "game 3"),
        ("UPDATE games SET closed = 0 WHERE seq = 3", "game 3"),
        ("DELETE FROM games WHERE seq = 3", "1 game"),
        ("DELETE FROM facts WHERE key = 'ada'", "1 player"),
        ("UPDATE facts SET body = replace(body, '40', '41') WHERE key = 'ada'", "1 player"),
        ("DELETE FROM facts WHERE kind = 'evening' AND key = '2'", "an evening's queue"),
        (
            f"DELETE FROM facts WHERE key = {game(10)}",
            "the evening, the bout and any",
        ),
    ],
)
def test_a_changed_or_missing_row_is_named_and_costs_nothing_else(data, cli, sql, cost):
    games, _ = held(read_offline(data).contents)
    tamper(data, sql)
    assert f"That cost {cost}" in check_storage(data).detail
    for kind in KINDS[:4]:
        ran = cli("export", kind, "--evening=all", "--data", data)
        assert ran.status == 0 and "Bram" in ran.out and cost in ran.err
    listed = cli("history", "--evening=all", "--json", "--data", data).objects
    finished = {one["number"] for one in listed if one["status"] == "finished"}
    assert finished | {3} == set(range(1, 13))
    assert "is damaged" in cli("roster", "import", "-", "--data", data, stdin=b"Cy").err
    contents, _ = opened(data, restore=True)
    assert held(contents)[0] == games and contents.facts["player"]["ada"]["deck"] == 40


def test_a_game_that_no_backup_holds_is_told_until_it_has_been_read(start, data, cli):
    tamper(data, f"UPDATE actions SET line = 'hit' WHERE game_id = {game(12)} AND position = 2")
    for _ in range(2):
        station = start()
        assert "That cost game 12" in station.words and not check_storage(data).ok
    station.press("NEXT")
    assert "Other fights" in station.words and "lost" not in start().words
    assert check_storage(data).ok
    ran = cli("standings", "--data", data)
    assert "Game 12 does not count. It was damaged" in ran.err and ran.status == 0


def test_a_spoilt_log_is_noticed_with_no_backup_at_all(data):
    shutil.rmtree(data / "backups")
    log = data / "journal.sqlite3-wal"
    flip(log, log.stat().st_size - 100, 0)
    assert opened(data)[1] == ["No backup holds the last 1 change, now lost."]


def test_a_fight_in_the_lost_part_resumes_where_the_backup_has_it(start, data):
    station = start()
    station.press("HIT NEXT NEXT")
    station.close()
    shutil.copy(data / "journal.sqlite3", data.parent / "earlier")
    station = start()
    station.choose("Resume the fight")
    station.press("NEXT DODGE")
    station.close()
    shutil.copy(data.parent / "earlier", data / "journal.sqlite3")
    station = start()
    assert "behind its backup" in station.words
    station.press("HIT")
    station.choose("Resume the fight")
    station.press("NEXT NEXT DODGE")
    assert station.fight.throws == 2 == start().session.games.waiting[0].latest.state.throws


def test_a_late_restore_keeps_later_play_in_the_right_evening(tmp_path):
    with closing(Lane(tmp_path)) as lane:
        lane.duel("Ada", "Bram")
        lane.restart()
        shutil.copy(tmp_path / "journal.sqlite3", tmp_path / "earlier")
        lane.evening.begin_next()
        lane.duel("Cy", "Di")
        back_up(lane)
        lane.close()
        shutil.copy(tmp_path / "earlier", tmp_path / "journal.sqlite3")
        lane.restart()
        lane.duel("Ed", "Flo")
        with closing(Backups(lane.journal, tmp_path / "backups")) as backups:
            backups.restore()
        lane.restart()
        told = [(entry.evening, entry.result.verdict) for entry in lane.evening.history.entries()]
        assert told == [(1, "Ada won"), (2, "Cy won"), (2, "Ed won")] and not lane.journal.losses


def test_a_backup_can_be_given_up_and_its_files_stay(start, data):
    tamper(data, "DELETE FROM games WHERE seq = 3")
    station = start()
    station.press("NEXT MINUS HIT")
    station = start()
    assert "lost" not in station.words and not station.backups.offer and check_storage(data).ok
    assert (data / "backups" / "given-up-1" / "journal-1.sqlite3").exists()


def test_rot_under_a_running_station_reaches_no_backup_and_is_mended_from_memory(data):
    with closing(Lane(data)) as lane:
        lane.restart()
        whole = held(lane.journal.contents)
        flip(lane.journal.path, lane.journal.path.read_bytes().index(b"dodge"), 0)
        back_up(lane)
        assert [path.name for path in (data / "backups").iterdir()] == ["journal-1.sqlite3"]
        assert lane.journal.flush(30) and lane.journal.set_aside_as
    contents, losses = opened(data)
    assert (held(contents), losses) == (whole, [])


def test_a_damaged_backup_is_filled_in_from_the_one_before(data):
    with closing(Lane(data)) as lane:
        whole = held(lane.journal.contents)
        back_up(lane)
    newest = data / "backups" / "journal-2.sqlite3"
    flip(newest, newest.read_bytes().index(b"dodge"), 0)
    (data / "journal.sqlite3").unlink()
    assert held(opened(data, restore=True)[0]) == whole


def test_a_restore_keeps_what_was_done_since_the_backup(data):
    with closing(Lane(data)) as lane:
        lane.organiser.do(EditPlayer("Ada", {"name": "Adah"}))
        lane.organiser.do(RemovePlayers(["Ash"]))
        lane.organiser.do(Void(lane.evening.history.ids()[2]))
        whole = held(lane.journal.contents)
    tamper(data, f"UPDATE actions SET line = 'hit' WHERE game_id = {game(3)} AND position = 5")
    assert held(opened(data, restore=True)[0]) == whole


def test_a_game_that_comes_back_without_its_last_change_is_named(start, data):
    with closing(Lane(data)) as lane:
        lane.organiser.do(Void(lane.evening.history.ids()[2]))
    tamper(
        data,
        "UPDATE facts SET body = replace(body, 'void', 'voie') WHERE kind = 'game'"
        " AND body LIKE '%void%'",
    )
    station = start()
    station.press("NEXT HIT")
    assert (
        "before the last change to the evening, the bout and any corrections of game 3"
        in station.words
    )
    assert list((data / "backups").glob("before-damage-*")) == []


def test_a_fault_of_any_kind_is_shown_and_does_not_stop_the_saving(data, monkeypatch):
    with closing(Lane(data)) as lane:
        with monkeypatch.context() as patch:
            patch.setattr(sqlite_file, "set_commit_count", lambda *_: 1 / 0)
            lane.duel("Ada", "Bram")
            lane.wait_for(lambda: lane.journal.failure)
        assert lane.journal.flush(30)


def test_changes_from_before_and_after_a_loss_are_all_kept_in_order(tmp_path):
    with closing(Lane(tmp_path)) as lane:
        lane.organiser.do(AddPlayer({"name": "Ada"}))
        back_up(lane)
        lane.close()
        (tmp_path / "journal.sqlite3").unlink()
        lane.restart()
        lane.organiser.do(AddPlayer({"name": "Bram"}))
        with closing(Backups(lane.journal, tmp_path / "backups")) as backups:
            backups.restore()
        assert "Change 2 is undone: “Bram" in lane.organiser.do(Undo()).words
        assert "Change 1 is undone: “Ada" in lane.organiser.do(Undo()).words
        assert lane.evening.roster.players == ()


def test_a_restore_does_not_bring_back_an_evening_that_was_undone_since(data):
    with closing(Lane(data)) as lane:
        lane.organiser.do(NewEvening(2))
        back_up(lane)
        lane.organiser.do(Undo())
        lane.duel("Ada", "Bram")
        whole = held(lane.journal.contents)
    tamper(data, f"UPDATE actions SET line = 'hit' WHERE game_id = {game(3)} AND position = 5")
    assert held(opened(data, restore=True)[0]) == whole


def test_an_error_while_reading_never_costs_the_station_its_locks(data, cli, monkeypatch):
    """Without them, the next command would delete the log that the station is still writing."""
    with closing(Lane(data)) as lane:
        lane.duel("Ada", "Bram")
        assert lane.journal.flush(30)
        with monkeypatch.context() as patch:
            patch.setattr(sqlite_file, "read_only", lambda *_, **__: closing(sqlite3.connect("/")))
            assert len(read_offline(data).contents.games) == 13
        look = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('SELECT * FROM games')"
        subprocess.run([sys.executable, "-c", look, lane.journal.path], check=True)
        lane.duel("Ada", "Bram")
        assert lane.journal.flush(30)
        killed = shutil.copytree(data, data.parent / "killed")
    assert len(opened(killed)[0].games) == 14
