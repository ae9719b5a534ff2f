"""Whatever is pressed, nothing crashes, and every screen has a way out."""

import random
from collections import Counter

import pytest

from duelstation.devices.buttons import Button
from duelstation.evening import Player
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.modes import CardEntry
from duelstation.session.play.game_mode import GameMode
from tests.games.helpers import STORIES
from tests.pages.phone import free_port, web_settings
from tests.station.driver import SUBMENUS

WEIGHTS = {"NEXT": 10, "MINUS": 5, "PLUS": 2, "HIT": 4, "DODGE": 2, "BACK": 2}
NAMES = ["Ann", "Zoë", "O'Hara", "=1+1", "李", "Left", "W" * 100, *"BCDEF"]


class Monkey:
    def __init__(self, station, seed):
        self.station, self.session, self.chance = station, station.session, random.Random(seed)
        self.visits, self.paths = Counter(), self._paths()
        self.presses, self.screens, self.games = 0, Counter(), Counter()

    def press(self, name, held=False):
        station, button = self.station, Button[name]
        station.now += self.chance.choice((0.1, 0.3, 1.1, 1.1, 7))
        station.devices.box.edge(button, True)
        station.now += 1 if held else 0.05
        station.devices.box.edge(button, False)
        station.station.step()
        assert self.session.failsafe.faults == 0, "see the captured log"
        self.session.is_running = True  # Quit is one of the rows

    def wander(self, presses):
        for _ in range(presses):
            (name,) = self.chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
            screen = self.station.screen
            if isinstance(screen, CardEntry) and self.chance.random() < 0.4:
                name = "BACK"  # or else keying cards would use up half of the presses
            if screen.takes_text:
                screen.type(self.chance.choice(NAMES))
            self.screens[type(screen).__name__] += 1
            if isinstance(screen, GameMode):
                self.games[screen.match.spec.name] += 1
            assert screen is self.session.modes[0] or Button.BACK in screen.controls()
            self.press(name, held=self.chance.random() < 0.06)
            self.presses += 1

    def find_the_way_out(self):
        """Holding BACK leads home, or to a pause menu whose second row does."""
        for _ in range(4):
            if len(self.session.modes) == 1:
                return
            if self.station.screen.title == "Paused" and self.station.screen.list.place == 0:
                self.press("MINUS")
                self.press("NEXT")
            else:
                self.press("BACK", held=True)
        raise AssertionError(f"no way out of: {self.station.words}")

    def visit_next_row(self):
        """Every row gets its turn; now and then a game that waits is resumed instead."""
        path = min(self.chance.sample(self.paths, len(self.paths)), key=self.visits.__getitem__)
        if self.chance.random() < 0.25:
            path = (0,)
        self.visits[path] += 1
        for place in path:
            self.station.screen.list.place = place
            self.press("NEXT")

    def _paths(self):
        """The places to choose, from the main menu, to reach each row of it and its submenus."""
        paths, modes = [], self.session.modes
        for place, row in enumerate(modes[0].rows()):
            if row.label in SUBMENUS:
                row.action()
                paths += [(place, inner) for inner in range(len(modes.top.rows()))]
                modes.go_home()
            else:
                paths.append((place,))
        return paths


def run_monkey(start, seed, presses):
    random.seed(seed)
    station = start(web_settings(free_port(), enabled=False))
    if seed % 2:
        station.session.evening.roster.put(Player(n, ("Bluff",), 9) for n in NAMES)
    monkey = Monkey(station, seed)
    while monkey.presses < presses:
        monkey.visit_next_row()
        monkey.wander(
            min(presses - monkey.presses, monkey.chance.choice((5, 20, 40, presses // 40)))
        )
        monkey.find_the_way_out()
    states = [match.latest.state.report() for match in station.session.games.waiting]
    stored = start().journal
    games = StoredGames(stored, float)
    assert sorted(map(str, states)) == sorted(str(m.latest.state.report()) for m in games.waiting)
    assert "unreadable" not in {entry.result.status for entry in games.evening.history.entries()}
    return monkey


def test_two_thousand_random_presses(start):
    assert len(run_monkey(start, 1, 2000).screens) > 15


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_a_hundred_thousand_random_presses_in_ten_runs(start, seed):
    monkey = run_monkey(start, seed, 10_000)
    print(dict(monkey.screens), dict(monkey.games))
    assert set(monkey.games) >= {"huckster", *STORIES}
