"""The evening's standings."""

from collections.abc import Hashable, Sequence
from concurrent.futures import Executor

from duelstation.evening import Entry, Evening, standings
from duelstation.look import theme
from duelstation.screen.table import Column, TableLine, TableScreen
from duelstation.session import BackgroundResult, Controls
from duelstation.session.evening.history import evening_controls


class StandingsScreen(TableScreen):
    columns = (
        Column("", 0.07),
        Column("player", 0.35, "left"),
        Column("won", 0.09),
        Column("lost", 0.09),
        Column("hit rate", 0.13),
        Column("best hand", 0.27),
    )

    def __init__(self, evening: Evening, executor: Executor) -> None:
        self._evening, self._result = evening, BackgroundResult(executor, self._table)
        self._show(evening.number)

    def _show(self, number: int) -> None:
        self._number, self.title = number, f"Standings of evening {number}"
        self._revision, self._entries = -1, list[Entry]()

    def _table(self, entries: Sequence[Entry]) -> list[TableLine]:
        lines = []
        for place, row in enumerate(standings(entries, self._evening.roster.is_stand_in), 1):
            rate = "" if row.hit_rate is None else f"{row.hit_rate:.0%}"
            best = "" if row.best is None else row.best.label
            cells = str(place), row.name, str(row.wins), str(row.losses), rate, best
            lines.append(TableLine(cells, theme.BRASS if place == 1 else theme.CREAM))
        return lines

    def tick(self) -> Hashable:
        evening = self._evening
        if self._revision != evening.revision:
            self._revision, self._entries = evening.revision, evening.history.entries(self._number)
        lines = self._result.get(self._entries)
        self.lines = lines or ()
        self.when_empty = "Counting…" if lines is None else "No named player has finished a fight."
        return id(lines)

    def controls(self) -> Controls:
        return super().controls() | evening_controls(self._evening, self._number, self._show)
