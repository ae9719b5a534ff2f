"""The running station, with no screen, sound or network of its own."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from duelstation.devices.buttons import Button, Press
from duelstation.errors import DuelstationError, RuleError
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import FightView
from duelstation.games.spec import Odds
from duelstation.games.spoken import FreeText, phrases
from duelstation.journal import Journal
from duelstation.session.announcer import Announcer
from duelstation.session.away import AwayGames
from duelstation.session.background import BackgroundResult
from duelstation.session.camera.stands import follow_cameras
from duelstation.session.core import Core, Machine, Match, ResultKeeper, Step
from duelstation.session.evening.queue import say_challenge
from duelstation.session.failsafe import Failsafe
from duelstation.session.game_modes import mode_for
from duelstation.session.idleness import Idleness
from duelstation.session.main_menu import MainMenu
from duelstation.session.modes import Callback
from duelstation.session.play.game_mode import GameMode
from duelstation.session.play.recorder import Recorder
from duelstation.session.station.recovery import recovery_warnings, report_start
from duelstation.session.twin_cameras import TwinCameras
from duelstation.session.view import DARK, Glow, Glows, PublicView, Show
from duelstation.settings import Settings

_SETTINGS_RETRY_SECONDS = 2.0


class Session(Core):
    """Takes proposals from buttons, cameras and phones, and gives one `view` and its events.

    One thread uses it, and calls `update` on every turn of its loop. Front ends add themselves
    to the `listeners` and `warning_sources`.
    """

    def __init__(
        self, journal: Journal, settings: Settings, machine: Machine, clock: Callable[[], float]
    ) -> None:
        super().__init__(journal, settings, machine, clock)
        self.modes.open(MainMenu(self))
        self.away = AwayGames(self)
        self.failsafe = Failsafe(self)
        self._announcer = Announcer(self.modes, self.spoken_name)
        self.listeners = self._announcer.listeners
        self.warning_sources: list[Callable[[], Sequence[str]]] = []
        self.inputs = 0  # presses, keys and clicks
        self.attempts = 0  # those, and phones' commands
        self.last_press: tuple[Button | None, float] = None, 0.0
        self._results = ResultKeeper(journal, self.evening.results, lambda: self.game is not None)
        self._idleness = Idleness(self)
        self._recorder = Recorder(self.kept_videos, journal)
        self._odds = BackgroundResult(self.executor, _odds_of)
        self._known_damage = journal.set_aside_as
        self._retry_at = 0.0
        self._camera_warnings: list[str] = []
        self._twins = TwinCameras(self)
        self.warning_sources.append(self._twins.warnings)
        report_start(self)

    @property
    def game(self) -> GameMode[Any] | None:
        """The game in play, which may be under a menu."""
        return next((mode for mode in reversed(self.modes) if isinstance(mode, GameMode)), None)

    @property
    def view(self) -> PublicView:
        game = self.game
        match = game.match if game else None
        return PublicView(
            game=match.shown.view if match else None,
            show=self._show_of(game) if game else Show(),
            is_practice=match is not None and match.is_practice,
            odds=self._odds_on_show(match),
            lamps=self._lamps(),
            slide=self.modes.top.slide,
            evening=self.evening_view(),
            warning=" · ".join(self._warnings()),
            keeps_video=self.settings["video.keep"],
        )

    def play(self, match: Match) -> None:
        if match.id and match not in self.games.waiting:  # a phone has finished it meanwhile
            raise RuleError("That game is over.")
        if not (match.is_practice or match.latest.state.over):
            self.check_free(match)
        self.away.give_up(match)
        self.plays += 1
        self.way_out.note_played(match)
        self.modes.open(mode_for(self, match))

    def check_free(self, match: Match) -> None:
        self.away.check_free(match, is_at_lane=True)

    def press(self, press: Press) -> None:
        """Does what a button means now. Raises a DuelstationError if the rules refuse it."""
        self.inputs += 1
        self.last_press = press.button, self.clock()
        top = self.modes.top
        control = top.controls().get(press.button)
        self._announcer.note_press()
        top.on_press()
        if control is None:
            is_by_ear = self.game is not None and self.game.is_by_ear
            speech = ("That button does nothing here.",) if is_by_ear else ()
            self.modes.announce(Event(EventKind.REFUSED, speech=speech))
        elif press.held and control.held:
            control.held.action()
        else:
            control.action()

    def say_name(self, name: str) -> None:
        if self.game:
            raise RuleError("The voice is busy with a game; try again after it.")
        super().say_name(name)

    def names_to_say(self) -> tuple[str, ...]:
        """What the voice may want soon: the game's names and lines, and the next pair."""
        speech = self.game.prompt.lines_to_say if self.game else ()
        for challenge in self.evening_view().queue[:1]:
            speech += say_challenge(challenge)
        said = phrases(self._announcer.as_spoken(speech))
        return tuple(part.text for part in said if isinstance(part, FreeText))

    def buttons_with_holds(self) -> list[Button]:
        return [button for button, control in self.modes.top.controls().items() if control.held]

    def attempt(self, action: Callback) -> None:
        """Runs something that a user asked for. A refusal is announced, and a fault survived."""
        self.attempts += 1
        try:
            action()
        except DuelstationError as error:
            plain = Event(EventKind.REFUSED, str(error))
            self.modes.announce(self.game.refusal(error) if self.game else plain)
        except Exception as error:
            self.failsafe.recover(error, was_drawing=False)

    def update(self) -> Hashable:
        """Takes the camera's proposal, and announces each step that has been saved.

        The result changes whenever the top mode has something new to show.
        """
        self.games.catch_up()
        self._camera_warnings = follow_cameras(self.machine.feeds, self.settings)
        self._idleness.check(self.inputs)
        top = self.modes.top
        change = top.tick()
        if self.modes.top is not top:  # it closed, and what is under it has yet to be looked at
            change = self.modes.top.tick()
        self._twins.follow()
        self._announcer.announce(self.game)
        recorded = self.game if self.settings["video.keep"] else None
        self._recorder.follow(recorded, self.cameras.answer_to(self.cameras.request), self.clock())
        self.cameras.request = self.modes.top.camera_request()
        if self.settings.failure and self.clock() >= self._retry_at:
            self._retry_at = self.clock() + _SETTINGS_RETRY_SECONDS
            self.settings.retry()
        return change

    def close(self) -> None:
        self._recorder.close()
        self._results.close()
        super().close()

    def _lamps(self) -> Glows:
        glows = next(filter(None, (mode.lamps() for mode in reversed(self.modes))), DARK)
        _, right = self.machine.lamps
        if right.pin is None or self.settings.shares_lamp(len(self.cameras.feeds)):
            # One lamp for both sides cannot say whose throw it is.
            return (Glow.LOCKED, Glow.OFF) if Glow.LOCKED in glows else DARK
        return glows

    def _show_of(self, game: GameMode[Any]) -> Show:
        show = game.show()
        view = game.match.shown.view
        if isinstance(view, FightView) and view.cut and not game.match.is_practice:
            return show._replace(records=self.standings.records(view.names))
        return show

    def _odds_on_show(self, match: Match | None) -> Odds | None:
        """The odds as last worked out for this game, until those for its latest step are ready."""
        if match is None or not self.settings["duel.odds_bar"]:
            return None
        self._odds.get(match, match.shown, self.settings["duel.hit_rate"])
        answered, odds = self._odds.last or (None, None)
        return odds if answered is match else None

    def _warnings(self) -> list[str]:
        journal = self.games.journal
        warnings = [warning for source in self.warning_sources for warning in source()]
        warnings += [*self.jobs.warnings(), *recovery_warnings(self), *self._camera_warnings]
        if self.games.is_failing:
            warnings.insert(0, f"UNSAVED: {journal.failure or 'the disk is slow'}. Play goes on.")
        elif self.settings.failure:
            warnings.insert(0, f"Settings are not saved: {self.settings.failure}.")
        elif journal.set_aside_as != self._known_damage:
            warnings.append("The journal was damaged and set aside; all is saved again.")
        if self.kept_videos.has_failed and self.settings["video.keep"]:
            warnings.append("Video not kept")
        return warnings


def _odds_of(match: Match, step: Step, hit_percent: int) -> tuple[Match, Odds | None]:
    return match, match.spec.odds(step.state, hit_percent / 100)
