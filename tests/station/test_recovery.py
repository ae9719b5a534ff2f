"""Backups, bugs in screens, a wrong clock, and switching off."""

import os
import subprocess
import sys
import time

import pytest

from duelstation.evening import Player
from duelstation.games.huckster import FIGHT, FightPrompt
from duelstation.journal import Backups
from duelstation.screen import widgets
from duelstation.screen.huckster import fight_board
from duelstation.session.huckster.fight_menus import PauseMenu

GARBAGE = b"\0cards" * 999


def play_a_duel(station):
    station.press("HIT NEXT NEXT")
    station.win_with_a_royal_flush()
    station.press("NEXT")


def statuses(station):
    return [entry.result.status for entry in station.session.evening.history.entries()]


def fail(*_):
    raise ZeroDivisionError("a bug")


@pytest.fixture
def lose(start, tmp_path):
    """Stops the station, which makes a backup, and then spoils a file."""

    def lose(station, name="journal.sqlite3", data=GARBAGE):
        station.close()
        path = tmp_path / "data" / name
        path.unlink() if data is None else path.write_bytes(data)
        return start()

    return lose


@pytest.mark.parametrize("data", [GARBAGE, b"", None], ids=["garbage", "emptied", "removed"])
def test_a_lost_journal_is_restored_from_the_newest_backup(start, lose, data):
    play_a_duel(start())
    station = start()
    station.session.evening.roster.put([Player("Ann")])
    station.press("HIT NEXT NEXT DODGE")
    station = lose(station, data=data)
    if data:
        assert "damaged" in station.words
        station.press("NEXT")
    assert "2 games and 1 player" in station.words
    station.press("HIT")
    assert "Resume the fight" in station.words
    station = start()
    assert statuses(station) == ["finished", "unfinished"]
    assert station.session.evening.roster.find("Ann") and not station.backups.offer


def test_a_declined_backup_outlasts_newer_ones_and_merges_with_later_games(start, lose, tmp_path):
    station = start()
    play_a_duel(station)
    station = lose(station)
    station.press("NEXT DODGE")
    for _ in range(7):
        station.press("HIT NEXT BACK")
        station = start()
    assert len(list((tmp_path / "data" / "backups").glob("journal-*"))) == 5
    station.choose("Station")
    station.choose("Restore the backup")
    station.press("HIT")
    assert statuses(start()) == ["finished", *["void"] * 7]


@pytest.mark.parametrize("tonight", [1, 2])
def test_a_late_restore_joins_both_halves_of_the_evening(start, lose, cli, tmp_path, tonight):
    station = start()
    play_a_duel(station)
    evening = station.session.evening
    if tonight == 2:
        evening.begin_next()
    evening.queue.draw_showdown(["A", "B"])
    evening.queue.add("C", "D")
    evening.roster.put([Player("Ann", ("Bluff",))])
    station = lose(station)
    station.press("NEXT DODGE")
    play_a_duel(station)
    station.session.evening.queue.add("E", "F")
    station.session.evening.roster.put([Player("Ann")])
    station.choose("Station")
    station.choose("Restore the backup")
    station.press("HIT")
    evening = start().session.evening
    assert [challenge.title for challenge in evening.queue.waiting] == ["A v B", "C v D", "E v F"]
    assert evening.roster.find("Ann").specialties == ("Bluff",)
    games = cli("history", "--json", "--evening=all", "--data", tmp_path / "data").objects
    assert [(game["number"], game["evening"]) for game in games] == [(1, 1), (2, tonight)]


def test_a_roster_with_no_games_yet_is_offered_back(start, lose):
    station = start()
    station.session.evening.roster.put([Player("Ann")])
    assert "0 games and 1 player" in lose(station, data=b"").words


@pytest.mark.parametrize("removed", ["journal.sqlite3", "journal.sqlite3*"])
def test_a_journal_replaced_during_play_loses_nothing(start, tmp_path, removed):
    station, data = start(), tmp_path / "data"
    play_a_duel(station)
    for path in data.glob(removed):
        path.unlink()
    command = [sys.executable, "-m", "duelstation", "roster", "import", "-", "--data", data]
    imported = subprocess.run(command, input=b"Ann\n", capture_output=True).returncode == 0
    play_a_duel(station)
    assert station.journal.flush(30)
    station = start()
    assert statuses(station) == ["finished"] * 2
    assert bool(station.session.evening.roster.players) == imported


def test_a_damaged_backup_gives_way_to_the_one_before(start, lose, tmp_path):
    play_a_duel(start())
    station = start()
    play_a_duel(station)
    station.close()
    (tmp_path / "data" / "backups" / "journal-2.sqlite3").write_bytes(GARBAGE)
    assert lose(station).backups.offer.holdings[0] == "1 game"


def test_a_journal_removed_during_play_is_noticed_and_written_again(start, tmp_path, monkeypatch):
    monkeypatch.setattr(Backups, "first_seconds", 0.05)
    monkeypatch.setattr(Backups, "every_seconds", 0.05)
    station, data = start(), tmp_path / "data"
    play_a_duel(station)
    station.wait_for(lambda: any(data.glob("backups/journal-*")))
    for path in data.glob("journal.sqlite3*"):
        path.unlink()
    play_a_duel(station)
    station.wait_for((data / "journal.sqlite3").exists)
    assert statuses(start()) == ["finished"] * 2


