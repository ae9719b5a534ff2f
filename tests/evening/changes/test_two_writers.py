"""Commands beside a running station, and with none."""

import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from duelstation.commands.make_change import make_change
from duelstation.errors import StorageError
from duelstation.evening import Player
from duelstation.evening.changes import (
    AddChallenge,
    ImportSheet,
    RemovePlayers,
    SetRule,
    as_message,
)
from duelstation.system import folder, inbox


@pytest.fixture
def run(cli, tmp_path):
    return lambda *words, **options: cli(*words, "--data", tmp_path / "data", **options)


def sheet(*names):
    return ImportSheet("a.csv", [*map(Player, names)])


@pytest.mark.parametrize("is_running", [True, False])
def test_changes_are_listed_and_undone_newest_first(start, run, is_running):
    station = start()
    station.session.organiser.do(sheet("Dok", "Ann"))
    station.session.organiser.do(AddChallenge("Dok", "Ann"))
    station.session.organiser.do(SetRule("jokers", "wild"))
    if not is_running:
        station.close()
    assert "Dok is now Doc" in run("roster", "rename", "dok", "Doc").out
    assert "to make them one, merge" in run("roster", "rename", "Doc", "Ann").err
    assert "The challenge Doc v Ann leaves the queue" in run("roster", "remove", "Ann").out
    assert [run("undo", "--json").objects[0]["number"] for _ in range(4)] == [5, 4, 3, 2]
    assert "Change 2 stands again" in run("undo", "--redo").out
    listed = run("changes", "--json").objects
    assert [change["undone"] for change in listed] == [True, True, True, False, False]
    assert listed[3] == {"number": 2, "words": "Dok v Ann is in the queue.", "undone": False}
    session = start().session
    assert [challenge.title for challenge in session.evening.queue.waiting] == ["Dok v Ann"]
    assert (session.settings["rules.jokers"], session.settings.edits) == ("off", [])


def test_settings_that_cannot_be_saved_matter_only_to_a_change_of_rules(start, run, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    station = start()
    monkeypatch.setattr("duelstation.settings.settings.save_text", refuse)
    station.session.organiser.do(SetRule("jokers", "wild"))
    station.wait_for(lambda: station.session.settings.failure)
    assert run("roster", "import", "-", stdin=b"Ann").status == 0
    assert run("undo").status == 0
    assert "UNSAVED: Permission denied" in run("undo").err


def test_with_nothing_to_undo_it_says_so(run):
    ran = run("undo")
    assert (ran.status, ran.err) == (1, "There is no change to undo.\n")
    assert run("changes", "--json").out == ""


def test_commands_and_a_busy_phone_never_overwrite_each_other(start):
    station = start()
    names = [f"Rider {number}" for number in range(8)]
    organiser = station.session.organiser
    organiser.do(sheet(*names))
    for name in names:
        organiser.do(AddChallenge(name, "Ann"))
    added = []

    def add_a_challenge():
        if len(added) < 150:
            added.append(organiser.do(AddChallenge("Ann", f"Guest {len(added)}")))

    station.station.pages.take_requests = add_a_challenge  # in every turn of the loop
    with ThreadPoolExecutor(8) as commands:
        jobs = [commands.submit(make_change, RemovePlayers([name]), station.data) for name in names]
        station.wait_for(lambda: all(job.done() for job in jobs))
    assert all("leaves the queue" in str(job.result()) for job in jobs)
    waiting = start().session.evening.queue.waiting
    assert [one.right for one in waiting] == [f"Guest {number}" for number in range(len(added))]


def test_commands_with_no_station_take_turns(tmp_path, run):
    names = [f"Rider {number}" for number in range(8)]
    with ThreadPoolExecutor(8) as commands:
        list(commands.map(lambda name: make_change(sheet(name), tmp_path / "data"), names))
    assert [player["name"] for player in run("roster", "list", "--json").objects] == names


def test_a_starting_station_waits_for_a_command(start, tmp_path):
    (tmp_path / "data").mkdir()
    command = folder.without_station(tmp_path / "data")
    assert command.__enter__()
    threading.Timer(0.3, command.__exit__, (None, None, None)).start()
    assert folder.is_claimed(start().data)


def test_a_command_that_gives_up_is_not_done_later(start, tmp_path, monkeypatch):
    data = tmp_path / "data"
    with folder.claim(data), monkeypatch.context() as patch:
        patch.setattr(inbox, "_PATIENCE_SECONDS", 0.05)
        with pytest.raises(StorageError, match="nothing was changed"):
            make_change(sheet("Ann"), data)
    killed = data / "inbox" / "killed.asked"
    killed.write_text(as_message(sheet("Bob")))
    os.utime(killed, (0, 0))
    station = start()
    station.wait_for(lambda: not list(killed.parent.iterdir()))
    assert station.session.evening.roster.players == ()
