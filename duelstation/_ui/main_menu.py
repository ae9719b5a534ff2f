"""The first screen."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from duelstation._look import theme
from duelstation._session import Confirm, Control, Controls, Draft, Menu, Mode, Row, Session
from duelstation._ui import card_art
from duelstation._ui.camera_setup import CameraSetup
from duelstation._ui.canvas import Canvas
from duelstation._ui.deck_check import DeckCheck
from duelstation._ui.evening.menu import EveningMenu
from duelstation._ui.evening.queue import challenge_note, short_title
from duelstation._ui.huckster.help import help_pages
from duelstation._ui.huckster.paces import PacesScreen
from duelstation._ui.huckster.rules_menu import RulesMenu
from duelstation._ui.huckster.setup import FoeSetup
from duelstation._ui.screen import Screen
from duelstation._ui.settings_menu import SettingsMenu
from duelstation._ui.station_menu import StationMenu
from duelstation._ui.widgets import draw_rows_and_panel
from duelstation.cards import parse_cards
from duelstation.devices.buttons import Button
from duelstation.devices.sound import Sound
from duelstation.evening import Challenge
from duelstation.games import SPECS

_DEAD_MANS_HAND = parse_cards("As Ac 8s 8c")


class MainMenu(Screen, Menu):
    """The way to every other screen, each of which it hands what that one needs."""

    title = "Duelstation"

    def __init__(
        self, session: Session, sound: Sound, skill_check: Callable[[], Mode], station: StationMenu
    ) -> None:
        self._session, self._sound = session, sound
        self._skill_check, self._station = skill_check, station
        self._game_counts, self._labels = (0, 0), list[str]()
        self._news: object = None

    def rows(self) -> Sequence[Row]:
        return [*self.waiting_rows(), *self._huckster_rows(), *self._other_games(), *self._tools()]

    def waiting_rows(self) -> list[Row]:
        """The games to resume, and the next challenge."""
        session = self._session
        rows = [
            Row(f"Resume {view.title}", partial(session.play, match), note=view.summary)
            for match in reversed(session.games.waiting)
            if (view := match.latest.view)
        ]
        if queue := session.evening.queue.waiting:
            then = f"\nThen {short_title(queue[1])}" if len(queue) > 1 else ""
            start, note = self.opener(self._challenge, queue[0]), challenge_note(queue[0]) + then
            rows.append(Row(f"Next up: {short_title(queue[0])}", start, note=note))
        return rows

    def _huckster_rows(self) -> list[Row]:
        session, opener = self._session, self.opener
        rows = [Row("Duel", opener(self._duel), note="Two hucksters, with the last settings.")]
        if session.games.last_finished:
            note = "To undo its ending, or void it."
            rows.append(Row("Reopen the last game", self._reopen, note=note))
        if session.cameras.working() is None:
            note = "The station deals, draws each hand and reads the picture. It is not kept."
            rows.append(Row("Practice duel", opener(self._paces, Draft.practice()), note=note))
        organiser, about = session.organiser, "Optional rules, and a summary for the briefing."
        evening = opener(EveningMenu, session.evening, organiser, session.executor, self._challenge)
        rules = opener(RulesMenu, session.settings, session.games, organiser)
        return [
            *rows,
            Row("The evening", evening, note="Queue, showdown, standings, history and roster."),
            Row("Skill check", opener(self._skill_check), note="Draw against a difficulty."),
            Row("Monster", opener(self._foe, Draft.monster), note="A duel with something unnamed."),
            Row("Boss fight", opener(self._foe, Draft.boss), note="Up to eight against one."),
            Row("Huckster house rules", rules, note=about),
        ]

    def _other_games(self) -> list[Row]:
        return [
            Row(entry[0], partial(self._session.begin, spec), note=entry[1])
            for spec in SPECS.values()
            if (entry := spec.menu_entry())
        ]

    def _tools(self) -> list[Row]:
        cameras, settings, opener = self._session.cameras, self._session.settings, self.opener
        camera_setup = opener(CameraSetup, cameras, settings, self._sound)
        deck_check, station = opener(DeckCheck, cameras, self._sound), opener(lambda: self._station)
        settings_menu = opener(SettingsMenu, settings, self._sound)
        help_ = opener(lambda: help_pages(settings.house_rules))
        stop = opener(Confirm, "Quit", "Stop the station?", self._session.stop)
        last = Row("Quit", stop, note="Unfinished games will wait.")
        if self._station.is_service:  # which would only start the station again
            last = self._station.power_row(self, "poweroff")
        return [
            Row("Camera set-up", camera_setup, note="Aim and focus the camera, and try a deck."),
            Row("Deck check", deck_check, note="Find which cards a gathered deck is missing."),
            Row("Settings", settings_menu, note="Sound, turns and odds."),
            Row("Help", help_, note="Damage, conduct and safety."),
            Row("Station", station, note="Self-test, phone pages, restart and shut down."),
            last,
        ]

    def _reopen(self) -> None:
        self._session.play(self._session.games.reopen_last())

    def _paces(self, draft: Draft) -> Mode:
        session = self._session
        return PacesScreen(draft, session.starter, session.settings, session.evening)

    def _duel(self) -> Mode:
        return self._paces(Draft.duel(self._session.settings))

    def _challenge(self, challenge: Challenge) -> Mode:
        session = self._session
        return self._paces(Draft.answering(challenge, session.evening.roster, session.settings))

    def _foe(self, draft: Callable[[], Draft]) -> Mode:
        session, settings = self._session, self._session.settings
        return FoeSetup(draft(), session.starter, settings, session.evening, session.executor)

    def controls(self) -> Controls:
        return self.list.controls() | {Button.HIT: Control("new duel", self.opener(self._duel))}

    def tick(self) -> Hashable:
        """Keeps the cursor on its row, but after a game sends it to the top."""
        session = self._session
        counts = session.games.begun, len(session.games.waiting)
        news = counts, session.evening.revision, session.cameras.working() is None
        if news != self._news:
            self._news = news
            self._keep_place()
        if counts != self._game_counts:
            self._game_counts, self.list.place = counts, 0
        return news

    def _keep_place(self) -> None:
        """Follows the chosen row as others come and go above it, as when a phone adds one."""
        place, before = self.list.place, self._labels
        self._labels = [row.label for row in self.rows()]
        if 0 < place < len(before) and self._labels.count(before[place]) == 1:
            self.list.place = self._labels.index(before[place])

    def draw(self, canvas: Canvas) -> None:
        area = draw_rows_and_panel(canvas, self)
        card_art.draw_cards(canvas, _DEAD_MANS_HAND, area.inset(22).strip(18, 86))
        canvas.paragraph(self.list.current.note, area.inset(16).strip(112, 132), 21)
        words, colour = "No camera: play on the buttons.", theme.EMBER
        if self._session.cameras.working():
            words, colour = "The camera is ready.", theme.SAGE
        canvas.paragraph(words, area.inset(16).strip(254, 50), 17, colour)
