import time
from contextlib import closing

import pytest

from duelstation.evening import join_evenings
from duelstation.journal import Journal
from duelstation.record import Action, parse_line
from duelstation.session import Organiser
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.modes import ModeStack
from duelstation.settings import Settings


class Lane:
    """Stored games on a real journal, with a clock that the test moves."""

    def __init__(self, data):
        self.data, self.now = data, 0.0
        self._open()

    def _open(self, settings=None):
        self.journal = Journal(self.data / "journal.sqlite3", join_evenings)
        self.games = StoredGames(self.journal, lambda: self.now)
        self.settings = settings or Settings(self.data / "settings", read_only=True)
        self.organiser = Organiser(self.games, self.settings, ModeStack(lambda: self.now))
        self.evening = self.games.evening

    def restart(self):
        self.close()
        self._open()

    def close(self):
        self.journal.close()

    @property
    def queue(self):
        return self.evening.queue

    @property
    def titles(self):
        return [challenge.title for challenge in self.queue.waiting]

    def begin(self, left, right, rules=()):
        opening = [*map(parse_line, rules), *(Action.of("fighter", n, 52) for n in (left, right))]
        return self.games.begin("huckster", [*opening, Action.of("first", left)])

    def duel(self, left, right, lines="hand royal_flush; hit", seconds=0, rules=()):
        """By default the left wins. Returns the game's id."""
        match = self.begin(left, right, rules)
        for line in lines.split(";"):
            match.act(parse_line(line))
        self.now += seconds
        self.games.close(match)
        return match.id

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.01)

    def entry(self, game_id):
        return self.evening.history.entry(game_id)


@pytest.fixture
def lane(tmp_path):
    with closing(Lane(tmp_path / "data")) as lane:
        yield lane
