"""A game on the station: its rules, its journal entries, and what the screen may show of it."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from duelstation.games import Play, State
from duelstation.journal import Journal, StoredGame
from duelstation.record import UNDO, Action, parse_line

PATIENCE = 0.25  # seconds that the screen waits for a save before it shows the state unsaved


class Step(NamedTuple):
    """A state, and how it came about."""

    state: State
    position: int
    standing: Action | None  # the latest action that still stands
    undone: Action | None = None
    before: State | None = None
    ticket: int = 0
    time: float = 0.0
    depth: int = 0  # actions that still stand


class Match:
    """`latest` takes the next action; `shown` follows it as each step is saved.

    Without a journal it is a practice game, and nothing is kept.
    """

    def __init__(self, game: str, journal: Journal | None, clock: Callable[[], float]) -> None:
        self.game, self.id = game, ""
        self._journal, self._clock = journal, clock
        self.opening: int | None = None  # how many lines it began with; unknown once resumed
        self._play = Play(game)
        self._waiting: deque[Step] = deque()
        self.latest = self.shown = Step(self._play.state, 0, None)

    @classmethod
    def begin(
        cls, game: str, opening: list[Action], journal: Journal | None, clock: Callable[[], float]
    ) -> "Match":
        match = cls(game, journal, clock)
        for action in opening:
            match._advance(action)
        if journal is not None:
            match.id, ticket = journal.begin(game, opening)
            match.latest = match.latest._replace(ticket=ticket, time=clock())
        match.shown, match.opening = match.latest, len(opening)
        return match

    @classmethod
    def resume(
        cls, stored: StoredGame, journal: Journal | None, clock: Callable[[], float]
    ) -> "Match":
        match = cls(stored.game, journal, clock)
        match.id = stored.id
        for line in stored.lines:
            match._advance(parse_line(line) or Action(""))
        match.shown = match.latest
        return match

    @property
    def is_practice(self) -> bool:
        return self._journal is None

    @property
    def is_settled(self) -> bool:
        return not self._waiting

    @property
    def is_unsaved(self) -> bool:
        """Whether the screen shows something that a power cut would lose."""
        return not self._is_saved(self.shown) and self._clock() - self.shown.time >= PATIENCE

    def act(self, action: Action) -> None:
        self._advance(action)
        if self._journal is not None:
            ticket = self._journal.append(self.id, self.latest.position - 1, action)
            self.latest = self.latest._replace(ticket=ticket)
        self._waiting.append(self.latest)

    def catch_up(self) -> list[Step]:
        """Move `shown` on, and return the steps that it passed."""
        steps = []
        while self._waiting and (
            self._is_saved(self._waiting[0]) or self._clock() - self._waiting[0].time >= PATIENCE
        ):
            self.shown = self._waiting.popleft()
            steps.append(self.shown)
        return steps

    def skip_ahead(self) -> None:
        """Show the latest state now, saved or not, and none of those before it."""
        self._waiting.clear()
        self.shown = self.latest

    def _is_saved(self, step: Step) -> bool:
        return self._journal is None or self._journal.is_saved(step.ticket)

    def _advance(self, action: Action) -> None:
        before = self.latest
        state = self._play.apply(action)
        undone = before.standing if action == UNDO else None
        self.latest = Step(
            state,
            before.position + 1,
            self._play.last_action,
            undone,
            before.state,
            0,
            self._clock(),
            before.depth + (-1 if action == UNDO else 1),
        )
