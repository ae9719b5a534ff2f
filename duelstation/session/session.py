"""The running station, with no screen, sound or network of its own."""

import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from duelstation.devices.buttons import Button, Press
from duelstation.devices.feed import Feed
from duelstation.errors import DuelstationError
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import CHECK, CheckPrompt, FightPrompt
from duelstation.games.spec import GameSpec
from duelstation.games.story import SecondEditionPrompt, StoryPrompt
from duelstation.journal import Journal
from duelstation.record import Action
from duelstation.session.announcer import Announcer
from duelstation.session.attract import Attract, Slides
from duelstation.session.background import BackgroundResult
from duelstation.session.camera.cameras import Cameras
from duelstation.session.camera.kept_videos import KeptVideos
from duelstation.session.camera.recorder import Recorder
from duelstation.session.camera.stands import follow_cameras
from duelstation.session.core.match import Match, Step
from duelstation.session.core.organiser import Organiser
from duelstation.session.core.result_keeper import ResultKeeper
from duelstation.session.core.standings import Tonight
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.core.way_out import WayOut
from duelstation.session.directions import DirectionFinder
from duelstation.session.failsafe import Failsafe
from duelstation.session.huckster.check_mode import CheckMode
from duelstation.session.huckster.draft import FightStarter
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.session.idleness import Idleness
from duelstation.session.modes.menus import Pick
from duelstation.session.modes.mode import Callback, Mode, ModeStack
from duelstation.session.play.dealer import DrawHand, PracticeCamera
from duelstation.session.play.game_mode import GameMode
from duelstation.session.second_edition_mode import SecondEditionMode
from duelstation.session.story.starts import ways_to_start
from duelstation.session.story.story_mode import StoryMode
from duelstation.session.view import DARK, EveningView, Glow, Glows, Odds, PublicView, Show
from duelstation.settings import Settings
from duelstation.system.folder import VIDEOS_NAME

