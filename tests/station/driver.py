"""Drives the real station through gpiozero's mock pins, on a clock that the test moves."""

import time

from gpiozero import Device

from duelstation.devices.buttons import DEFAULT_PINS, Button
from duelstation.record import parse_line
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.station import Station
from tests.session.ear import Ear

SUBMENUS = "Other fights", "Story games", "The evening", "Station"


def actions(record):
    return [action for line in record.split(";") if (action := parse_line(line.strip()))]


class Driver:
    def __init__(self, data, cameras=("none",), size=(800, 480)):
        self.now = 100.0
        self.station = Station(data, cameras=cameras, size=size, clock=lambda: self.now)
        self.data, self.session, self.devices = data, self.station.session, self.station.devices
        self.journal, self.backups = self.session.games.journal, self.station.backups
        self.ear = Ear(self.session)
        self.station.step()

    def close(self):
        self.station.__exit__()

    @property
    def screen(self):
        return self.session.modes.top

    @property
    def canvas(self):
        return self.station.display.window.canvas

    @property
    def words(self):
        return " ".join(self.canvas.words)

    @property
    def fight(self):
        modes = reversed(self.session.modes)
        return next(mode.match.latest.state for mode in modes if isinstance(mode, FightMode))

    def press(self, buttons, held=0.05, pause=1.1):
        for name in buttons.split():
            pin = Device.pin_factory.pin(DEFAULT_PINS[Button[name]])
            self.now += pause
            pin.drive_low()
            self.station.step()
            self.now += held
            self.station.step()
            pin.drive_high()
            self.settle()

    def hold(self, button):
        self.press(button, held=1.0)

    def settle(self):
        self.station.step()
        if not self.journal.failure:
            self.journal.flush(0.5)
        self.station.step()

    def wait(self, seconds):
        """Moves the clock on, a quarter of a second at a time."""
        for _ in range(round(seconds * 4)):
            self.now += 0.25
            self.settle()

    def open_game(self, record, game="huckster"):
        """Puts it on the screen. A `record` has a semicolon between its lines."""
        match = self.session.games.begin(game, actions(record))
        self.session.play(match)
        self.settle()
        return match

    def act(self, record):
        for action in actions(record):
            self.screen.act(action)
            self.settle()

    def has_row(self, label):
        return any(row.label.startswith(label) for row in self.screen.list.rows())

    def choose(self, label):
        """Walks down the menu to a row, and chooses it. The main menu's submenus are tried too."""
        if self.screen is self.session.modes[0] and not self.has_row(label):
            for submenu in SUBMENUS:
                self.choose(submenu)
                if self.has_row(label):
                    break
                self.press("BACK")
        for _ in range(60):
            if self.screen.list.current.label.startswith(label):
                return self.press("NEXT")
            self.press("MINUS")
        raise AssertionError(f"no row {label!r} in: {self.words}")

    def step_to(self, hand):
        """Presses PLUS until this hand stands."""
        for _ in range(12):
            self.press("PLUS")
            if self.screen.prompt.hand.hand.label == hand:
                return
        raise AssertionError(f"PLUS never reached {hand}")

    def win_with_a_royal_flush(self):
        self.step_to("Royal Flush")
        self.press("HIT")
        self.now += 4  # for which the ending takes no notice of NEXT

    def wait_for_slides(self):
        """The standings are counted on another thread, which the clock must not outrun."""
        self.wait_for(lambda: "standings" in [slide.kind for slide in self.screen.slides])
        self.settle()

    def wait_for(self, words, seconds=30):
        """Real time passes here, for the camera's threads."""
        deadline = time.monotonic() + seconds
        while not (words() if callable(words) else words in self.words):
            assert time.monotonic() < deadline, f"never saw {words!r} in: {self.words}"
            time.sleep(0.02)
            self.now += 0.02
            self.station.step()


class HeldUp:
    """A camera that sees whatever the test holds up."""

    def __init__(self, frame):
        self.frame = frame

    def read(self):
        time.sleep(0.03)
        return self.frame

    def close(self):
        pass
