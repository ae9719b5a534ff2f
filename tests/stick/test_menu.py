"""Station > USB stick, on the six buttons."""

import errno
import json
import os
import threading
import zipfile

import openpyxl
import pytest

from duelstation.session.core.jobs import Job
from duelstation.stick import saving
from tests.stick.conftest import everything_in, play


def do(station, *labels):
    """Chooses each row in turn from the stick's menu, and waits for whatever it starts."""
    station.session.modes.go_home()
    station.choose("USB stick")
    then(station, *labels)


def then(station, *labels):
    for label in labels:
        station.choose(label)
        station.wait_for(lambda: not isinstance(station.screen, Job))
        station.wait_for(lambda: "Reading…" not in station.words)
        station.settle()


def names(station):
    return [player.name for player in station.session.evening.roster.players]


def test_a_roster_is_found_among_a_computers_clutter_and_imported(start, stick):
    (stick / "larp").mkdir()
    (stick / "larp" / "Sign-up.CSV").write_text("Name;Deck\nZoë;40\nBo;52\n", "cp1252")
    for clutter in "._Sign-up.CSV", "~$Sign-up.xlsx", "photo.jpg":
        (stick / clutter).write_bytes(b"\0")
    (stick / "duelstation-exports-1").mkdir()
    (stick / "duelstation-exports-1" / "games.csv").touch()
    (stick / os.fsdecode(b"caf\xe9.txt")).write_text("Cy\n")
    station = start()
    do(station, "Import a roster")
    assert [row.label for row in station.screen.rows()] == ["caf?.txt", "larp/Sign-up.CSV"]
    then(station, "larp")
    assert "2 added" in station.words and names(station) == []
    then(station, "Import 2 players")
    assert station.session.evening.roster.find("Zoë").deck == 40


def test_a_sheet_and_a_column_can_be_chosen_with_no_keyboard(start, stick):
    book = openpyxl.Workbook()
    for title, who in ("Friday", "Ann"), ("Saturday", "Cy"):
        sheet = book.create_sheet(title)
        sheet.append(["Name", "Handle"])
        sheet.append([who, f"Wild {who}"])
    book.save(stick / "weekend.xlsx")
    station = start()
    do(station, "Import a roster", "weekend")
    assert station.screen.list.current.note.endswith("which one is?")
    then(station, "Sheet", "Saturday", "Specialties", "Handle", "Name", "Handle", "Import 1 player")
    assert names(station) == ["Wild Cy"]


def test_the_exports_are_the_commands_own_and_never_replace_a_file(start, stick, cli):
    station = start()
    do(station, "Save tonight's exports")
    assert "no games to export" in station.words
    play(station, "Zoë", "Bo")
    do(station, "Save tonight's exports")
    do(station, "Save tonight's exports")
    assert "duelstation-exports-2" in station.words and "can be pulled out" in station.words
    saved = everything_in(stick / "duelstation-exports-2")
    assert len(saved) == 5 and saved == everything_in(stick / "duelstation-exports-1")
    for kind, ending in ("chronicle", "html"), ("games", "csv"), ("records", "txt"):
        printed = cli("export", kind, "--data", station.data).out
        assert saved[f"duelstation-evening-1-{kind}.{ending}"].decode() == printed


def test_a_backup_is_restored_and_the_restore_undone(start, stick):
    def restore(station, which):
        do(station, "Restore", which)
        station.press("HIT")
        station.wait_for(lambda: station.session.wants_restart)
        return start()

    station = start()
    play(station, "Ann", "Bo")
    station.session.settings["duel.paces"] = 5
    do(station, "Back up")
    station.session.settings["duel.paces"] = 2
    play(station, "Cy", "Bo")
    station = restore(station, "duelstation-backup-1")
    assert "The backup is restored." in station.words
    assert (len(station.journal.contents.games), station.session.settings["duel.paces"]) == (1, 5)
    stick.rename(stick.with_name("pulled out"))
    station = restore(station, "Undo restore 1")
    assert (len(station.journal.contents.games), station.session.settings["duel.paces"]) == (2, 2)


def test_a_damaged_backup_is_refused_before_the_question(start, stick):
    station = start()
    do(station, "Back up")
    (stick / "duelstation-backup-1" / "settings.toml").write_text("")
    do(station, "Restore", "duelstation-backup-1")
    assert "is damaged, so nothing was restored" in station.words


def test_a_backup_rescues_games_that_the_card_has_not_saved(start, stick, cli, monkeypatch):
    station = start()
    monkeypatch.setattr("duelstation.journal.Journal._write", lambda *_: False)
    station.journal.failure = "Read-only file system"
    play(station, "Ann", "Bo")
    do(station, "Back up")
    assert "Ann won" in cli("history", "--data", stick / "duelstation-backup-1").out


@pytest.mark.parametrize("job", ["Import a roster", "Save tonight's", "Back up", "Restore"])
def test_no_stick_is_said_plainly(start, stick, job):
    station = start()
    play(station, "Ann", "Bo")
    stick.rmdir()
    do(station, job)
    assert "No USB stick was found" in station.words
    assert station.session.failsafe.faults == 0


def test_a_stick_that_fills_up_halfway_keeps_none_of_the_files(start, stick, failing_sync):
    station = start()
    play(station, "Ann", "Bo")
    failing_sync(stick, 3, errno.ENOSPC)
    do(station, "Save tonight's exports")
    assert "The stick is full" in station.words and os.listdir(stick) == []


def test_a_slow_job_can_be_left_and_its_outcome_waits(start, stick, monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(saving, "sync_folder", lambda _: may_finish.wait(30))
    station = start()
    station.choose("USB stick")
    station.choose("Back up")
    station.press("BACK")
    assert station.screen.title == "Station" and "Leave the USB stick in" in station.words
    may_finish.set()
    station.wait_for("See Station > USB stick")
    station.choose("USB stick")
    station.wait_for("duelstation-backup-1")
    assert station.session.view.warning == ""


def test_a_report_has_the_running_stations_checks(start, stick):
    station = start()
    do(station, "Save a report")
    station.wait_for("duelstation-report-1")
    with zipfile.ZipFile(stick / "duelstation-report-1" / "report.zip") as report:
        checks = {check["check"]: check for check in json.loads(report.read("checks.json"))}
        assert json.loads(report.read("timings.json"))["frame_ms"]["1920x1080"] > 0
    assert checks["Card reader"]["ok"] and checks["Saving"]["ok"]


def test_a_station_that_has_lost_games_asks_before_it_is_backed_up(start, stick):
    station = start()
    play(station, "Ann", "Bo")
    station.close()
    (station.data / "journal.sqlite3").write_bytes(b"rubbish" * 1000)
    station = start()
    do(station, "Back up")
    assert "Stored data was lost" in station.screen.question and os.listdir(stick) == []
    station.press("HIT")
    station.wait_for("duelstation-backup-1")
