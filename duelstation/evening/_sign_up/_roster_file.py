"""Reads the organiser's roster from a sign-up sheet or a list of names, whole or not at all."""

from typing import NamedTuple

from duelstation.errors import RecordError, in_a_row, quoted
from duelstation.evening._player import Player, name_key
from duelstation.evening._sign_up._files import sheets_in
from duelstation.evening._sign_up._headings import find_headings
from duelstation.evening._sign_up._layout import Chosen, Layout, LayoutError, how_to_choose
from duelstation.evening._sign_up._limits import LIMIT_MB
from duelstation.evening._sign_up._reader import SheetReader
from duelstation.evening._sign_up._sheet import Sheet

_NOTES_SHOWN = 10
_SHEETS_SHOWN = 5


class RosterFile(NamedTuple):
    """A file's players, the fields (`columns`) that it has for them, and `notes` for the user."""

    players: list[Player]
    columns: frozenset[str]
    notes: list[str]
    layout: Layout


def read_roster(
    data: bytes, source: str, chosen: Chosen | None = None, sheet: str | None = None
) -> RosterFile:
    """The roster in a file's bytes. `source` is the file's name, for messages.

    `chosen` gives the columns for some fields, by heading or by number from 1, as in
    {"name": ["Vorname", "3"], "skill": []}. The other fields are found as usual. `sheet` names a
    workbook's sheet, or a file in a zip.

    Raises a RecordError, which is a LayoutError once the file's sheets could be seen.
    """
    if len(data) > LIMIT_MB * 10**6:
        raise RecordError(f"{source} is larger than the limit of {LIMIT_MB} MB.")
    try:
        sheets = sheets_in(data)
    except RecordError as error:
        raise RecordError(_placed(source, error)) from error
    if not sheets:
        raise RecordError(
            f"{source} is not a spreadsheet or a list of names; save it as CSV and try again."
        )
    chosen = chosen or {}
    filled = [name for name in sheets if name and _has_rows(sheets[name], 1)]
    notes: list[str] = []
    try:
        name = _named_sheet(sheets, sheet) if sheet else _likely_sheet(sheets, filled, chosen)
    except RecordError as error:
        raise LayoutError(_placed(source, error), Layout([], [], {}, filled, None)) from None
    if len(filled) > 1:
        source = f"{source}, sheet {quoted(name)}"
        if not sheet:
            others = _listed([other for other in filled if other != name])
            notes.append(f"The sheet {quoted(name)} was read, and not {others}.")

    reader = SheetReader(sheets[name], chosen, notes)
    try:
        players = reader.players()
    except RecordError as error:
        raise LayoutError(_placed(source, error), reader.layout(filled, name or None)) from None
    layout = reader.layout(filled, name or None)
    if not players:
        raise LayoutError(f"{source} holds no players.", layout)
    if len(notes) > _NOTES_SHOWN + 1:
        notes[_NOTES_SHOWN:] = [f"There are {len(notes) - _NOTES_SHOWN:,} more such remarks."]
    return RosterFile(players, frozenset({"name", *layout.taken}), notes, layout)


def _named_sheet(sheets: dict[str, Sheet], wanted: str) -> str:
    if wanted in sheets:
        return wanted
    # A file in a zip may be named without its folder.
    key = name_key(wanted)
    found = [name for name in sheets if key in (name_key(name), name_key(name.split("/")[-1]))]
    if len(found) == 1:
        return found[0]
    has = "it has no sheets" if "" in sheets else f"it has {_listed(list(sheets))}"
    raise RecordError(f"No one sheet is called {quoted(wanted)}; {has}.")


def _likely_sheet(sheets: dict[str, Sheet], filled: list[str], chosen: Chosen) -> str:
    """The only sheet with anything on it, or else the only one with a heading for names."""
    if len(filled) < 2:
        return (filled or list(sheets))[0]
    lists = [name for name in filled if _is_headed_list(sheets[name], chosen)] or filled
    if len(lists) > 1:
        advice = how_to_choose("--sheet NAME")
        raise RecordError(
            f"The sheets {_listed(lists)} could each be the list; choose one {advice}."
        )
    return lists[0]


def _is_headed_list(sheet: Sheet, chosen: Chosen) -> bool:
    headings = find_headings(sheet, chosen)
    return bool(headings and headings.has_name and _has_rows(sheet, headings.row.number + 1))


def _has_rows(sheet: Sheet, first: int) -> bool:
    return any(row.number >= first for row in sheet.rows(sheet.separators[0]))


def _listed(names: list[str]) -> str:
    shown = [quoted(name) for name in names[:_SHEETS_SHOWN]]
    if len(names) > _SHEETS_SHOWN:
        shown.append(f"{len(names) - _SHEETS_SHOWN} more")
    return in_a_row(shown)


def _placed(source: str, error: RecordError) -> str:
    """The message with the file's name before it: 'us.csv, row 2: ...' or 'us.csv: ...'."""
    cause = str(error)
    return f"{source}, r{cause[1:]}" if cause.startswith("Row ") else f"{source}: {cause}"
