"""Reads rows that stand under headings, and specialties whose commas nobody put in quotes."""

import re
from itertools import compress

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import field_of, is_valid, player_from, tidy
from duelstation.evening._player import MAX_SPECIALTIES, Player
from duelstation.evening._sign_up._columns import TICKED, UNTICKED
from duelstation.evening._sign_up._grid import check_result
from duelstation.evening._sign_up._layout import column_label, how_to_choose
from duelstation.evening._sign_up._name_list import has_details
from duelstation.evening._sign_up._sheet import SEPARATORS, Row, split
from duelstation.evening._sign_up._wording import meaning_of

_USE_QUOTES = "put quotation marks around any cell that holds commas"
_TICK_BOX = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")


class Table:
    def __init__(
        self,
        headings: Row,
        taken: dict[str, list[int]],
        separator: str,
        rows: list[Row],
        notes: list[str],
    ) -> None:
        self._headings, self._separator, self._notes = headings, separator, notes
        self._taken = taken
        field_at = {column: field for field, columns in taken.items() for column in columns}
        self._fields = fields = [field_at.get(column) for column in range(len(headings.cells))]
        can_spill = separator == "," and fields.count("specialties") == 1
        self._spills_at = at = fields.index("specialties") if can_spill else None
        # What the other rows show of how the file was written.
        self._some_spill = any(self._overflow(row.cells) for row in rows)
        self._some_quote = at is not None and any("," in _cell(row.cells, at) for row in rows)
        self._note_ignored_columns(rows)

    def name_in(self, row: Row) -> str:
        return tidy(" ".join(map(row.cell, self._taken["name"])))

    def takes_anything_from(self, row: Row) -> bool:
        cells = (row.cell(column) for columns in self._taken.values() for column in columns)
        return any(tidy(cell).casefold() not in ("", "false") for cell in cells)

    def advice(self, rows: list[Row]) -> list[str]:
        """How to choose otherwise, for each column whose mistakes suggest it is the wrong one."""
        advice = []
        if len(rows) > 1 and not any(map(self.name_in, rows)):
            advice.append(f"Choose the names {how_to_choose('--column name=HEADING')}.")
        for field in Player._fields[1:]:
            suspects = (
                at for at in self._taken.get(field, []) if self._is_suspect(at, field, rows)
            )
            if (column := next(suspects, None)) is not None:
                label = column_label(self._headings.cells, column)
                how = how_to_choose(f'--column "{field}="')
                advice.append(f"If {label} is not for the {field}, leave it out {how}.")
        return advice

    def _is_suspect(self, column: int, field: str, rows: list[Row]) -> bool:
        wrong = sum(not is_valid(field, answer) for answer in {row.cell(column) for row in rows})
        is_plain = tidy(self._headings.cell(column)).casefold() == field
        return wrong > 1 or (wrong == 1 and not is_plain)

    def player(self, row: Row) -> Player:
        if not row.cells:
            raise RecordError("A quotation mark is not closed.")
        if self._is_split_otherwise(row):
            raise RecordError(f"{quoted(row.text)} is not split into columns as the headings are.")
        spilt = self._spilt_readings(row)
        try:
            player = self._read(row.cells)
        except RecordError:
            if not any(self._is_borne_out(row, count) for count in spilt):
                raise
            if len(spilt) > 1:
                raise self._two_readings(row, min(spilt)) from None
        else:
            if not spilt or not self._is_in_doubt(row):
                self._note_split_name(row, player)
                return player
            if not any(self._is_marked_out(row, count) for count in spilt):
                raise self._two_readings(row, 0)
        (player,) = spilt.values()
        specialties = ", ".join(player.specialties)
        self._notes.append(f"Row {row.number}: the specialties were read as {specialties}.")
        return player

    def _is_split_otherwise(self, row: Row) -> bool:
        """Whether it has another separator, as when semicolons are pasted under commas."""
        first, width = row.cells[0], len(self._fields)
        if len(row.cells) == width:
            return False
        if len(row.cells) == 1 and any(has_details(first, mark) for mark in SEPARATORS):
            return True
        widths = (len(split(row.text, mark)) for mark in SEPARATORS if mark in first)
        return not _was_quoted(row, 0) and width in widths

    def _two_readings(self, row: Row, count: int) -> RecordError:
        cell = tidy(row.cells[(self._spills_at or 0) + count + 1])
        doubt = f"{quoted(cell)} could be a specialty or belong to the next column"
        return RecordError(f"{doubt}; put quotation marks around the specialties.")

    def _read(self, cells: list[str]) -> Player:
        if self._overflow(cells):
            advice = _USE_QUOTES if self._separator == "," else "give every column a heading"
            raise RecordError(f"There are more cells than headings; {advice}.")
        found = {}
        for field, columns in self._taken.items():
            texts = [self._answer(field, column, _cell(cells, column)) for column in columns]
            found[field] = (" " if field == "name" else ",").join(texts)
        return player_from(found)

    def _answer(self, field: str, column: int, cell: str) -> str:
        check_result(field, cell)
        if field != "specialties" or len(self._taken[field]) == 1:
            return cell
        # A form may give each tick box a column, headed "Poker" or "Specialties [Poker]".
        word = cell.strip().casefold()
        if word in TICKED:
            heading = tidy(self._headings.cells[column])
            box = _TICK_BOX.search(heading)
            if box:
                return box[1]
            return cell if meaning_of(heading) else heading
        return "" if word in UNTICKED else cell

    def _overflow(self, cells: list[str]) -> bool:
        return bool(tidy("".join(cells[len(self._fields) :])))

    def _spilt_readings(self, row: Row) -> dict[int, Player]:
        """The player for each number of later cells that could be specialties too."""
        at, cells = self._spills_at, row.cells
        readings: dict[int, Player] = {}
        if at is None or not tidy(_cell(cells, at)) or _was_quoted(row, at):
            return readings
        if at and self._fields[at - 1] == "name" and self._is_spaced(row, at, beside=at + 1):
            return readings  # "Holliday, Doc,poker": the spare comma may be the name's
        for count, cell in enumerate(cells[at + 1 : at + MAX_SPECIALTIES], 1):
            if not tidy(cell) or field_of(cell) or _was_quoted(row, at + count):
                break
            joined = self._joined(cells, count)
            try:
                player = self._read(joined)
            except RecordError:
                continue
            if not (isinstance(player.deck, str) and field_of(player.deck)):
                readings[count] = player
        marked = {count: readings[count] for count in readings if self._is_marked_out(row, count)}
        return marked or readings

    def _joined(self, cells: list[str], count: int) -> list[str]:
        at = self._spills_at or 0
        return [*cells[:at], ",".join(cells[at : at + count + 1]), *cells[at + count + 1 :]]

    def _is_borne_out(self, row: Row, count: int) -> bool:
        """Whether more speaks for a spill than that it would hide a misspelt talent."""
        cells = self._joined(row.cells, count)
        columns = zip(self._fields, cells, strict=False)
        return len(cells) == len(self._fields) or any(f and field_of(c) == f for f, c in columns)

    def _is_in_doubt(self, row: Row) -> bool:
        """Whether a row that reads well as it stands shows any sign of a spill."""
        at = self._spills_at or 0
        if not tidy(_cell(self._headings.cells, at + 1)) or self._is_spaced(row, at + 1, beside=at):
            return True
        return self._some_spill or (len(row.cells) != len(self._fields) and not self._some_quote)

    def _is_marked_out(self, row: Row, count: int) -> bool:
        """Whether the spaces and the number of cells agree, as in 'Ada,poker, riding,,'."""
        at = self._spills_at or 0
        spaced = (self._is_spaced(row, at + later, beside=at) for later in range(1, count + 1))
        return len(row.cells) - count == len(self._fields) and all(spaced)

    def _is_spaced(self, row: Row, column: int, beside: int) -> bool:
        """Whether a space follows the comma before this column, unlike the file's other commas."""

        def spaced(at: int) -> bool:
            return at > 0 and f"{_cell(row.cells, at - 1)}, {_cell(row.cells, at)}" in row.text

        return ", " not in self._headings.text and spaced(column) and not spaced(beside)

    def _note_split_name(self, row: Row, player: Player) -> None:
        """Notes a row like 'Holliday, Doc,poker', whose first comma may be part of the name."""
        after = max(self._taken["name"]) + 1
        rest = tidy(row.cell(after))
        if rest and not field_of(rest) and self._is_spaced(row, after, beside=after + 1):
            reading = f"{quoted(player.name)}, without {quoted(rest)}"
            self._notes.append(f"Row {row.number}: the name was read as {reading}.")

    def _note_ignored_columns(self, rows: list[Row]) -> None:
        columns = range(len(self._fields))
        used = {column for row in rows for column in compress(columns, map(str.strip, row.cells))}
        headings = self._headings.cells
        ignored = [
            at for at in columns if not self._fields[at] and (tidy(headings[at]) or at in used)
        ]
        if ignored:
            labels = ", ".join(column_label(headings, at) for at in ignored[:10])
            more = f" and {len(ignored) - 10} more" if len(ignored) > 10 else ""
            self._notes.append(f"Columns ignored: {labels}{more}.")


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _was_quoted(row: Row, column: int) -> bool:
    return "," in row.cells[column] or f'"{row.cells[column]}"' in row.text
