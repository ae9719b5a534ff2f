"""A game on the station: its rules, its journal entries, and which step may be shown."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from duelstation.games import SPECS, Play
from duelstation.games.events import Event
from duelstation.games.results import Tale
from duelstation.games.spec import GamePrompt, GameSpec, GameView
from duelstation.journal import Journal, KeptGame
from duelstation.record import UNDO, Action, parse_line

_PATIENCE = 0.25  # seconds to wait for a save, before the state is shown unsaved


@dataclass(eq=False)
class Step:
    """A state, and how it came about."""

    spec: GameSpec[Any]
    state: Any
    position: int = 0
    depth: int = 0  # actions that still stand
    standing: Action | None = None  # the latest of them
    undone: Action | None = None
    before: Any = None
    time: float = 0.0
    ticket: int = 0

    @cached_property
    def view(self) -> GameView | None:
        return self.spec.view(self.state, self.standing)

    @cached_property
    def prompt(self) -> GamePrompt:
        return self.spec.prompt(self.state)

    def events(self) -> list[Event]:
        if self.undone:
            return [self.spec.undo_event(self.before, self.state, self.undone)]
        return self.spec.events(self.before, self.state, self.standing) if self.standing else []


class Match:
    """A game in play. `latest` takes the next action; `shown` follows it as each step is saved.

    Without a journal it is a practice game, and nothing is kept.
    """

    def __init__(self, game: str, journal: Journal | None, clock: Callable[[], float]) -> None:
        self._play = Play(game)
        self._journal = journal
        self._clock = clock
        self.spec = SPECS[self._play.game]
        self.id = ""
        self.is_practice = journal is None
        self.is_away = False  # whether it is being played on a phone
        self.opening: int | None = None  # how many lines it began with; unknown once resumed
        self.lines: list[str] = []  # as the journal has them
        self._waiting: deque[Step] = deque()
        self.latest = self.shown = Step(self.spec, self._play.state)

    @classmethod
    def begin(
        cls, game: str, opening: list[Action], journal: Journal | None, clock: Callable[[], float]
    ) -> "Match":
        match = cls(game, journal, clock)
        for action in opening:
            match._advance(action)
        if journal is not None:
            match.id, match.latest.ticket = journal.begin(game, opening)
        match.lines = [str(action) for action in opening]
        match.shown = match.latest
        match.opening = len(opening)
        match.latest.time = clock()
        return match

    @classmethod
    def resume(cls, kept: KeptGame, journal: Journal | None, clock: Callable[[], float]) -> "Match":
        match = cls(kept.game, journal, clock)
        for line in kept.lines:
            match._advance(parse_line(line) or Action(""))
        match.id = kept.id
        match.shown = match.latest
        match.lines = list(kept.lines)
        return match

    @property
    def is_settled(self) -> bool:
        return not self._waiting

    @property
    def is_unsaved(self) -> bool:
        """Whether something is shown that a power cut would lose."""
        return not self._is_saved(self.shown) and self._is_overdue(self.shown)

    def tale(self) -> Tale | None:
        return self._play.tale()

    def act(self, action: Action) -> None:
        self._advance(action)
        self.lines.append(str(action))
        if self._journal is not None:
            self.latest.ticket = self._journal.append(self.id, self.latest.position - 1, action)
        self._waiting.append(self.latest)

    def catch_up(self) -> list[Step]:
        """Moves `shown` on, and returns the steps that it passed."""
        steps = []
        waiting = self._waiting
        while waiting and (self._is_saved(waiting[0]) or self._is_overdue(waiting[0])):
            self.shown = waiting.popleft()
            steps.append(self.shown)
        return steps

    def skip_ahead(self) -> None:
        """Shows the latest state now, saved or not, and none of those before it."""
        self._waiting.clear()
        self.shown = self.latest

    def _is_saved(self, step: Step) -> bool:
        return self._journal is None or self._journal.is_saved(step.ticket)

    def _is_overdue(self, step: Step) -> bool:
        return self._clock() - step.time >= _PATIENCE

    def _advance(self, action: Action) -> None:
        last = self.latest
        state = self._play.apply(action)
        step = Step(self.spec, state, last.position + 1, last.depth + 1, self._play.last_action)
        if action == UNDO:
            step.depth = last.depth - 1
            step.undone = last.standing
        step.before = last.state
        step.time = self._clock()
        self.latest = step
