"""Past games, throw by throw or as a story, and correcting them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from duelstation.devices.buttons import Button
from duelstation.evening import Entry, Evening, Player, Showdown, name_key
from duelstation.evening.changes import CountAsBout, Credit, Restore, Void
from duelstation.games.huckster import side_in_short
from duelstation.games.results import LogLine, Result
from duelstation.session.core import CoreMenu
from duelstation.session.evening.showdown import PastBracket
from duelstation.session.modes import (
    Column,
    Control,
    Controls,
    LazyRows,
    Mode,
    PagedTable,
    Row,
    TableLine,
)
from duelstation.session.player_lists import PlayerPick
from duelstation.session.story.tale_pages import TalePages

_LETTERS_IN_A_ROW = 56
_VOID_NOTE = "It stays in the history, but counts for nothing. A showdown bout is fought again."


def evening_controls(evening: Evening, number: int, show: Callable[[int], None]) -> Controls:
    """HIT and DODGE, which step through the evenings."""
    steps = {Button.HIT: number + 1, Button.DODGE: number - 1}
    return {
        button: Control(f"evening {other}", partial(show, other))
        for button, other in steps.items()
        if 1 <= other <= evening.number
    }


class HistoryMenu(CoreMenu):
    def on_open(self) -> None:
        super().on_open()
        self._rows_at = lru_cache(1)(self._rows_of)
        self._show(self.core.evening.number)

    def _show(self, number: int) -> None:
        self._number = number
        self.title = f"History of evening {number}"
        self.list.place = 0

    def rows(self) -> Sequence[Row]:
        return self._rows_at(self._number, self.core.evening.revision)

    def _rows_of(self, number: int, _revision: int) -> Sequence[Row]:
        ids = self.core.evening.history.ids(number)[::-1]
        ended = [one for one in reversed(self.core.evening.showdowns(number)) if not one.is_on]
        if not (ids or ended):
            return [Row("No games yet", self.close, note="Every game is kept here, newest first.")]
        return LazyRows([*map(self._showdown_row, ended)], ids, self._row)

    def _showdown_row(self, showdown: Showdown) -> Row:
        bracket = self.opener(PastBracket, self.core, showdown)
        return Row(f"Showdown {showdown.number}", bracket, note=showdown.verdict)

    def _row(self, game_id: str) -> Row:
        entry = self.core.evening.history.entry(game_id)
        menu = self.opener(_GameMenu, self.core, game_id)
        title = _title(entry.result)
        verdict = entry.result.verdict
        has_room = len(title + verdict) <= _LETTERS_IN_A_ROW
        return Row(title, menu, verdict if has_room else "", _summary(entry))

    def controls(self) -> Controls:
        return super().controls() | evening_controls(self.core.evening, self._number, self._show)


def _title(result: Result) -> str:
    party = [tally.name for tally in result.tallies]
    return f"{side_in_short(party)} v {result.names[-1]}" if len(party) > 2 else result.title


def _summary(entry: Entry) -> str:
    summary = f"Game {entry.kept.number}\n{entry.result.title}\n{entry.result.verdict}"
    return f"{summary}\nIts players were corrected." if entry.credits else summary


@dataclass(eq=False)
class _GameMenu(CoreMenu):
    _id: str

    @property
    def _entry(self) -> Entry:
        return self.core.evening.history.entry(self._id)

    def tick(self) -> Hashable:
        self.title = f"{_title(self._entry.result)}: {self._entry.result.verdict}"
        return self.title

    def rows(self) -> Sequence[Row]:
        entry = self._entry
        result = entry.result
        ask = self.core.organiser.ask
        rows = [Row(entry.spec.log_title, self.opener(_telling, entry), note=_summary(entry))]
        if not entry.can_correct:
            return rows
        rows += self._naming_rows(result)
        if bout := self.core.evening.queue.bout_for(entry):
            count = partial(ask, CountAsBout(self._id), f"{bout.stage}: {result.verdict}?")
            note = f"These two are due in the showdown ({bout.stage}). This duel decides it."
            rows.append(Row("Count it as their bout", count, note=note))
        if result.can_restore:
            restore = partial(ask, Restore(self._id))
            rows.append(Row("Bring the result back", restore, note="It counts again."))
        elif entry.can_void:
            void = partial(ask, Void(self._id), f"Void {result.title}?")
            rows.append(Row("Void the result", void, note=_VOID_NOTE))
        return rows

    def _naming_rows(self, result: Result) -> list[Row]:
        rows = []
        note = "Give this side of the fight to the right player."
        for tally in result.tallies:
            give = partial(self._give, result.names.index(tally.name))
            pick = self.opener(PlayerPick, self.core, "Who was it?", give)
            rows.append(Row(f"It was not {tally.name}", pick, note=note))
        if len(rows) == len(result.names) == 2:
            question = "Swap the two players? Each gets the other's throws and result."
            players = list(self._entry.players)
            change = Credit(self._id, players[::-1], players)
            swap = partial(self.core.organiser.ask, change, question)
            note = "They stood on each other's sides, so the other one won."
            rows.insert(0, Row("Swap the players", swap, note=note))
        return rows

    def _give(self, place: int, player: Player) -> None:
        names = self._entry.players
        # Picking someone who is already in the fight makes the two change places.
        given = [names[place] if name_key(n) == name_key(player.name) else n for n in names]
        given[place] = player.name
        self.core.organiser.ask(Credit(self._id, given))


def _telling(entry: Entry) -> Mode:
    tale = entry.tale()
    return TalePages.whole(entry.result.title, tale) if tale else _Log(entry)


class _Log(PagedTable):
    def __init__(self, entry: Entry) -> None:
        log = entry.log()
        heading = "cards left" if any(line.figures for line in log) else ""
        self.title = _title(entry.result)
        self.columns = Column("", 0.82, "left"), Column(heading, 0.18)
        self.lines = [*map(_table_line, log), TableLine((entry.result.verdict, ""), "result")]


def _table_line(line: LogLine) -> TableLine:
    cells = line.words, line.figures
    if line.undone:
        return TableLine(cells, "undone")
    return TableLine(cells, "correction" if line.is_correction else "")
