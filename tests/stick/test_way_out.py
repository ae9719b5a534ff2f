"""Every way out of a station that has not saved everything."""

import os
import signal
import sqlite3
import threading
from contextlib import contextmanager

import pygame
import pytest

from duelstation.evening import Player
from duelstation.journal import Journal
from duelstation.screen import display
from duelstation.session.core.jobs import Job
from duelstation.station import Station
from duelstation.stick.backup import read_backup
from tests.station.driver import actions
from tests.stick.conftest import play
from tests.stick.test_menu import do

LOSS = "The latest changes, with play in 2 games, are NOT SAVED, and will be lost."


@pytest.fixture
def card(monkeypatch):
    """A card that refuses the journal's writes while `is_full`, and stalls them while held."""

    class Card:
        is_full = False
        answering = threading.Event()

        @contextmanager
        def stalled(self):
            self.answering.clear()
            try:
                yield
            finally:
                self.answering.set()

    class Connection(sqlite3.Connection):
        def execute(self, *statement):
            if threading.current_thread().name == "journal":
                card.answering.wait(60)
                if card.is_full:
                    raise sqlite3.OperationalError("database or disk is full")
            return super().execute(*statement)

    card, connect = Card(), sqlite3.connect
    card.answering.set()
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **o: connect(*a, **o, factory=Connection))
    return card


def lose_two_games(station, card):
    play(station, "Ann", "Bo")
    card.is_full = True
    play(station, "Cy", "Di")
    play(station, "Ed", "Flo")
    station.wait_for("UNSAVED")


def close_the_window(station):
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    station.station.step()


def back_up(station):
    station.press("NEXT")
    station.wait_for(lambda: not isinstance(station.screen, Job))
    station.press("BACK")


@pytest.mark.parametrize("way", ["Quit", "Shut down", "Restart", "window", "failsafe", "Restore"])
def test_each_way_out_names_the_loss_and_backs_up_there_and_then(
    start, card, stick, monkeypatch, tmp_path, way
):
    if way in ("Shut down", "Restart"):
        monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    station = start()
    do(station, "Back up")
    station.session.modes.go_home()
    lose_two_games(station, card)
    if way == "window":
        close_the_window(station)
    elif way == "failsafe":
        monkeypatch.setattr(display, "draw_fight", None)
        station.session.play(station.session.games.reopen_last())
        station.wait_for("Stop the station")
        station.choose("Stop the station")
    elif way == "Restore":
        do(station, "Restore", "duelstation-backup-1")
    else:
        station.choose(way)
    assert LOSS in station.words and station.session.is_running
    back_up(station)
    newest = max(stick.iterdir())
    assert read_backup(newest).games == 3
    assert f"restore {newest.name}" in station.words and "lost" not in station.words
    assert station.session.is_running
    if way not in ("Shut down", "Restart"):
        station.press("HIT")
        station.wait_for(lambda: not station.session.is_running)


def test_a_backup_that_failed_or_is_out_of_date_rescues_nothing_new(
    start, card, stick, failing_sync
):
    station = start()
    lose_two_games(station, card)
    station.choose("Quit")
    failing_sync(stick, 1)
    back_up(station)
    assert LOSS in station.words
    back_up(station)
    station.session.evening.roster.put([Player("Gus")])
    station.settle()
    assert "The changes since duelstation-backup-1 are NOT SAVED" in station.words


def test_a_window_closed_before_a_slow_write_waits_for_it(start, card, monkeypatch):
    monkeypatch.setattr(Journal, "stall_seconds", 1000)
    station = start()
    station.open_game("fighter Ann 52; fighter Bo 52; first Ann")
    with card.stalled():
        station.press("DODGE")
        close_the_window(station)
        close_the_window(station)
        assert "with play in 1 game, are NOT SAVED" in station.words
        station.press("DODGE")
        assert station.screen is station.session.game and station.ear.unrecorded == set()
        close_the_window(station)
        assert station.session.is_running
    station.wait_for(lambda: not station.session.is_running)


def test_with_all_saved_the_window_closes_at_once_and_nothing_is_logged(start, caplog):
    station = start()
    play(station, "Ann", "Bo")
    assert station.journal.flush()
    close_the_window(station)
    assert not station.session.is_running
    start()
    assert "UNSAVED" not in caplog.text


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_that_cannot_ask_names_the_loss(
    cli, card, pins, monkeypatch, caplog, tmp_path, number
):
    def play_and_be_stopped(station):
        card.is_full = True
        games = station.session.games
        station.session.play(games.begin("huckster", actions("fighter A 52; fighter B 52")))
        os.kill(os.getpid(), number)
        run(station)

    run, handler = Station.run, signal.getsignal(signal.SIGTERM)
    monkeypatch.setattr(Station, "run", play_and_be_stopped)
    cli("--data", tmp_path, "--camera", "none")
    signal.signal(signal.SIGTERM, handler)
    words = "database or disk is full. The latest changes, with play in 1 game, are NOT SAVED"
    assert words in caplog.text and words in (tmp_path / "station.log").read_text()
