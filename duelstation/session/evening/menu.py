"""The way in to everything about the evening."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.errors import RuleError, counted
from duelstation.evening import Bracket
from duelstation.evening.changes import NameEvening, NewEvening
from duelstation.session.core import CoreMenu
from duelstation.session.evening.changes import ChangesMenu
from duelstation.session.evening.history import HistoryMenu
from duelstation.session.evening.queue import QueueMenu, requests_in_words
from duelstation.session.evening.roster import RosterMenu
from duelstation.session.evening.showdown import EntrantsPick, TonightsBracket
from duelstation.session.evening.standings import StandingsTable
from duelstation.session.modes import NameEntry, Pick, Row


class EveningMenu(CoreMenu):
    allows_attract = True

    def tick(self) -> Hashable:
        self.title = f"Evening {self.core.evening.number}"
        return self.core.evening.revision, self.core.requests.pending

    def rows(self) -> Sequence[Row]:
        evening = self.core.evening
        waiting = requests_in_words(self.core) or f"{len(evening.queue.waiting)} waiting"
        bracket = evening.queue.showdown
        showdown = self.to(TonightsBracket if bracket else EntrantsPick)
        knock_out = "A knock-out for the whole roster, or part of it."
        history = "Every game, throw by throw. Correct a result here."
        changes = "Every change that an organiser has made."
        players = counted(len(evening.roster.players), "player")
        question = "Start a new evening? The queue and standings begin empty, and the roster stays."
        new = partial(self.core.organiser.ask, NewEvening(evening.number), question)
        return [
            Row("Queue", self.to(QueueMenu), waiting, "Who is waiting, and how long."),
            Row("Showdown", showdown, _state_of(bracket) if bracket else "", knock_out),
            Row("Standings", self.to(StandingsTable), note="Wins, hit rate and best hand."),
            Row("History", self.to(HistoryMenu), note=history),
            Row("Roster", self.to(RosterMenu), players, "Who is here."),
            Row("Reopen the last game", self._reopen, note="To undo its ending, or void it."),
            Row("Start a new evening", new, note="This one is kept in the history."),
            Row("Undo a change", self.to(ChangesMenu), note=changes),
            Row(
                "Title and date",
                self.opener(self._billing),
                note="For the crowd and the chronicle.",
            ),
        ]

    def _billing(self) -> Pick:
        title, date = self.core.evening.billing()
        ask = self.core.organiser.ask
        new_title = self.opener(NameEntry, lambda typed: ask(NameEvening(typed, date)), title)
        new_date = self.opener(NameEntry, lambda typed: ask(NameEvening(title, typed)), date)
        return Pick("Title and date", [Row("Title", new_title, title), Row("Date", new_date, date)])

    def _reopen(self) -> None:
        if self.core.games.last_finished is None:
            raise RuleError("No game has just been finished. Older ones are in the History.")
        self.core.play(self.core.games.reopen_last())


def _state_of(bracket: Bracket) -> str:
    if bracket.champion:
        return "won"
    return "over" if bracket.is_over else "on"
