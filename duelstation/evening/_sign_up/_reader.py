"""Reads the players on one sheet, as a table or as a plain list."""

import re
from itertools import islice

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import tidy
from duelstation.evening._player import MAX_ROSTER, Player, name_key
from duelstation.evening._sign_up._columns import Columns
from duelstation.evening._sign_up._headings import (
    Headings,
    find_headings,
    guess_headings,
    with_subheadings,
    words_of,
)
from duelstation.evening._sign_up._layout import Chosen, Layout, how_to_choose
from duelstation.evening._sign_up._left_out import without_non_players
from duelstation.evening._sign_up._limits import MAX_ROWS, too_many_players
from duelstation.evening._sign_up._name_list import NameList, without_title
from duelstation.evening._sign_up._repeats import standing_rows
from duelstation.evening._sign_up._sheet import Row, Sheet, TextSheet
from duelstation.evening._sign_up._spelling import check_spelling
from duelstation.evening._sign_up._table import Table

_MAX_TITLES = 3
_ERRORS_SHOWN = 5
_EXAMPLE_LENGTH = 40
_RULER = re.compile(r"[ |:]*+([-=_]{3}[-=_ |:+,;\t]*+|```\w*)")
_TOTAL = re.compile(r"\W*+totals?\b\W*+\d[\W\d]*+", re.I)


class SheetReader:
    """Reads one sheet, and keeps what it saw of the columns even if it then refuses the rows."""

    def __init__(self, sheet: Sheet, chosen: Chosen, notes: list[str]) -> None:
        self._sheet, self._chosen, self._notes = sheet, chosen, notes
        self._headings: list[str] = []
        self._body: list[Row] = []
        self._taken: dict[str, list[int]] = {}

    def players(self) -> list[Player]:
        headings = find_headings(self._sheet, self._chosen)
        if headings is None:
            return self._unrecognised_players()
        row = self._see_table(headings)
        return self._table_players(row, headings.separator)

    def layout(self, sheets: list[str], sheet: str | None) -> Layout:
        examples = [""] * len(self._headings)
        for row in self._body:
            for column, cell in enumerate(row.cells[: len(examples)]):
                if cell and not examples[column]:
                    examples[column] = _cut_short(tidy(cell))
        taken = {field: self._taken[field] for field in Player._fields if field in self._taken}
        return Layout([tidy(heading) for heading in self._headings], examples, taken, sheets, sheet)

    def _unrecognised_players(self) -> list[Player]:
        """The players of a sheet with no known heading: a list, unless columns were chosen."""
        table = guess_headings(self._sheet)
        if table and any(self._chosen.values()):
            if table.row.number:
                self._notes.append(f"Row {table.row.number} was read as the headings.")
            return self._table_players(self._see_table(table), table.separator)
        try:
            return self._list_players(errors_shown=1 if table else _ERRORS_SHOWN)
        except RecordError as error:
            if table is None:
                raise
            self._see_table(table)
            advice = how_to_choose("--column name=HEADING")
            raise RecordError(f"{error} If it is a table, choose the names {advice}.") from None

    def _list_players(self, errors_shown: int) -> list[Player]:
        rows = self._rows(",")
        _check_choice(self._chosen)
        for field, columns in self._chosen.items():
            if columns and (field != "name" or list(columns) != ["1"]):
                raise RecordError(f"It is a list of names, with no column {quoted(columns[-1])}.")
        if rows and name_key(rows[0].text) in Player._fields:
            raise RecordError(f"Row {rows[0].number}: No column has the heading 'name'.")
        rows = without_title(rows, self._notes)
        return self._read(rows, NameList(rows, False, self._notes), errors_shown)

    def _see_table(self, headings: Headings) -> Row:
        """Sets the headings apart from the titles above and the players below, and returns them."""
        row, rows = headings.row, self._rows(headings.separator)
        titles = [other for other in rows if other.number < row.number]
        if len(row.filled) == 1 and len(titles) > _MAX_TITLES:  # a list sorted with its heading
            raise RecordError(f"Row {row.number}: The heading belongs above all the names.")
        for title in titles:
            text = quoted(tidy(" ".join(title.filled) or title.text))
            self._notes.append(
                f"Row {title.number}: {text} is above the headings and was left out."
            )
        # Two lists pasted together repeat the headings.
        words = words_of(row)
        body = [other for other in rows if other.number > row.number and words_of(other) != words]
        if body and (joined := with_subheadings(row, body[0])):
            row, body = joined, body[1:]
        self._headings, self._body = row.cells, body
        return row

    def _table_players(self, headings: Row, separator: str) -> list[Player]:
        _check_choice(self._chosen)
        columns = Columns(headings.cells, self._body, self._notes)
        self._taken = columns.taken
        try:
            columns.take(self._chosen)
        except RecordError as error:
            where = f"Row {headings.number}: " if headings.number else ""
            raise RecordError(f"{where}{error}") from None
        reader: Table | NameList
        if len(headings.cells) > 1:
            reader = Table(headings, self._taken, separator, self._body, self._notes)
        else:
            reader = NameList(self._body, True, self._notes)
            if "name" not in headings.text.casefold() and not self._chosen:
                note = f"Row {headings.number}: {quoted(headings.text)} was read as a heading."
                self._notes.append(note)
        return self._read(self._body, reader, _ERRORS_SHOWN)

    def _rows(self, separator: str) -> list[Row]:
        rows = list(islice(self._sheet.rows(separator), MAX_ROWS + 1))
        if len(rows) > MAX_ROWS:
            raise too_many_players()
        rows = [r for r in rows if not _RULER.fullmatch(r.text) and (r.filled or not r.cells)]
        if len(rows) > 2 and _TOTAL.fullmatch(rows[-1].text):
            self._notes.append(f"Row {rows.pop().number} is a total and was left out.")
        return rows

    def _read(self, rows: list[Row], reader: Table | NameList, errors_shown: int) -> list[Player]:
        if isinstance(self._sheet, TextSheet) and not self._sheet.is_unicode:
            check_spelling({row.number: reader.name_in(row) for row in rows}, self._notes)
        if isinstance(reader, Table):
            rows = without_non_players(self._headings, rows, reader, self._notes)
            rows = standing_rows(self._headings, rows, reader.name_in, self._notes)
        return _players(rows, reader, self._notes, errors_shown)


