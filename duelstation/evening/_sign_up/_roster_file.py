"""Reads the organiser's roster, a CSV file or a plain list of names, whole or not at all."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from duelstation._system.text import decode
from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import tidy
from duelstation.evening._player import MAX_ROSTER, Player, name_key
from duelstation.evening._sign_up._name_list import NameList, without_title
from duelstation.evening._sign_up._sheet import Row, Sheet
from duelstation.evening._sign_up._table import Table

LIMIT_MB = 5

_MAX_ROWS = 2 * MAX_ROSTER + 100  # room for a full roster pasted in twice
_MAX_TITLES = 3
_ERRORS_SHOWN = 5
_NOTES_SHOWN = 10
_RULER = re.compile(r"[ |:]*+([-=_]{3}[-=_ |:+,;\t]*+|```\w*)")
_TOTAL = re.compile(r"\W*+totals?\b\W*+\d[\W\d]*+", re.I)
_DOCUMENT = re.compile(
    r"PK\x03\x04|%PDF-|\s*+(\{\\rtf|<\?xml|<!doctype|<html|\[?\s*+\{\s*+\")", re.I
)


class RosterFile(NamedTuple):
    """A file's players, the `columns` that it has for them, and `notes` for the user."""

    players: list[Player]
    columns: frozenset[str]
    notes: list[str]


def read_roster(data: bytes, source: str) -> RosterFile:
    """The roster in a file's bytes. `source` is the file's name, for messages."""
    if len(data) > LIMIT_MB * 10**6:
        raise RecordError(f"{source} is larger than the limit of {LIMIT_MB} MB.")
    text, encoding = decode(data)
    if "\0" in text or _DOCUMENT.match(text):
        raise RecordError(f"{source} is not CSV or a list of names; save it as CSV and try again.")
    notes: list[str] = []
    try:
        rows, layout = _lay_out(Sheet(text), notes)
        players = _players(rows, layout.player, notes)
    except RecordError as error:
        cause = str(error)
        joint = ", r" if cause.startswith("Row ") else f": {cause[0]}"
        raise RecordError(source + joint + cause[1:]) from None
    if not players:
        raise RecordError(f"{source} holds no players.")
    accented = next((player.name for player in players if not player.name.isascii()), None)
    if accented and encoding == "cp1252":
        notes.insert(0, f"If {quoted(accented)} is misspelt, save the file again as CSV UTF-8.")
    if len(notes) > _NOTES_SHOWN + 1:
        notes[_NOTES_SHOWN:] = [f"There are {len(notes) - _NOTES_SHOWN:,} more such remarks."]
    return RosterFile(players, layout.columns, notes)


def _lay_out(sheet: Sheet, notes: list[str]) -> tuple[list[Row], Table | NameList]:
    """The rows that hold players, and how to read them."""
    headings, separator = sheet.headings() or (None, ",")
    rows = list(islice(sheet.rows(separator), _MAX_ROWS + 1))
    if len(rows) > _MAX_ROWS:
        raise _too_many()
    rows = [row for row in rows if not _RULER.fullmatch(row.text) and (row.filled or not row.cells)]
    if len(rows) > 2 and _TOTAL.fullmatch(rows[-1].text):
        notes.append(f"Row {rows.pop().number} is a total and was left out.")
    if headings is None:
        if rows and name_key(rows[0].text) in Player._fields:
            raise RecordError(f"Row {rows[0].number}: No column has the heading 'name'.")
        rows = without_title(rows, notes)
        return rows, NameList(rows, False, notes)
    titles = [row for row in rows if row.number < headings.number]
    if len(headings.filled) == 1 and len(titles) > _MAX_TITLES:  # a list sorted with its heading
        raise RecordError(f"Row {headings.number}: The heading belongs above all the names.")
    for row in titles:
        title = quoted(tidy(" ".join(row.filled) or row.text))
        notes.append(f"Row {row.number}: {title} is above the headings and was left out.")
    # Two lists pasted together repeat the headings.
    heading_words = _words(headings)
    rows = [row for row in rows if row.number > headings.number and _words(row) != heading_words]
    if len(headings.cells) == 1:
        if "name" not in heading_words[0]:
            notes.append(f"Row {headings.number}: {quoted(headings.text)} was read as a heading.")
        return rows, NameList(rows, True, notes)
    try:
        return rows, Table(headings, separator, rows, notes)
    except RecordError as error:
        raise RecordError(f"Row {headings.number}: {error}") from None


def _words(row: Row) -> list[str]:
    return [name_key(tidy(cell)) for cell in row.filled]


def _players(rows: list[Row], read: Callable[[Row], Player], notes: list[str]) -> list[Player]:
    found: dict[str, tuple[int, Player]] = {}
    errors: list[str] = []
    for row in rows:
        try:
            player = read(row)
            number, earlier = found.setdefault(name_key(player.name), (row.number, player))
            if player[1:] != earlier[1:]:
                name = quoted(player.name)
                raise RecordError(f"{name} is also in row {number}, with other details.")
        except RecordError as error:
            if len(errors) == _ERRORS_SHOWN:
                errors.append("More rows after these have mistakes.")
                break
            errors.append(f"Row {row.number}: {error}")
            continue
        if number != row.number:
            notes.append(f"Row {row.number} repeats {quoted(earlier.name)} from row {number}.")
        elif any("\n" in cell.strip() and tidy(cell) == player.name for cell in row.filled):
            notes.append(f"Row {row.number}: the lines of {quoted(player.name)} make one name.")
        if len(found) > MAX_ROSTER:
            raise _too_many()
    if errors:
        raise RecordError(" ".join(errors))
    return [player for _, player in found.values()]


def _too_many() -> RecordError:
    return RecordError(f"There are more players than the limit of {MAX_ROSTER:,}.")
