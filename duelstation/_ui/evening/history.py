"""Past games, throw by throw, and correcting them."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from duelstation._look import theme
from duelstation._ui.evening.players import PlayerPick
from duelstation._ui.screen import Control, Controls, Desk
from duelstation._ui.table import Column, TableLine, TableScreen
from duelstation._ui.widgets import Confirm, LazyRows, Menu, Row
from duelstation.devices.buttons import Button
from duelstation.evening import Entry, Player, name_key
from duelstation.games.results import Result


def evening_controls(desk: Desk, number: int, show: Callable[[int], None]) -> Controls:
    """HIT and DODGE step through the evenings."""
    steps = {Button.HIT: number + 1, Button.DODGE: number - 1}
    return {
        button: Control(f"evening {other}", partial(show, other))
        for button, other in steps.items()
        if 1 <= other <= desk.library.evening.number
    }


class HistoryMenu(Menu):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._revision, self._ids = -1, list[str]()
        self._show(desk.library.evening.number)

    def _show(self, number: int) -> None:
        self._number, self.title = number, f"History of evening {number}"
        self._revision, self.list.place = -1, 0

    def tick(self) -> Hashable:
        return self.desk.library.evening.revision

    def rows(self) -> Sequence[Row]:
        evening = self.desk.library.evening
        if self._revision != evening.revision:
            self._revision, self._ids = evening.revision, evening.history.ids(self._number)[::-1]
        nothing = Row("No games yet", self.close, note="Every game is kept here, newest first.")
        return LazyRows([nothing] * (not self._ids), self._ids, self._row)

    def _row(self, game_id: str) -> Row:
        entry = self.desk.library.evening.history.entry(game_id)
        result = entry.result
        game = partial(GameMenu, self.desk, game_id)
        return Row(result.title, lambda: self.desk.open(game()), result.verdict, _summary(entry))

    def controls(self) -> Controls:
        return super().controls() | evening_controls(self.desk, self._number, self._show)


def _summary(entry: Entry) -> str:
    result = entry.result
    lines = [f"Game {entry.kept.number}", result.title, result.verdict]
    return "\n".join(lines + ["Its players were corrected."] * bool(entry.credits))


class GameMenu(Menu):
    def __init__(self, desk: Desk, game_id: str) -> None:
        super().__init__(desk)
        self._id = game_id

    @property
    def _entry(self) -> Entry:
        return self.desk.library.evening.history.entry(self._id)

    def tick(self) -> Hashable:
        result = self._entry.result
        self.title = f"{result.title}: {result.verdict}"
        return self.title

    def rows(self) -> Sequence[Row]:
        desk, entry = self.desk, self._entry
        result = entry.result
        rows = [
            Row(
                entry.spec.log_title,
                lambda: desk.open(LogScreen(desk, self._entry)),
                note=_summary(entry),
            )
        ]
        if not entry.can_correct:
            return rows
        rows += self._naming_rows(result)
        if bout := desk.library.evening.queue.bout_for(entry):
            count = partial(desk.library.count_as_bout, self._id)
            confirm = Confirm(desk, "Are you sure?", f"{bout.stage}: {result.verdict}?", count)
            note = f"These two are due in the showdown ({bout.stage}). This duel decides it."
            rows.append(Row("Count it as their bout", partial(desk.open, confirm), note=note))
        if result.can_restore:
            restore = partial(desk.library.restore, self._id)
            rows.append(Row("Bring the result back", restore, note="It counts again."))
        elif entry.can_void:
            void = partial(desk.library.void, self._id)
            confirm = Confirm(desk, "Are you sure?", f"Void {result.title}?", void)
            note = (
                "It stays in the history, but counts for nothing. A showdown bout is fought again."
            )
            rows.append(Row("Void the result", partial(desk.open, confirm), note=note))
        return rows

    def _naming_rows(self, result: Result) -> list[Row]:
        rows = [
            Row(
                f"It was not {tally.name}",
                partial(self._pick, result.names.index(tally.name)),
                note="Give this side of the fight to the right player.",
            )
            for tally in result.tallies
        ]
        if len(rows) == len(result.names) == 2:
            names = result.names[::-1]
            swap = partial(self.desk.library.credit, self._id, names)
            question = "Swap the two players? Each gets the other's throws and result."
            confirm = Confirm(self.desk, "Are you sure?", question, swap)
            note = "They stood on each other's sides, so the other one won."
            rows.insert(0, Row("Swap the players", partial(self.desk.open, confirm), note=note))
        return rows

    def _pick(self, place: int) -> None:
        def give(player: Player) -> None:
            names = self._entry.namings()[-1]
            # Picking someone who is already in the fight makes the two change places.
            given = [names[place] if name_key(n) == name_key(player.name) else n for n in names]
            given[place] = player.name
            self.desk.library.credit(self._id, given)

        self.desk.open(PlayerPick(self.desk, "Who was it?", give))


class LogScreen(TableScreen):
    def __init__(self, desk: Desk, entry: Entry) -> None:
        super().__init__(desk)
        self.title, log = entry.result.title, entry.log()
        counts = any(line.figures for line in log)
        self.columns = Column("", 0.82, "left"), Column("cards left" * counts, 0.18)
        self._lines = [
            TableLine(
                (line.words, line.figures),
                theme.DUST if line.undone else theme.EMBER if line.is_correction else theme.CREAM,
                line.undone,
            )
            for line in log
        ]
        self._lines.append(TableLine((entry.result.verdict, ""), theme.BRASS))

    def lines(self) -> Sequence[TableLine]:
        return self._lines
