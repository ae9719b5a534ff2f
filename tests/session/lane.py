"""A session with no screen, on a clock that the test moves."""

import time
from contextlib import ExitStack, closing

from duelstation._session import Session
from duelstation.devices.buttons import Button, Press
from duelstation.journal import Journal
from duelstation.settings import Settings


class Lane(ExitStack):
    def __init__(self, data, feeds=()):
        super().__init__()
        self.now, self.events = 100.0, []
        self.journal = self.enter_context(closing(Journal(data / "journal.sqlite3")))
        self.settings = self.enter_context(closing(Settings(data / "settings.toml")))
        session = Session(self.journal, self.settings, feeds, lambda: self.now)
        self.session = self.enter_context(closing(session))
        session.listeners.append(self.events.extend)

    @property
    def game(self):
        return self.session.view.game

    def press(self, buttons):
        for name in buttons.split():
            self.now += 1.1
            self.session.press(Press(Button[name]))
            self.settle()

    def choose(self, label):
        rows = self.session.modes.top.list
        rows.place = [row.label for row in rows.rows()].index(label)
        self.press("NEXT")

    def settle(self):
        assert self.journal.flush()
        self.session.update()

    def wait_until(self, has_happened):
        """Real time passes here, for the camera's threads."""
        deadline = time.monotonic() + 60
        while not has_happened():
            assert time.monotonic() < deadline, self.game
            time.sleep(0.01)
            self.settle()

    def take_events(self):
        """The kinds of event since the last call, without the click of each press."""
        kinds = [event.kind.name for event in self.events if event.kind.name != "PRESSED"]
        self.events.clear()
        return kinds
