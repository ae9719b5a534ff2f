"""The list of changes, and taking them back."""

from typing import Any, ClassVar, NamedTuple

from duelstation.errors import RuleError, counted
from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.evening.changes.edits import Edit, reverse
from duelstation.evening.changes.people import rename_later_games
from duelstation.evening.evening import Evening
from duelstation.journal import CHANGE

_PARTLY = "Part of it has been changed in another way since, and stays as it is."


class Logged(NamedTuple):
    number: int
    words: str
    undone: bool


class ChangeLog:
    """The changes as they are stored now; docs/reference.md has their fields."""

    def __init__(self, evening: Evening) -> None:
        self.facts: dict[str, Any] = evening.store.contents.facts[CHANGE]
        self.numbers = sorted(map(int, self.facts), reverse=True)
        self.next_number = self.numbers[0] + 1 if self.numbers else 1
        # What must stay the same for an undo to be redone: no new change, and no new game.
        self.moment = [self.next_number, evening.history.last_id]

    def row(self, number: int) -> Logged:
        fact = self.facts[str(number)]
        return Logged(number, fact["words"], bool(fact.get("undone")))

    @property
    def to_undo(self) -> Logged | None:
        """The latest that still stands."""
        return next((row for row in map(self.row, self.numbers) if not row.undone), None)

    @property
    def to_redo(self) -> Logged | None:
        """The one that was undone last, if nothing has happened since."""
        found = None
        for row in map(self.row, self.numbers):
            if not row.undone:
                break
            if self.facts[str(row.number)]["undone"] == self.moment:
                found = row
        return found


class Undo(Change):
    """Takes back the latest change that stands. Games that were played since stay played."""

    number: int | None = None  # the change that the organiser was looking at
    outcome: ClassVar[str] = "is undone"

    def choose(self, log: ChangeLog) -> Logged:
        return self._checked(log.to_undo, "undo")

    def make(self, draft: DraftEvening) -> Done:
        log = ChangeLog(draft)
        chosen = self.choose(log)
        fact = log.facts[str(chosen.number)]
        done = f"Change {chosen.number} {self.outcome}: “{chosen.words}”"
        return Done(done, notes=self._reverse(fact, draft), renamed=fact.get("renamed"))

    def _reverse(self, fact: dict[str, Any], draft: DraftEvening) -> list[str]:
        last_evening = draft.number
        missing = draft.packs.missing_faces()
        notes = [] if reverse([Edit(*edit) for edit in fact["edits"]], draft) else [_PARTLY]
        if dropped := draft.packs.missing_faces() - missing:
            notes.append(f"The pack lacks {counted(len(dropped), 'card')}, no longer kept.")
        if fact.get("renamed") and not fact.get("undone"):
            old, new = fact["renamed"]
            rename_later_games(draft, fact["after"], new, old)
        if draft.number < last_evening and (games := draft.history.ids(last_evening)):
            for game_id in games:
                draft.history.file(game_id, evening=draft.number)
            notes.append(f"Evening {draft.number} gains {counted(len(games), 'game')}.")
        return notes

    def _checked(self, found: Logged | None, verb: str) -> Logged:
        if found is None:
            raise RuleError(f"There is no change to {verb}.")
        if self.number not in (None, found.number):
            raise RuleError(f"The change to {verb} is now number {found.number}: {found.words}")
        return found


class Redo(Undo):
    """Takes back an undo, whose own edits are what the change now holds."""

    outcome: ClassVar[str] = "stands again"

    def choose(self, log: ChangeLog) -> Logged:
        return self._checked(log.to_redo, "redo")
