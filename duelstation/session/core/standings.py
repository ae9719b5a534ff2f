"""Tonight's standings, counted off the main thread for the opening and the attract loop."""

import threading
from collections.abc import Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

from duelstation.evening import Evening, Standing, name_key, standings
from duelstation.session.core.pacing import PacedEntries


class Tonight:
    def __init__(self, evening: Evening) -> None:
        self._evening, self._stopping = evening, threading.Event()
        self._executor = ThreadPoolExecutor(1, "standings")
        self._changes, self._job = -1, Future[list[Standing]]()

    def everyone(self, changes: int) -> list[Standing] | None:
        """The table, stand-ins such as Left included; None until it is counted.

        It is counted again whenever `changes`, from the evening's view, has risen.
        """
        if changes != self._changes:
            tonight = self._evening.copy(self._evening.number)
            entries = PacedEntries(tonight, tonight.number, self._stopping, CancelledError())
            self._job.cancel()
            self._job = self._executor.submit(standings, entries, lambda _: False)
            self._changes = changes
        return self._job.result() if self._job.done() else None

    def named(self, changes: int) -> list[Standing]:
        is_stand_in = self._evening.roster.is_stand_in
        return [row for row in self.everyone(changes) or () if not is_stand_in(row.name)]

    def records(self, names: Iterable[str], changes: int) -> tuple[tuple[str, str], ...]:
        """How the evening has gone for each of these who is a real player."""
        table, is_stand_in = self.everyone(changes), self._evening.roster.is_stand_in
        if table is None:
            return ()
        rows = {name_key(row.name): row for row in table}
        return tuple((n, _record(rows.get(name_key(n)))) for n in names if not is_stand_in(n))

    def close(self) -> None:
        self._stopping.set()
        self._executor.shutdown()


def _record(row: Standing | None) -> str:
    if row is None:
        return "First fight tonight"
    return f"Won {row.wins}, lost {row.losses} tonight"
