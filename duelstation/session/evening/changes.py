"""The organiser's changes, and undoing them."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from duelstation.evening.changes import ChangeLog, Redo, Undo
from duelstation.session.core import CoreMenu
from duelstation.session.modes import LazyRows, Row

_ABOUT = "Each change to the roster, queue, showdown, history or rules is listed here."


class ChangesMenu(CoreMenu):
    title = "Changes"

    def on_open(self) -> None:
        super().on_open()
        self._log_at = lru_cache(1)(lambda _revision: ChangeLog(self.core.evening))

    def tick(self) -> Hashable:
        return self.core.evening.revision

    def rows(self) -> Sequence[Row]:
        log = self._log_at(self.core.evening.revision)
        ask = self.core.organiser.ask
        rows = [Row("Nothing to undo", self.close, note=_ABOUT)]
        if change := log.to_undo:
            undo = partial(ask, Undo(change.number), f"Undo this?\n“{change.words}”")
            rows = [Row(f"Undo change {change.number}", undo, note=change.words)]
        if change := log.to_redo:
            redo = partial(ask, Redo(change.number), f"Make this stand again?\n“{change.words}”")
            rows.append(Row(f"Redo change {change.number}", redo, note=change.words))
        return LazyRows(rows, log.numbers, partial(self._row, log))

    def _row(self, log: ChangeLog, number: int) -> Row:
        change = log.row(number)
        explain = partial(self.stack.tell, "Changes are undone one by one, from the newest.")
        value = "undone" if change.undone else ""
        return Row(f"{number}. {change.words}", explain, value, change.words)
