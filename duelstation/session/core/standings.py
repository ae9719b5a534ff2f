"""An evening's standings, counted off the main thread."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import lru_cache, partial

from duelstation.evening import Evening, Standing, name_key, standings
from duelstation.session.background import BackgroundResult
from duelstation.session.core.pacing import PacedEntries
from duelstation.session.view import EveningView


class StandingsCounter:
    """Each table is None until it is counted, and is counted again whenever the evening changes."""

    def __init__(self, evening: Evening, view: Callable[[], EveningView]) -> None:
        self._evening = evening
        self._view = view
        self._stopping = threading.Event()
        self._executor = ThreadPoolExecutor(1, "standings")
        self._entries = lru_cache(1)(self._copy_entries)
        self._table = BackgroundResult(
            self._executor, partial(standings, is_stand_in=lambda _: False)
        )

    def everyone(self, number: int | None = None) -> list[Standing] | None:
        """Tonight's table or another evening's, with stand-ins such as Left."""
        entries = self._entries(number or self._evening.number, self._view().changes)
        return self._table.get(entries)

    def named(self, number: int | None = None) -> list[Standing] | None:
        table = self.everyone(number)
        return table and [row for row in table if not self._evening.roster.is_stand_in(row.name)]

    def records(self, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """How tonight has gone for each of these who is a real player."""
        table = self.everyone()
        if table is None:
            return ()
        rows = {name_key(row.name): row for row in table}
        players = (name for name in names if not self._evening.roster.is_stand_in(name))
        return tuple((name, _record(rows.get(name_key(name)))) for name in players)

    def close(self) -> None:
        self._stopping.set()
        self._executor.shutdown()

    def _copy_entries(self, number: int, _changes: int) -> PacedEntries:
        return PacedEntries(self._evening.copy(number), number, self._stopping, CancelledError())


def _record(row: Standing | None) -> str:
    if row is None:
        return "First fight tonight"
    return f"Won {row.wins}, lost {row.losses} tonight"
