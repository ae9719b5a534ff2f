"""A disk that is really full, or really read-only."""

import resource
import shutil
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest

from duelstation.evening import Player
from duelstation.journal import Journal, read_offline, sqlite_file
from tests.journal.folders import killed_folder, opened


@pytest.fixture
def disk(tmp_path):
    """The data folder, as a small file system of its own."""
    folder = tmp_path / "data"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder]
    if subprocess.run(command, capture_output=True).returncode:
        pytest.skip("mounting a small file system needs root")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def full(disk):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(3_000_000))
    yield
    (disk / "filler").unlink()


@contextmanager
def read_only(disk):
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,rw", disk], check=True)


@contextmanager
def refusing_writes():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def play_on(station):
    # The setting goes first: a failing journal reconnects, which frees a little room for a moment.
    station.session.settings["duel.paces"] = 5
    station.wait_for(lambda: station.session.settings.failure)
    station.press("NEXT DODGE")
    station.wait_for("UNSAVED")
    station.press("NEXT DODGE")
    station.session.evening.roster.put([Player("Ann")])
    station.wait_for("Dodged")


def check_caught_up(station, start):
    station.wait_for(lambda: not (station.journal.failure or station.session.settings.failure))
    station.wait_for(lambda: "UNSAVED" not in station.words)
    station = start()
    session = station.session
    assert session.games.waiting[0].latest.state.throws == 3
    assert session.settings["duel.paces"] == 5 and session.evening.roster.find("Ann")
    assert not list(station.data.glob("*damaged*"))


def test_writes_that_start_to_fail_during_a_fight(start):
    station = start()
    station.press("NEXT NEXT NEXT DODGE")
    with refusing_writes():
        play_on(station)
    check_caught_up(station, start)


def test_a_disk_that_fills_during_a_fight(disk, start):
    station = start()
    station.press("NEXT NEXT NEXT DODGE")
    with full(disk):
        play_on(station)
    check_caught_up(station, start)


@pytest.mark.parametrize("fault", [full, read_only])
def test_a_disk_that_is_bad_from_the_start_still_resumes_its_fight(disk, start, fault):
    station = start()
    station.press("NEXT NEXT NEXT DODGE")
    station.close()
    with fault(disk):
        station = start()
        station.choose("Resume the fight")
        play_on(station)
    check_caught_up(station, start)


def test_a_journal_that_cannot_be_read_at_first_is_taken_in_later(start, monkeypatch):
    station = start()
    station.session.evening.queue.draw_showdown(["A", "B"])
    station.press("HIT NEXT NEXT DODGE")
    station.close()
    with refusing_writes(), monkeypatch.context() as patch:
        patch.setattr(sqlite_file, "read_on_bad_disk", sqlite_file.read_only)
        station = start()
        assert not station.session.games.waiting
        station.session.evening.queue.add("C", "D")
        station.press("HIT NEXT NEXT")
    games = station.session.games
    station.wait_for(lambda: len(games.waiting) == 2)
    assert station.screen.match is games.waiting[1]
    games = start().session.games
    assert [match.latest.state.throws for match in games.waiting] == [1, 0]
    assert [challenge.title for challenge in games.evening.queue.waiting] == ["A v B", "C v D"]


@pytest.mark.parametrize("fault", [full, read_only])
@pytest.mark.parametrize("has_index", [False, True])
def test_a_log_that_a_kill_left_is_read_on_a_bad_disk(disk, tmp_path, fault, has_index):
    shutil.copytree(killed_folder(tmp_path), disk, dirs_exist_ok=True)
    if has_index:
        (disk / "journal.sqlite3-shm").touch()
    with fault(disk):
        store = read_offline(disk)
    assert (len(store.contents.games), store.warning) == (12, "")
    assert len(opened(disk)[0].games) == 12


@pytest.mark.parametrize("fault", [full, read_only])
def test_the_backup_is_offered_and_kept_when_the_disk_is_bad_too(disk, start, fault):
    station = start()
    station.press("NEXT NEXT NEXT DODGE")
    station.close()
    (disk / "journal.sqlite3").write_bytes(b"cards" * 999)
    with fault(disk):
        station = start()
        assert station.backups.offer.holdings[0] == "1 game"
        station.session.modes.go_home()
    for _ in range(6):
        station.press("HIT NEXT BACK")
        assert station.journal.flush(30)
        station = start()
    station.backups.restore()
    assert start().session.games.waiting[0].latest.state.throws == 1


def test_a_stalled_disk_is_told_outside_a_game_too(start, monkeypatch, connections):
    monkeypatch.setattr(Journal, "stall_seconds", 0.05)
    station = start()
    disk_answers = threading.Event()
    connections[0].set_trace_callback(lambda _: disk_answers.wait(30))
    station.session.evening.roster.put([Player("Ann")])
    station.wait_for("UNSAVED: the disk is slow")
    disk_answers.set()
    station.wait_for(lambda: "UNSAVED" not in station.words)