_MODES: dict[type, type[GameMode[Any]]] = {
    FightPrompt: FightMode,
    CheckPrompt: CheckMode,
    StoryPrompt: StoryMode,
    SecondEditionPrompt: SecondEditionMode,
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
        self.evening = self.games.evening
        self.organiser = Organiser(self.games, settings, self.modes)
        self.cameras, self.executor = Cameras(feeds), ThreadPoolExecutor(1, "odds")
        self.starter = FightStarter(settings, self.games, self.play)
        self.way_out = WayOut(self.modes, self.games, settings)
        self.failsafe = Failsafe(self.modes, self.games, self.play, self.quit)
        self._announcer, self._tonight = Announcer(self.modes), Tonight(self.evening)
        self._results = ResultKeeper(journal, self.evening.results, lambda: self.game is not None)
        self.listeners = self._announcer.listeners
        self.directions = DirectionFinder(settings, self.executor, clock)
        slides = Slides(self._view_evening, self._tonight, self.directions, settings)
        self._idleness = Idleness(self.modes, settings, partial(Attract, slides))
        self.warning_sources: list[Callable[[], Sequence[str]]] = []
        self.pause_menus: dict[type, Callable[[Any], Mode]] = {}
        self.kept_videos = KeptVideos(journal.path.parent / VIDEOS_NAME, settings)
        self._recorder = Recorder(self.kept_videos, journal)
        self.is_running, self.wants_restart = True, False
        self.inputs = self.attempts = 0  # presses, keys and clicks; those and phones' commands
        self.last_press: tuple[Button | None, float] = None, 0.0
        self._odds = BackgroundResult(self.executor, _odds_of)
        self._evening_key: object = None
        self._evening_view = EveningView(0, 0, (), None)
        self._known_damage, self._retry_at = journal.set_aside_as, 0.0
        self._feeds = [feed for feed in feeds if isinstance(feed, Feed)]  # without stand-ins
        self._camera_warnings: list[str] = []

    @property
    def game(self) -> GameMode[Any] | None:
        """The game in play, which may be under a menu."""
        return next((mode for mode in reversed(self.modes) if isinstance(mode, GameMode)), None)

    @property
    def view(self) -> PublicView:
        game, top = self.game, self.modes.top
        match = game.match if game else None
        return PublicView(
            game=match.shown.view if match else None,
            show=self._show_of(game) if game else Show(),
            is_practice=match is not None and match.is_practice,
            odds=self._odds_on_show(match),
            lamps=self._lamps(),
            slide=top.slide if isinstance(top, Attract) else None,
            evening=self._view_evening(),
            warning=" · ".join(self._warnings()),
            keeps_video=self.settings["video.keep"],
        )

    def play(self, match: Match) -> None:
        """Gives a game the buttons and the camera."""
        kind = _MODES[type(match.latest.prompt)]
        mode = kind(match, self.games, self.cameras, self.play)
        mode.pause_menu = self.pause_menus.get(kind)
        if match.is_practice and self._draw_hand:
            mode.practice_camera = PracticeCamera(self._draw_hand)
        self.way_out.note_played(match)
        self.modes.open(mode)

    def begin(self, spec: GameSpec[Any]) -> None:
        """Plays a game that needs no set-up, or first asks whether to carry another on."""
        first, *others = ways_to_start(spec, self.games, self.play)
        if others:
            title, _ = spec.menu_entry() or (spec.name, "")
            pick = Pick(title, [first, *others])
            pick.look = spec.look
            self.modes.open(pick)
        else:
            first.action()

    def begin_check(self, opening: list[Action]) -> None:
        self.cameras.dismiss()  # a duel's hand may still be in view
        self.play(self.games.begin(CHECK.name, opening))

    def press(self, press: Press) -> None:
        """Does what a button means now. Raises a DuelstationError if the rules refuse it."""
        self.inputs += 1
        self.last_press = press.button, self.clock()
        top = self.modes.top
        control = top.controls().get(press.button)
        self._announcer.note_press()
        top.on_press()
        if control is None:
            speech = ("That button does nothing here.",) if self._is_by_ear else ()
            self.modes.announce(Event(EventKind.REFUSED, speech=speech))
        elif press.held and control.held:
            control.held.action()
        else:
            control.action()

    def names_to_say(self) -> tuple[str, ...]:
        """The names that the voice may want soon: those in the game, and the next pair."""
        view, queue = self.game and self.game.match.shown.view, self._view_evening().queue
        return *(view.names if view else ()), *((queue[0].left, queue[0].right) if queue else ())

    def buttons_with_holds(self) -> list[Button]:
        return [button for button, control in self.modes.top.controls().items() if control.held]

    def attempt(self, action: Callback) -> None:
        """Runs something that a user asked for. A refusal is announced, and a fault survived."""
        self.attempts += 1
        try:
            action()
        except DuelstationError as error:
            game = self.game
            self.modes.announce(
                game.refusal(error) if game else Event(EventKind.REFUSED, str(error))
            )
        except Exception as error:
            self.failsafe.recover(error, was_drawing=False)

    def update(self) -> Hashable:
        """Takes the camera's proposal, and announces each step that has been saved.

        The result changes whenever the top mode has something new to show.
        """
        self.games.catch_up()
        self._camera_warnings = follow_cameras(self._feeds, self.settings)
        self._idleness.check(self.inputs, self.game)
        top = self.modes.top
        change = top.tick()
        if self.modes.top is not top:  # it closed, and what is under it has yet to be looked at
            change = self.modes.top.tick()
        self._announcer.announce(self.game)
        recorded = self.game if self.settings["video.keep"] else None
        self._recorder.follow(recorded, self.cameras.answer_to(self.cameras.request), self.clock())
        self.cameras.request = self.modes.top.camera_request()
        if self.settings.failure and self.clock() >= self._retry_at:
            self._retry_at = self.clock() + _SETTINGS_RETRY_SECONDS
            self.settings.retry()
        return change

    def quit(self) -> None:
        """Stops, but asks first if anything would be lost."""
        self.way_out.quit(self.stop)

    def stop(self) -> None:
        self.is_running = False

    def restart(self) -> None:
        """Stops, and asks to be started afresh, as after a restore."""
        self.is_running, self.wants_restart = False, True

    def close(self) -> None:
        self._recorder.close()
        self.kept_videos.close()
        self.executor.shutdown()
        self._tonight.close()
        self._results.close()
        self.cameras.close()

    @property
    def _is_by_ear(self) -> bool:
        return self.game is not None and self.game.is_by_ear

    def _lamps(self) -> Glows:
        glows = next(filter(None, (mode.lamps() for mode in reversed(self.modes))), DARK)
        if self.settings.shares_lamp(len(self.cameras.feeds)):
            # The one stand's lamp cannot say whose throw it is.
            return (Glow.LOCKED, Glow.OFF) if Glow.LOCKED in glows else DARK
        return glows

    def _show_of(self, game: GameMode[Any]) -> Show:
        show, view = game.show(), game.match.shown.view
        if view and show.paces_counted is not None and not game.match.is_practice:
            records = self._tonight.records(view.names, self._view_evening().changes)
            return show._replace(records=records)
        return show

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
        warnings += self._camera_warnings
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
    chance = match.spec.odds(step.state, hit_percent / 100)
    return match, None if chance is None else Odds(chance, hit_percent)
