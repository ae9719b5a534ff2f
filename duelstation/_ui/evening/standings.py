"""The evening's standings."""

from collections.abc import Hashable, Sequence

from duelstation._look import theme
from duelstation._ui.evening.history import evening_controls
from duelstation._ui.screen import Controls, Desk, Later
from duelstation._ui.table import Column, TableLine, TableScreen
from duelstation.evening import Entry, standings


class StandingsScreen(TableScreen):
    columns = (
        Column("", 0.07),
        Column("player", 0.35, "left"),
        Column("won", 0.09),
        Column("lost", 0.09),
        Column("hit rate", 0.13),
        Column("best hand", 0.27),
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._work_out = Later(desk, self._table)
        self._lines: Sequence[TableLine] = ()
        self._show(desk.library.evening.number)

    def _show(self, number: int) -> None:
        self._number, self.title = number, f"Standings of evening {number}"
        self._revision, self._entries = -1, list[Entry]()

    def _table(self, entries: Sequence[Entry]) -> list[TableLine]:
        return [
            TableLine(
                (
                    str(place),
                    row.name,
                    str(row.wins),
                    str(row.losses),
                    "" if row.hit_rate is None else f"{row.hit_rate:.0%}",
                    "" if row.best is None else row.best.label,
                ),
                theme.BRASS if place == 1 else theme.CREAM,
            )
            for place, row in enumerate(
                standings(entries, self.desk.library.evening.roster.is_stand_in), 1
            )
        ]

    def tick(self) -> Hashable:
        evening = self.desk.library.evening
        if self._revision != evening.revision:
            self._revision, self._entries = evening.revision, evening.history.entries(self._number)
        lines = self._work_out(self._entries)
        self._lines = lines or ()
        self.when_empty = "Counting…" if lines is None else "No named player has finished a fight."
        return id(lines)

    def lines(self) -> Sequence[TableLine]:
        return self._lines

    def controls(self) -> Controls:
        return super().controls() | evening_controls(self.desk, self._number, self._show)
