"""The way in to everything about the evening."""

from collections.abc import Hashable, Sequence

from duelstation._ui.evening.history import HistoryMenu
from duelstation._ui.evening.players import RosterMenu
from duelstation._ui.evening.queue import QueueMenu
from duelstation._ui.evening.showdown import showdown_screen
from duelstation._ui.evening.standings import StandingsScreen
from duelstation._ui.screen import Desk, Screen
from duelstation._ui.widgets import Confirm, Menu, Row


class EveningMenu(Menu):
    def tick(self) -> Hashable:
        self.title = f"Evening {self.desk.library.evening.number}"
        return self.desk.library.evening.revision

    def rows(self) -> Sequence[Row]:
        evening = self.desk.library.evening
        waiting, players = len(evening.queue.waiting), len(evening.roster.players)
        showdown = evening.queue.showdown
        return [
            self.door("Queue", QueueMenu, "Who is waiting, and how long.", f"{waiting} waiting"),
            self.door(
                "Showdown",
                showdown_screen,
                "A knock-out for the whole roster, or part of it.",
                "" if showdown is None else "won" if showdown.champion else "on",
            ),
            self.door("Standings", StandingsScreen, "Wins, hit rate and best hand."),
            self.door("History", HistoryMenu, "Every game, throw by throw. Correct a result here."),
            self.door(
                "Roster", RosterMenu, "Who is here.", f"{players} player{'s' * (players != 1)}"
            ),
            self.door("Start a new evening", _confirm_new, "This one is kept in the history."),
        ]


def _confirm_new(desk: Desk) -> Screen:
    question = "Start a new evening? The queue and standings begin empty, and the roster stays."
    return Confirm(desk, "New evening", question, desk.library.evening.begin_next)