@pytest.mark.parametrize("data", [GARBAGE, b"", b"[[[\n", None])
@pytest.mark.parametrize(("answer", "paces"), [("HIT", 5), ("DODGE", 3)])
def test_damaged_settings_are_set_aside_and_their_backup_offered(
    start, lose, tmp_path, data, answer, paces
):
    station = lose(start("[duel]\npaces = 5\n"), "settings.toml", data)
    station.press("NEXT")
    assert "newest backup" in station.words
    station.press(answer)
    station = start()
    assert (station.session.settings["duel.paces"], station.session.settings.problems) == (
        paces,
        [],
    )
    kept = [path.read_bytes() for path in (tmp_path / "data").glob("settings.damaged-*")]
    assert kept == [data] * (data is not None)


@pytest.mark.parametrize("part", ["draw", "tick", "controls", "camera_request", "warning", "rows"])
def test_a_bug_in_a_screen_is_logged_and_returns_to_the_same_game(
    start, monkeypatch, tmp_path, part
):
    station = start()
    station.press("NEXT NEXT NEXT DODGE")
    match = station.screen.match
    owner, name = (widgets, "draw_rows_and_panel") if part == "draw" else (PauseMenu, part)
    monkeypatch.setattr(owner, name, fail)
    station.hold("BACK")
    assert station.screen.match is match and "Dodged" in station.words
    station.press("NEXT DODGE")
    assert station.fight.throws == 2
    station.close()
    assert "ZeroDivisionError: a bug" in (tmp_path / "data" / "station.log").read_text()


def test_a_bug_in_a_button_changes_nothing(start, monkeypatch):
    station = start()
    station.press("NEXT NEXT NEXT")
    monkeypatch.setattr(FightPrompt, "step_hand", fail)
    station.press("PLUS")
    assert "Something went wrong" in station.words
    station.press("DODGE")
    assert station.fight.throws == 1


def test_a_state_that_cannot_be_drawn_can_be_undone(start, monkeypatch):
    station = start()
    station.press("NEXT NEXT NEXT")
    draw_stage = fight_board.Stage

    def fail_after_a_call(canvas, fight):
        return (fail if fight.call else draw_stage)(canvas, fight)

    monkeypatch.setattr(fight_board, "Stage", fail_after_a_call)
    station.press("DODGE")
    station.wait_for("cannot be shown")
    station.choose("Undo")
    assert "Show 5 cards" in station.words


def test_a_game_that_breaks_the_main_menu_can_be_voided(start, monkeypatch):
    start().press("NEXT NEXT NEXT")
    monkeypatch.setattr(FIGHT, "view", fail)
    station = start()
    station.wait_for("cannot be shown")
    station.choose("Void")
    assert "Other fights" in station.words and statuses(station) == ["void"]


def test_a_wall_clock_that_jumps_changes_no_order_and_no_timer(start, lose, monkeypatch, tmp_path):
    station = start()
    for number, moment in enumerate([4e9, 0.0, 1.7e9, 1e6]):
        monkeypatch.setattr(time, "time", lambda moment=moment: moment)
        station.session.settings["duel.left"] = f"Rider {number}"
        station.press("HIT NEXT NEXT DODGE")
        monkeypatch.setattr(time, "time", lambda moment=moment: moment + 86400)
        station.press("NEXT DODGE", pause=0.1)
        assert station.fight.throws == 1  # still within the second after a call
        station.now += 60
        station.win_with_a_royal_flush()
        station.press("NEXT")
        station = start()
        for backup in (tmp_path / "data" / "backups").glob(f"journal-{number + 1}.*"):
            os.utime(backup, (moment, moment))
    entries = station.session.evening.history.entries()
    assert [entry.result.names[0] for entry in entries] == [f"Rider {n}" for n in range(4)]
    assert all(60 < entry.seconds < 90 for entry in entries)
    assert lose(station).backups.offer.holdings[0] == "4 games"


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """A stand-in that notes what it was asked, and refuses to reboot."""
    script = tmp_path / "bin" / "systemctl"
    script.parent.mkdir()
    script.write_text(
        '#!/bin/sh\necho "$2" > "$0.asked"\n[ "$2" = poweroff ] || { echo Denied >&2; exit 1; }\n'
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(script.parent))
    return script.with_suffix(".asked")


def test_the_service_can_be_shut_down_and_says_why_if_it_cannot(
    start, systemctl, monkeypatch, tmp_path
):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    station = start()
    station.choose("Shut down")
    station.press("HIT")
    station.wait_for(lambda: systemctl.exists() and systemctl.read_text() == "poweroff\n")
    station.press("BACK")
    station.choose("Restart")
    station.press("HIT")
    station.wait_for("That did not work. Denied")


def test_a_laptop_is_never_shut_down(start, systemctl):
    station = start()
    station.choose("Station")
    assert station.has_row("Quit") and not station.has_row("Shut down")
    station.choose("Quit")
    station.press("HIT")
    assert not station.session.is_running and not systemctl.exists()