def _check_choice(chosen: Chosen) -> None:
    for field, columns in chosen.items():
        if field not in Player._fields:
            raise RecordError(f"{quoted(field)} is not one of {', '.join(Player._fields)}.")
        if field == "name" and not columns:
            raise RecordError("The name needs a column.")
        if field not in ("name", "specialties") and len(columns) > 1:
            raise RecordError(f"The {field} takes one column, not {len(columns)}.")


def _players(
    rows: list[Row], reader: Table | NameList, notes: list[str], errors_shown: int
) -> list[Player]:
    found: dict[str, tuple[int, Player]] = {}
    errors: list[str] = []
    for row in rows:
        try:
            player = reader.player(row)
            number, earlier = found.setdefault(name_key(player.name), (row.number, player))
            if player[1:] != earlier[1:]:
                name = quoted(player.name)
                raise RecordError(f"{name} is also in row {number}, with other details.")
        except RecordError as error:
            if len(errors) == errors_shown:
                errors.append("More rows after these have mistakes.")
                break
            errors.append(f"Row {row.number}: {error}")
            continue
        if number != row.number:
            notes.append(f"Row {row.number} repeats {quoted(earlier.name)} from row {number}.")
        elif any("\n" in cell.strip() and tidy(cell) == player.name for cell in row.filled):
            notes.append(f"Row {row.number}: the lines of {quoted(player.name)} make one name.")
        if len(found) > MAX_ROSTER:
            raise too_many_players()
    if errors:
        advice = reader.advice(rows) if isinstance(reader, Table) else []
        raise RecordError(" ".join(errors + advice))
    return [player for _, player in found.values()]


def _cut_short(text: str) -> str:
    return text if len(text) <= _EXAMPLE_LENGTH else text[:_EXAMPLE_LENGTH] + "…"
