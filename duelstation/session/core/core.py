"""The parts of the running station that any mode may use."""

import itertools
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from duelstation.cards import Card
from duelstation.devices.buttons import ButtonBox, GpioButtons
from duelstation.devices.feed import Feed
from duelstation.devices.lamp import Lamp
from duelstation.doctor.finding import Finding
from duelstation.games import SPECS
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, short_name
from duelstation.journal import Backups, Contents, Journal
from duelstation.record import Action
from duelstation.session.camera.cameras import Cameras
from duelstation.session.camera.kept_videos import KeptVideos
from duelstation.session.core.back_up import BackingUp
from duelstation.session.core.jobs import Jobs
from duelstation.session.core.match import Match
from duelstation.session.core.organiser import Organiser
from duelstation.session.core.requests import Requests
from duelstation.session.core.standings import StandingsCounter
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.core.way_out import WayOut
from duelstation.session.directions import DirectionFinder
from duelstation.session.modes import Callback, Menu, Mode, ModeStack
from duelstation.session.view import EveningView
from duelstation.settings import Settings
from duelstation.system.folder import VIDEOS_NAME
from duelstation.system.keys import Keys
from duelstation.vision import Array


class Machine(NamedTuple):
    """What lies around the session. Whatever needs pygame comes as a function."""

    box: ButtonBox
    gpio: GpioButtons
    lamps: tuple[Lamp, Lamp]
    feeds: Sequence[Feed]
    backups: Backups
    keys: Keys
    check_sound: Callable[[], Finding]
    check_screen: Callable[[], Finding]
    draw_hand: Callable[[Sequence[Card]], Array]
    prepare_report: Callable[[Path, dict[str, Finding], Contents], Callable[[], bytes]]
    is_service: bool = False  # so that quitting would only start it again


class PagesState(NamedTuple):
    """How the phone pages' server is doing."""

    is_serving: bool = False
    problem: str | None = None


class Core:
    """The session as its modes see it. `Session` adds the modes themselves, and the view."""

    def __init__(
        self, journal: Journal, settings: Settings, machine: Machine, clock: Callable[[], float]
    ) -> None:
        self.settings = settings
        self.machine = machine
        self.clock = clock
        self.data = journal.path.parent
        self.games = StoredGames(journal, clock)
        self.evening = self.games.evening
        self.modes = ModeStack(clock)
        self.organiser = Organiser(self.games, settings, self.modes)
        self.requests = Requests(self.evening, clock)
        self.cameras = Cameras(machine.feeds)
        self.executor = ThreadPoolExecutor(1, "odds")
        self.jobs = Jobs(self.modes)
        self.backing_up = BackingUp(self.modes, self.jobs, journal, settings)
        self.way_out = WayOut(self.modes, self.games, settings, self.backing_up)
        self.standings = StandingsCounter(self.evening, self.evening_view)
        self.directions = DirectionFinder(settings, self.executor, clock)
        self.kept_videos = KeptVideos(self.data / VIDEOS_NAME, settings)
        self.pages = PagesState()
        self.plays = 0  # how many times the lane has taken up a game
        self.is_running = True
        self.wants_restart = False
        self._changes = itertools.count(1)
        self._evening_view = lru_cache(1)(self._new_evening_view)

    def play(self, match: Match) -> None:
        """Gives a game the buttons and the camera."""
        raise NotImplementedError

    def check_free(self, match: Match) -> None:
        """Refuses a fight if one of its players is fighting anywhere else."""
        raise NotImplementedError

    def begin(
        self, game: str, opening: list[Action], practice: bool = False, challenge: str | None = None
    ) -> None:
        """Stores a new game, and plays it."""
        if SPECS[game].has_standings and not practice:
            self.check_free(Match.begin(game, opening, None, self.clock))  # which stores nothing
        self.play(self.games.begin(game, opening, practice, challenge))

    def spoken_name(self, name: str) -> str | None:
        roster = self.evening.roster
        player = roster.find(roster.todays_name(name))
        return player.spoken if player else None

    def say_name(self, name: str) -> None:
        """Says a player's name as it would be in a fight."""
        player = self.evening.roster.require(name)
        speech = FreeText(short_name(player.name, ()), "That name cannot be spoken.", player.name)
        self.modes.announce(Event(EventKind.FOUND, speech=(speech,)))

    def evening_view(self) -> EveningView:
        # A move in an unfinished game changes none of this, which keeps each throw cheap.
        playing = tuple(match for match in self.games.waiting if not match.latest.state.over)
        moves = sum(match.latest.position for match in playing)
        return self._evening_view(self.evening.revision - moves, playing)

    def quit(self) -> None:
        """Stops, but asks first if anything would be lost."""
        self.way_out.quit(self.stop)

    def stop(self) -> None:
        self.is_running = False

    def restart(self) -> None:
        """Stops, and asks to be started afresh, as after a restore."""
        self.wants_restart = True
        self.stop()

    def close(self) -> None:
        self.kept_videos.close()
        self.executor.shutdown()
        self.standings.close()
        self.cameras.close()

    def _new_evening_view(self, *_moment: Hashable) -> EveningView:
        queue = self.evening.queue
        changes = next(self._changes)
        waiting = tuple(queue.waiting)
        return EveningView(
            self.evening.number, changes, waiting, queue.showdown, self.evening.billing()
        )


@dataclass(eq=False)
class CoreMenu(Menu):
    """A menu that needs only the core to make its rows."""

    core: Core

    def to(self, mode: Callable[[Core], Mode]) -> Callback:
        """A row's action, which opens another mode that needs only the core."""
        return self.opener(mode, self.core)
