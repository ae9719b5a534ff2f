"""The running station, with no screen, sound or network of its own."""

import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from duelstation._session.background import BackgroundResult
from duelstation._session.cameras import Cameras
from duelstation._session.check_mode import CheckMode
from duelstation._session.dealer import DrawHand, PracticeCamera
from duelstation._session.draft import FightStarter
from duelstation._session.failsafe import Failsafe
from duelstation._session.fight_mode import FightMode
from duelstation._session.game_mode import GameMode
from duelstation._session.match import Match, Step
from duelstation._session.modes import Callback, Mode, ModeStack
from duelstation._session.organiser import Organiser
from duelstation._session.stored_games import StoredGames
from duelstation._session.story_mode import StoryMode
from duelstation._session.view import EveningView, Odds, PublicView
from duelstation.devices.buttons import Button, Press
from duelstation.devices.feed import Feed
from duelstation.errors import DuelstationError
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import CHECK, CheckPrompt, FightPrompt
from duelstation.games.spec import GameSpec
from duelstation.games.story import StoryPrompt
from duelstation.journal import Journal
from duelstation.record import Action
from duelstation.settings import Settings

_MODES: dict[type, type[GameMode[Any]]] = {
    FightPrompt: FightMode,
    CheckPrompt: CheckMode,
    StoryPrompt: StoryMode,
}
_SETTINGS_RETRY_SECONDS = 2.0


class Session:
    """Takes proposals from buttons, cameras and phones, and gives one `view` and its events.

    One thread uses it, and calls `update` on every turn of its loop. Front ends add themselves
    to the `listeners`, `warning_sources` and `pause_menus`.
    """

    def __init__(
        self,
        journal: Journal,
        settings: Settings,
        feeds: Sequence[Feed] = (),
        clock: Callable[[], float] = time.monotonic,
        draw_hand: DrawHand | None = None,
    ) -> None:
        self.settings, self.clock, self._draw_hand = settings, clock, draw_hand
        self.games, self.modes = StoredGames(journal, clock), ModeStack(clock)
        self.evening, self.organiser = self.games.evening, Organiser(self.games, settings)
        self.cameras, self.executor = Cameras(feeds), ThreadPoolExecutor(1, "odds")
        self.starter = FightStarter(settings, self.games, self.play)
        self.failsafe = Failsafe(self.modes, self.games, self.play, self.stop)
        self.listeners: list[Callable[[Sequence[Event]], object]] = []
        self.warning_sources: list[Callable[[], Sequence[str]]] = []
        self.pause_menus: dict[type, Callable[[Any], Mode]] = {}
        self.is_running = True
        self.inputs = self.attempts = 0  # presses, keys and clicks; those and phones' commands
        self.last_press: tuple[Button | None, float] = None, 0.0
        self._odds = BackgroundResult(self.executor, _odds_of)
        self._evening_key: object = None
        self._evening_view = EveningView(0, 0, (), None)
        self._known_damage, self._retry_at = journal.set_aside_as, 0.0

    @property
    def game(self) -> GameMode[Any] | None:
        """The game in play, which may be under a menu."""
        return next((mode for mode in reversed(self.modes) if isinstance(mode, GameMode)), None)

    @property
    def view(self) -> PublicView:
        match = self.game.match if self.game else None
        return PublicView(
            game=match.shown.view if match else None,
            is_practice=match is not None and match.is_practice,
            odds=self._odds_on_show(match),
            is_lamp_lit=self.modes.top.lights_lamp(),
            evening=self._view_evening(),
            warning=" · ".join(self._warnings()),
        )

    def play(self, match: Match) -> None:
        """Gives a game the buttons and the camera."""
        kind = _MODES[type(match.latest.prompt)]
        mode = kind(match, self.games, self.cameras, self.settings)
        mode.pause_menu = self.pause_menus.get(kind)
        if match.is_practice and self._draw_hand:
            mode.practice_camera = PracticeCamera(self._draw_hand)
        self.modes.open(mode)

    def begin(self, spec: GameSpec[Any]) -> None:
        """Plays a game that needs no set-up. An unended campaign resumes, so it never forks."""
        games = self.games
        unended = [m for m in games.waiting if m.spec is spec and not m.latest.state.over]
        if spec.is_campaign and unended:
            self.play(unended[0])
        else:
            self.play(games.begin(spec.name, games.legacy(spec.name)))

    def begin_check(self, opening: list[Action]) -> None:
        self.cameras.dismiss()  # a duel's hand may still be in view
        self.play(self.games.begin(CHECK.name, opening))

    def press(self, press: Press) -> None:
        """Does what a button means now. Raises a DuelstationError if the rules refuse it."""
        self.inputs += 1
        self.last_press = press.button, self.clock()
        if control := self.modes.top.controls().get(press.button):
            self._announce([Event(EventKind.PRESSED)])
            if press.held and control.held:
                control = control.held
            control.action()

    def attempt(self, action: Callback) -> None:
        """Runs something that a user asked for. A refusal is announced, and a fault survived."""
        self.attempts += 1
        try:
            action()
        except DuelstationError as error:
            self._announce([Event(EventKind.REFUSED, str(error))])
        except Exception as error:
            self.failsafe.recover(error, was_drawing=False)

    def update(self) -> Hashable:
        """Takes the camera's proposal, and announces each step that has been saved.

        The result changes whenever the top mode has something new to show.
        """
        self.games.catch_up()
        change = self.modes.top.tick()
        for step in self.game.match.catch_up() if self.game else ():
            self._announce(step.events())
        self.cameras.request = self.modes.top.camera_request()
        if self.settings.failure and self.clock() >= self._retry_at:
            self._retry_at = self.clock() + _SETTINGS_RETRY_SECONDS
            self.settings.retry()
        return change

    def stop(self) -> None:
        self.is_running = False

    def close(self) -> None:
        self.executor.shutdown()
        self.cameras.close()

    def _announce(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.notice:
                self.modes.tell(event.notice)
        for listener in self.listeners:
            listener(events)

    def _odds_on_show(self, match: Match | None) -> Odds | None:
        """The odds as last worked out for this game, until those for its latest step are ready."""
        if match is None or not self.settings["duel.odds_bar"]:
            return None
        self._odds.get(match, match.shown, self.settings["duel.hit_rate"])
        answered, odds = self._odds.last or (None, None)
        return odds if answered is match else None

    def _view_evening(self) -> EveningView:
        # A move in an unfinished game changes none of this, which keeps each throw cheap.
        playing = [match for match in self.games.waiting if not match.latest.state.over]
        key = self.evening.revision - sum(match.latest.position for match in playing), playing
        if key != self._evening_key:
            queue, changes = self.evening.queue, self._evening_view.changes + 1
            view = EveningView(self.evening.number, changes, tuple(queue.waiting), queue.showdown)
            self._evening_key, self._evening_view = key, view
        return self._evening_view

    def _warnings(self) -> list[str]:
        journal = self.games.journal
        warnings = [warning for source in self.warning_sources for warning in source()]
        if self.games.is_failing:
            warnings.insert(0, f"UNSAVED: {journal.failure or 'the disk is slow'}. Play goes on.")
        elif self.settings.failure:
            warnings.insert(0, f"Settings are not saved: {self.settings.failure}.")
        elif journal.set_aside_as != self._known_damage:
            warnings.append("The journal was damaged and set aside; all is saved again.")
        return warnings


def _odds_of(match: Match, step: Step, hit_percent: int) -> tuple[Match, Odds | None]:
    chance = match.spec.odds(step.state, hit_percent / 100)
    return match, None if chance is None else Odds(chance, hit_percent)
