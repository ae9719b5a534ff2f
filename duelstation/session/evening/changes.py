"""The organiser's changes, and undoing them."""

from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.evening import Evening
from duelstation.evening.changes import ChangeLog, Redo, Undo
from duelstation.session import LazyRows, Menu, Organiser, Row

_ABOUT = "Each change to the roster, queue, showdown, history or rules is listed here."


class ChangesMenu(Menu):
    title = "Changes"

    def __init__(self, evening: Evening, organiser: Organiser) -> None:
        self._evening = evening
        self._organiser = organiser
        self._revision = -1

    def tick(self) -> Hashable:
        return self._evening.revision

    def rows(self) -> Sequence[Row]:
        if self._revision != self._evening.revision:
            self._revision = self._evening.revision
            self._log = ChangeLog(self._evening)
        log, ask = self._log, self._organiser.ask
        rows = [Row("Nothing to undo", self.close, note=_ABOUT)]
        if change := log.to_undo:
            undo = partial(ask, Undo(change.number), f"Undo this?\n“{change.words}”")
            rows = [Row(f"Undo change {change.number}", undo, note=change.words)]
        if change := log.to_redo:
            redo = partial(ask, Redo(change.number), f"Make this stand again?\n“{change.words}”")
            rows.append(Row(f"Redo change {change.number}", redo, note=change.words))
        return LazyRows(rows, log.numbers, self._row)

    def _row(self, number: int) -> Row:
        change = self._log.row(number)
        explain = partial(self.stack.tell, "Changes are undone one by one, from the newest.")
        value = "undone" if change.undone else ""
        return Row(f"{number}. {change.words}", explain, value, change.words)
