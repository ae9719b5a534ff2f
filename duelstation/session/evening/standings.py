"""The evening's standings."""

from collections.abc import Hashable
from functools import lru_cache

from duelstation.session.core import Core
from duelstation.session.evening.history import evening_controls
from duelstation.session.modes import Column, Controls, PagedTable, TableLine


class StandingsTable(PagedTable):
    columns = (
        Column("", 0.07),
        Column("player", 0.35, "left"),
        Column("won", 0.09),
        Column("lost", 0.09),
        Column("hit rate", 0.13),
        Column("best hand", 0.27),
    )

    def __init__(self, core: Core) -> None:
        self._core = core
        self._lines_at = lru_cache(1)(self._lines_of)
        self._show(core.evening.number)

    def _show(self, number: int) -> None:
        self._number = number
        self.title = f"Standings of evening {number}"

    def tick(self) -> Hashable:
        is_counted = self._core.standings.everyone(self._number) is not None
        moment = self._number, self._core.evening.revision, is_counted
        self.lines = self._lines_at(*moment)
        self.when_empty = "No named player has finished a fight." if is_counted else "Counting…"
        return moment

    def _lines_of(self, number: int, *_moment: Hashable) -> list[TableLine]:
        lines = []
        for place, row in enumerate(self._core.standings.named(number) or (), 1):
            rate = "" if row.hit_rate is None else f"{row.hit_rate:.0%}"
            best = "" if row.best is None else row.best.label
            cells = str(place), row.name, str(row.wins), str(row.losses), rate, best
            lines.append(TableLine(cells, "result" if place == 1 else ""))
        return lines

    def controls(self) -> Controls:
        return super().controls() | evening_controls(self._core.evening, self._number, self._show)
