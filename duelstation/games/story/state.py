"""A story game as an immutable state."""

import pickle
from dataclasses import dataclass, field, replace
from typing import Any

from duelstation.errors import RuleError, quoted
from duelstation.games.base import State, expect, read_text
from duelstation.games.events import EventKind
from duelstation.games.results import Campaign, Names
from duelstation.games.story.board import BoardLine
from duelstation.games.story.prompts import Draw, Prompt, Roll
from duelstation.games.story.scene import Scene, Seat
from duelstation.games.story.table import Table
from duelstation.games.story.tale import Begins, Passage
from duelstation.record import MAX_LINE, Action

# Two verbs that no script sees.
EDITION = "edition"
NOTE = "note"
LONGEST_NOTE = 1000
_LONGEST_SUBJECT = 200  # it may hold a name
_FOLDED = Scene()


def _read_note(action: Action) -> Passage:
    words, *subject = expect(action, "TEXT [SUBJECT]", 1, 2)
    text = read_text(words, "A note", LONGEST_NOTE)
    about = read_text(subject[0], "A note's subject", _LONGEST_SUBJECT) if subject else ""
    if len(str(action)) > MAX_LINE:  # each apostrophe is stored as five characters
        raise RuleError("That note is too long to store. Send it in two parts.")
    return Passage(text, Begins.QUOTE, about)


class _Run:
    """A script, paused at a prompt, and the way to get there again: a bookmark and actions."""

    def __init__(
        self, kind: type[Table], bookmark: bytes | None = None, actions: tuple[Action, ...] = ()
    ) -> None:
        self.table: Table = pickle.loads(bookmark) if bookmark else kind()
        self._script = self.table.go_on() if bookmark else self.table.play()
        self.prompt: Prompt | None = next(self._script)
        self.bookmark = bookmark
        self.actions: list[Action] = []
        for action in actions:
            assert self.prompt is not None
            self.answer(action, self.prompt.read(action))

    def answer(self, action: Action, value: Any) -> None:
        assert self.prompt is not None
        if action.verb == self.prompt.verb:
            self.table.spend_hint(self.prompt)
        self.table.before_answer(self.prompt)
        try:
            self.prompt = self._script.send(value)
        except StopIteration:
            self.prompt = None
        self.actions.append(action)
        if self.table.new_bookmark:
            self.bookmark = self.table.new_bookmark
            self.actions = []
            self.table.new_bookmark = None


