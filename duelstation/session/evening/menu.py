"""The way in to everything about the evening."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor
from functools import partial

from duelstation.errors import RuleError, counted
from duelstation.evening import Bracket
from duelstation.evening.changes import NewEvening
from duelstation.session import Match, Menu, Organiser, Row, StoredGames
from duelstation.session.evening.changes import ChangesMenu
from duelstation.session.evening.history import HistoryMenu
from duelstation.session.evening.queue import DuelScreen, QueueMenu
from duelstation.session.evening.showdown import BracketScreen, EntrantsPick
from duelstation.session.evening.standings import StandingsScreen
from duelstation.session.player_lists import RosterMenu


class EveningMenu(Menu):
    allows_attract = True

    def __init__(
        self,
        games: StoredGames,
        organiser: Organiser,
        executor: Executor,
        duel: DuelScreen,
        play: Callable[[Match], object],
    ) -> None:
        self._games, self._evening, self._organiser = games, games.evening, organiser
        self._executor, self._duel, self._play = executor, duel, play

    def tick(self) -> Hashable:
        self.title = f"Evening {self._evening.number}"
        return self._evening.revision

    def rows(self) -> Sequence[Row]:
        evening, organiser, opener = self._evening, self._organiser, self.opener
        queue = opener(QueueMenu, evening, organiser, self._duel)
        showdown, state = opener(EntrantsPick, evening, organiser), ""
        if bracket := evening.queue.showdown:
            showdown = opener(BracketScreen, evening, organiser)
            state = _state_of(bracket)
        standings = opener(StandingsScreen, evening, self._executor)
        history = opener(HistoryMenu, evening, organiser)
        players = counted(len(evening.roster.players), "player")
        question = "Start a new evening? The queue and standings begin empty, and the roster stays."
        new = partial(organiser.ask, NewEvening(evening.number), question)
        changes = opener(ChangesMenu, evening, organiser)
        return [
            Row(
                "Queue",
                queue,
                f"{len(evening.queue.waiting)} waiting",
                "Who is waiting, and how long.",
            ),
            Row("Showdown", showdown, state, "A knock-out for the whole roster, or part of it."),
            Row("Standings", standings, note="Wins, hit rate and best hand."),
            Row("History", history, note="Every game, throw by throw. Correct a result here."),
            Row("Roster", opener(RosterMenu, evening, organiser), players, "Who is here."),
            Row("Reopen the last game", self._reopen, note="To undo its ending, or void it."),
            Row("Start a new evening", new, note="This one is kept in the history."),
            Row("Undo a change", changes, note="Every change that an organiser has made."),
        ]

    def _reopen(self) -> None:
        if self._games.last_finished is None:
            raise RuleError("No game has just been finished. Older ones are in the History.")
        self._play(self._games.reopen_last())


def _state_of(bracket: Bracket) -> str:
    if bracket.champion:
        return "won"
    return "over" if bracket.is_over else "on"
