"""A session with no screen, on a clock that the test moves."""

import time
from contextlib import ExitStack, closing
from functools import partial
from types import SimpleNamespace

import numpy as np

from duelstation.devices.buttons import Button, ButtonBox, GpioButtons, Press
from duelstation.doctor.finding import stand_in
from duelstation.games import SPECS
from duelstation.journal import Backups, Journal
from duelstation.record import parse_line
from duelstation.session import Machine, Session
from duelstation.session.story.menu import StoryMenu
from duelstation.settings import Settings
from duelstation.system.keys import Keys
from tests.session.ear import Ear


class Lane(ExitStack):
    def __init__(self, data, feeds=()):
        super().__init__()
        self.now = 100.0
        self.events = []
        self.journal = self.enter_context(closing(Journal(data / "journal.sqlite3")))
        self.settings = self.enter_context(closing(Settings(data / "settings.toml")))
        box = ButtonBox()
        machine = Machine(
            box=box,
            gpio=GpioButtons(box, {}),
            lamps=(SimpleNamespace(pin=26), SimpleNamespace(pin=16)),
            feeds=feeds,
            backups=self.enter_context(closing(Backups(self.journal, data / "backups"))),
            keys=self.enter_context(closing(Keys(data / "keys.json"))),
            check_sound=lambda: stand_in("No sound."),
            check_screen=lambda: stand_in("No screen."),
            draw_hand=lambda cards: np.zeros((540, 960, 3), np.uint8),
            prepare_report=lambda *_: bytes,
        )
        session = Session(self.journal, self.settings, machine, lambda: self.now)
        self.session = self.enter_context(closing(session))
        session.listeners.append(self.events.extend)
        self.ear = Ear(session)

    @property
    def game(self):
        return self.session.view.game

    @property
    def fight(self):
        return self.session.game.match.latest.state

    def begin(self, *lines, game="huckster"):
        self.session.play(self.session.games.begin(game, [*map(parse_line, lines)]))
        self.settle()

    def begin_story(self, game):
        """As the Story games menu would, but with no press."""
        self.session.modes.open(menu := StoryMenu(self.session))
        title, _ = SPECS[game].menu_entry()
        next(row for row in menu.rows() if row.label == title).action()

    def press(self, buttons, pause=1.1):
        """A button in lower case is held."""
        for name in buttons.split():
            self.now += pause
            self.settle()
            self.session.attempt(
                partial(self.session.press, Press(Button[name.upper()], name.islower()))
            )
            self.settle()
        assert self.session.failsafe.faults == 0, "see the captured log"

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.now += 0.25
            self.settle()

    def choose(self, label):
        rows = self.session.modes.top.list
        rows.place = [row.label for row in rows.rows()].index(label)
        self.press("NEXT")

    def settle(self):
        """The writer is held up while the session acts, so that every run hears the same."""
        for _ in range(2):
            assert self.journal.flush()
            with self.journal.together():
                self.session.update()

    def wait_until(self, has_happened):
        """Real time passes here, for the camera's threads."""
        deadline = time.monotonic() + 60
        while not has_happened():
            assert time.monotonic() < deadline, self.game
            time.sleep(0.01)
            self.settle()

    def take_events(self):
        """The kinds of event since the last call, without each press's click, and mere words."""
        kinds = [event.kind.name for event in self.events]
        self.events.clear()
        return [kind for kind in kinds if kind not in ("PRESSED", "TOLD")]
