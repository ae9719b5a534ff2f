"""A story game as an immutable state."""

from dataclasses import dataclass, field, replace
from typing import Any

from duelstation.errors import RuleError
from duelstation.games.base import expect
from duelstation.games.events import EventKind
from duelstation.games.story._board import Board
from duelstation.games.story._prompts import Draw, Prompt, Roll
from duelstation.games.story._table import Table
from duelstation.record import Action


class _Run:
    """A script, paused at a prompt."""

    def __init__(self, kind: type[Table], actions: tuple[Action, ...]) -> None:
        self.table = kind()
        self._script = self.table.play()
        self.prompt: Prompt | None = next(self._script)
        for action in actions:
            assert self.prompt is not None
            self.answer(self.prompt.read(action))

    def answer(self, value: Any) -> None:
        self.table.warning, self.table.events = "", []
        try:
            self.prompt = self._script.send(value)
        except StopIteration:
            self.prompt = None


@dataclass(frozen=True)
class Story:
    """A moment in a story game: its actions, and a snapshot of what they led to.

    A paused script cannot be copied, so a state hands its own to the first state made from it.
    Any other, as after an undo, plays the actions again from the start.
    """

    _kind: type[Table]
    _actions: tuple[Action, ...]
    prompt: Prompt | None
    board: Board
    chances: int  # cards drawn and dice rolled so far
    legacy: tuple[Action, ...]  # once over, the opening lines that the next such game inherits
    _setup: dict[str, str]
    _facts: dict[str, Any]
    _spare: list[_Run] = field(compare=False, repr=False)
    voided: bool = False
    events: tuple[EventKind, ...] = ()  # those that the script gave for the last action

    @classmethod
    def begin(cls, script: type[Table]) -> "Story":
        return cls._snapshot(_Run(script, ()), (), 0)

    @classmethod
    def _snapshot(cls, run: _Run, actions: tuple[Action, ...], chances: int) -> "Story":
        table = run.table
        board = table.board()._replace(entries=tuple(table.entries))
        board = board._replace(warning=table.warning or board.warning)
        legacy = table.legacy() if run.prompt is None else ()
        kept = legacy, dict(table.setup), table.report(), [run]
        return cls(type(table), actions, run.prompt, board, chances, *kept, events=(*table.events,))

    @property
    def over(self) -> bool:
        return self.prompt is None

    @property
    def title(self) -> str:
        return str(self._kind.words()["title"])

    @property
    def blurb(self) -> str:
        return str(self._kind.words()["blurb"])

    @property
    def how_to_play(self) -> list[tuple[str, str]]:
        """The pages of help, each as a title and its text."""
        return [(title, text.strip()) for title, text in self._kind.words()["help"].items()]

    def source(self, of: str) -> str:
        """Where the table gets its `cards` or `dice`: station, camera or keys."""
        return self._setup.get(of, "station")

    def apply(self, action: Action) -> "Story":
        if action.verb == "void":
            expect(action, "", 0)
            return replace(self, prompt=None, voided=True, legacy=(), _spare=[])
        if self.prompt is None:
            raise RuleError("The game is over; only `undo` or `void` can follow.")
        value = self.prompt.read(action)
        run = self._spare.pop() if self._spare else _Run(self._kind, self._actions)
        run.answer(value)
        chances = self.chances + 1 if isinstance(self.prompt, Draw | Roll) else self.chances
        return self._snapshot(run, (*self._actions, action), chances)

    def report(self) -> dict[str, Any]:
        facts = self._facts | {"next": self.prompt.verb if self.prompt else None, "over": self.over}
        return facts | {"winners": []} if self.voided and "winners" in facts else facts

    def summary(self) -> str:
        latest = self.board.entries[-1].text if self.board.entries else ""
        return "void" if self.voided else "; ".join(filter(None, [self.board.status, latest]))