@dataclass(frozen=True)
class Story(State):
    """A moment in a story game: a snapshot of its table, and the way to get there again.

    A paused script cannot be copied, so a state hands its own to the first state made from it.
    Any other, as after an undo, plays again the actions since the script's last bookmark.
    """

    _kind: type[Table]
    _actions: tuple[Action, ...]
    prompt: Prompt | None
    scene: Scene
    entries: tuple[BoardLine, ...]  # what has been said since the board was last cleared
    status: str
    warning: str
    names: Names
    chances: int  # cards drawn and dice rolled so far
    legacy: tuple[Action, ...]  # once over, the opening lines for the next game
    _setup: dict[str, str]
    _facts: dict[str, Any]
    _spare: list[_Run] = field(compare=False, repr=False)
    voided: bool = False
    events: tuple[EventKind, ...] = ()  # those that the script gave for the last action
    told: tuple[Passage, ...] = ()  # and what it added to the chronicle
    departed: tuple[Seat, ...] = ()
    campaign: Campaign | None = None
    is_dealt: bool = False  # the station's dealer answers the prompt
    answers_itself: bool = False  # and does so with no press
    is_opening: bool = False  # no question has been answered yet
    _bookmark: bytes | None = field(default=None, compare=False, repr=False)
    _editions: tuple[type[Table], ...] = ()  # only before the first line

    @classmethod
    def begin(cls, script: type[Table], *later_editions: type[Table]) -> "Story":
        """A game of the first edition, unless its first line names a later one."""
        story = cls._snapshot(_Run(script), 0, is_opening=True)
        return replace(story, _editions=(script, *later_editions))

    @classmethod
    def _snapshot(cls, run: _Run, chances: int, is_opening: bool) -> "Story":
        table = run.table
        scene = table.scene()._replace(hint=table.hint(run.prompt), invitation=table.invitation)
        return cls(
            _kind=type(table),
            _actions=tuple(run.actions),
            prompt=run.prompt,
            scene=scene,
            entries=tuple(table.entries),
            status=table.status_of(scene),
            warning=table.warning or table.lasting_warning(),
            names=table.names_in(scene),
            chances=chances,
            legacy=() if run.prompt else table.legacy(),
            _setup=dict(table.setup),
            _facts=table.report(),
            _spare=[run],
            events=tuple(table.events),
            told=tuple(table.told),
            departed=tuple(table.departed),
            campaign=table.campaign,
            is_dealt=table.is_dealt(run.prompt),
            answers_itself=table.answers_itself(run.prompt),
            is_opening=is_opening,
            _bookmark=run.bookmark,
        )

    @property
    def edition(self) -> int:
        return self._kind.edition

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
        """Where the table gets its `cards` or `dice`, or else the value of a house rule."""
        return self._setup.get(of, "station")

    def apply(self, action: Action) -> "Story":
        if action.verb == "void":
            expect(action, "", 0)
            voided = replace(self._quietly(), prompt=None, voided=True, legacy=(), _spare=[])
            return replace(voided, is_dealt=False, answers_itself=False)
        if action.verb == NOTE and self.edition > 1 and not self.voided:
            return replace(self._quietly(), told=(_read_note(action),), is_opening=False)
        if self.prompt is None:
            raise RuleError("The game is over; only `undo` or `void` can follow.")
        if action.verb == EDITION:
            return self._in_edition(*expect(action, "NUMBER", 1))
        value = self.prompt.read(action)
        run = self._spare.pop() if self._spare else _Run(self._kind, self._bookmark, self._actions)
        run.answer(action, value)
        is_chance = isinstance(self.prompt, Draw | Roll) and not isinstance(value, str)
        is_opening = self.is_opening and action.verb != self.prompt.verb
        return self._snapshot(run, self.chances + is_chance, is_opening)

    def folded(self) -> "Story":
        """A small stand-in for a moment long past, which keeps its part of the tale."""
        if self.prompt is None:
            return self
        return replace(self, prompt=None, scene=_FOLDED, entries=(), names=(), _facts={}, _spare=[])

    def unfolded(self) -> "Story":
        if self.scene is not _FOLDED:
            return self
        run = _Run(self._kind, self._bookmark, self._actions)
        whole = self._snapshot(run, self.chances, self.is_opening)
        # The table's news is that of its last answer, which a note may have come after.
        whole = replace(whole, events=self.events, told=self.told, departed=self.departed)
        return replace(whole, _editions=self._editions)

    def _quietly(self) -> "Story":
        """The same moment, with nothing new to sound or tell."""
        return replace(self, events=(), told=(), departed=(), _editions=())

    def _in_edition(self, word: str) -> "Story":
        if not self._editions:
            raise RuleError(f"`{EDITION}` can only be a game's first line.")
        scripts = {str(script.edition): script for script in self._editions}
        if word not in scripts:
            known = f"edition {' or '.join(scripts)} of {self.title}"
            raise RuleError(f"This release has {known}, not {quoted(word)}.")
        return replace(Story.begin(scripts[word]), _editions=())

    def report(self) -> dict[str, Any]:
        facts = self._facts | {"next": self.prompt.verb if self.prompt else None, "over": self.over}
        return facts | {"winners": []} if self.voided and "winners" in facts else facts

    def summary(self) -> str:
        latest = self.entries[-1].text if self.entries else ""
        return "void" if self.voided else "; ".join(filter(None, [self.status, latest]))
