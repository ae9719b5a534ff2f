import io
import json
import os
import sqlite3
import sys
from typing import NamedTuple

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["DUELSTATION_STICK"] = os.devnull  # random presses must not find a real stick
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch):
    from duelstation.cli import main

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def fan():
    """Draws a hand such as "As Kd" as a camera would see it."""
    from duelstation.cards import parse_cards
    from duelstation.look.fan import draw_fan

    return lambda text: draw_fan(parse_cards(text))


@pytest.fixture
def connections(monkeypatch):
    """Every SQLite connection that is opened from now on."""
    opened, connect = [], sqlite3.connect

    def connect_and_note(*args, **options):
        opened.append(connect(*args, **options))
        return opened[-1]

    monkeypatch.setattr(sqlite3, "connect", connect_and_note)
    return opened


@pytest.fixture
def pins():
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory

    Device.pin_factory = factory = MockFactory()
    yield factory
    factory.close()
    Device.pin_factory = None


@pytest.fixture
def start(tmp_path, pins):
    """Starts a station on the test's data folder, stopping any earlier one first."""
    from tests.station.driver import Driver

    running = []

    def start(settings=None, **options):
        while running:
            running.pop().close()
        if settings is not None:
            (tmp_path / "data").mkdir(exist_ok=True)
            (tmp_path / "data" / "settings.toml").write_text(settings, "utf-8")
        running.append(Driver(tmp_path / "data", **options))
        return running[-1]

    yield start
    while running:
        running.pop().close()
