"""The first screen."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation._look import theme
from duelstation._session.match import Match
from duelstation._ui import card_art
from duelstation._ui.camera_setup import CameraSetup
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.deck_check import DeckCheck
from duelstation._ui.evening.menu import EveningMenu
from duelstation._ui.evening.queue import challenge_note, short_title, start_challenge
from duelstation._ui.huckster.check import CheckScreen
from duelstation._ui.huckster.check_setup import begin_check
from duelstation._ui.huckster.draft import Draft
from duelstation._ui.huckster.fight import FightScreen
from duelstation._ui.huckster.help import help_pages
from duelstation._ui.huckster.narration import standing
from duelstation._ui.huckster.paces import PacesScreen
from duelstation._ui.huckster.rules_menu import RulesMenu
from duelstation._ui.huckster.setup import FoeSetup
from duelstation._ui.match_screen import MatchScreen
from duelstation._ui.screen import Control, Controls, Desk, Screen
from duelstation._ui.settings_menu import SettingsMenu
from duelstation._ui.station_menu import StationMenu, power_row
from duelstation._ui.story.screen import StoryScreen, begin_story, story_games
from duelstation._ui.widgets import Confirm, Menu, Row
from duelstation.cards import parse_cards
from duelstation.devices.buttons import Button
from duelstation.games.huckster import Check, Fight
from duelstation.games.story import Story

_DEAD_MANS_HAND = parse_cards("As Ac 8s 8c")


def _screen_for(desk: Desk, match: Match) -> Screen:
    screens = {"huckster": FightScreen, "check": CheckScreen}
    screen: type[MatchScreen] = screens.get(match.game, StoryScreen)
    return screen(desk, match)


def _confirm_quit(desk: Desk) -> Screen:
    return Confirm(desk, "Quit", "Stop the station?", desk.stop)


class MainMenu(Menu):
    title = "Duelstation"
    _games = 0, 0
    _news: object = None
    _labels: Sequence[str] = ()

    def rows(self) -> Sequence[Row]:
        row = self.door
        rows = [
            resume
            for match in reversed(self.desk.library.waiting)
            for resume in self._resume(match)
        ]
        rows += self._next_up()
        rows.append(row("Duel", self._duel, "Two hucksters, with the last settings."))
        if self.desk.library.last_finished:
            rows.append(
                Row("Reopen the last game", self._reopen, note="To undo its ending, or void it.")
            )
        if self.desk.feed() is None:
            note = "The station deals, draws each hand and reads the picture. It is not kept."
            rows.append(
                row("Practice duel", lambda desk: PacesScreen(desk, Draft.practice()), note)
            )
        return [
            *rows,
            row("The evening", EveningMenu, "Queue, showdown, standings, history and roster."),
            row("Skill check", begin_check, "Draw against a difficulty."),
            row(
                "Monster",
                lambda desk: FoeSetup(desk, Draft.monster()),
                "A duel with something unnamed.",
            ),
            row(
                "Boss fight", lambda desk: FoeSetup(desk, Draft.boss()), "Up to eight against one."
            ),
            row(
                "Huckster house rules", RulesMenu, "Optional rules, and a summary for the briefing."
            ),
            *(
                row(title, partial(begin_story, game=game), blurb)
                for game, title, blurb in story_games()
            ),
            row("Camera set-up", CameraSetup, "Aim and focus the camera, and try a deck."),
            row("Deck check", DeckCheck, "Find which cards a gathered deck is missing."),
            row("Settings", SettingsMenu, "Sound, turns and odds."),
            row(
                "Help",
                lambda desk: help_pages(desk, desk.settings.house_rules),
                "Damage, conduct and safety.",
            ),
            row("Station", StationMenu, "Self-test, phone pages, restart and shut down."),
            # The service would only start the station again.
            power_row(self, "poweroff")
            if self.desk.is_service
            else row("Quit", _confirm_quit, "Unfinished games will wait."),
        ]

    def _resume(self, match: Match) -> list[Row]:
        state, screen = match.latest.state, partial(_screen_for, match=match)
        if isinstance(state, Fight):
            return [self.door("Resume the fight", screen, standing(state))]
        if isinstance(state, Check) and state.difficulty:
            return [
                self.door("Resume the skill check", screen, f"Against {state.difficulty.label}")
            ]
        if isinstance(state, Story):
            return [self.door(f"Resume {state.title}", screen, state.board.status)]
        return []

    def _next_up(self) -> list[Row]:
        waiting = self.desk.library.evening.queue.waiting
        if not waiting:
            return []
        first, *behind = waiting
        note = challenge_note(first) + (f"\nThen {short_title(behind[0])}" if behind else "")
        start = partial(start_challenge, self.desk, first)
        return [Row(f"Next up: {short_title(first)}", start, note=note)]

    def _reopen(self) -> None:
        self.desk.open(_screen_for(self.desk, self.desk.library.reopen_last()))

    def _duel(self, desk: Desk) -> Screen:
        return PacesScreen(desk, Draft.duel(desk.settings))

    def controls(self) -> Controls:
        return self.list.controls() | {
            Button.HIT: Control("new duel", lambda: self.desk.open(self._duel(self.desk)))
        }

    def tick(self) -> Hashable:
        """After a game the cursor goes back to the top, where the next one starts."""
        games = self.desk.library.begun, len(self.desk.library.waiting)
        news = games, self.desk.library.evening.revision, self.desk.feed() is None
        if news != self._news:
            self._news = news
            self._keep_place()
        if games != self._games:
            self._games, self.list.place = games, 0
        return news

    def _keep_place(self) -> None:
        """Rows come and go above the cursor, as when a phone adds a challenge."""
        place, before = self.list.place, self._labels
        self._labels = [row.label for row in self.rows()]
        if 0 < place < len(before) and self._labels.count(before[place]) == 1:
            self.list.place = self._labels.index(before[place])

    def draw_aside(self, canvas: Canvas, area: Box) -> None:
        canvas.panel(area)
        card_art.draw_cards(canvas, _DEAD_MANS_HAND, area.inset(22).strip(18, 86))
        canvas.paragraph(self.list.current.note, area.inset(16).strip(112, 132), 21)
        ready = self.desk.feed() is not None
        camera = "The camera is ready." if ready else "No camera: play on the buttons."
        canvas.paragraph(
            camera, area.inset(16).strip(254, 50), 17, theme.SAGE if ready else theme.EMBER
        )
