"""Reads a plain list, where a row is one name, commas and quotation marks included."""

import re

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import field_of, player_from, tidy
from duelstation.evening._player import Player
from duelstation.evening._sheet import SEPARATORS, Row, split

_TITLE_WORD = re.compile(r"\b(roster|players|names|list|sign.?ups?|attendees|export(ed)?)\b", re.I)
_SUFFIX = re.compile(r", *(jr|sr|esq|ii|iii|iv|m\.?d)\b\.?", re.I)


class NameList:
    columns = frozenset({"name"})

    def __init__(self, rows: list[Row], has_heading: bool, notes: list[str]) -> None:
        self._notes = notes
        self._has_heading = has_heading
        self._is_one_row = len(rows) == 1 and not has_heading
        # One name may hold a semicolon or a bare comma; when most do, they are columns.
        divided = sum(bool(re.search(r"[;|]|,\S", _unquoted_name(row))) for row in rows)
        self._has_columns = divided > max(1, len(rows) // 2)

    def player(self, row: Row) -> Player:
        name = _unquoted_name(row)
        if not name:
            return player_from({"name": _only_cell(row) or ""})
        if (
            "\t" in name
            or any(has_details(name, mark) for mark in SEPARATORS)
            or (self._has_columns and re.search("[,;|]", name))
        ):
            raise RecordError(
                f"{quoted(name)} looks like several columns; head each one, as in"
                " name,specialties,deck, or put a whole name in quotation marks."
            )
        if self._is_one_row and len(re.findall("[,;]", _SUFFIX.sub("", name))) > 1:
            raise RecordError(f"{quoted(name)} looks like several names; give each its own row.")
        player = player_from({"name": name})
        if "," in name and not self._has_heading:
            self._notes.append(f"Row {row.number}: {quoted(player.name)} was read as one name.")
        return player


def has_details(text: str, separator: str) -> bool:
    """Whether the text splits into columns that hold more than the parts of a name."""
    if separator not in text:
        return False
    cells = split(text, separator)
    return len(cells) > 1 and (
        any(map(field_of, cells)) or any(separator in cell for cell in cells)
    )


def without_title(rows: list[Row], notes: list[str]) -> list[Row]:
    """With no heading to go by, the first row is a title only if worded and set out like one."""
    if len(rows) < 2:
        return rows
    first, text = rows[0], tidy(_only_cell(rows[0]) or rows[0].text)
    set_apart = rows[1].number > first.number + 1 or text.endswith(":") or text.startswith("# ")
    worded = _TITLE_WORD.search(text)
    if set_apart and worded:
        notes.append(f"Row {first.number}: {quoted(text)} was read as a title.")
        return rows[1:]
    if set_apart or worded:
        notes.append(f"Row {first.number}: {quoted(text)} was read as a player, not as a title.")
    return rows


def _only_cell(row: Row) -> str | None:
    """The row's one cell, if it is in a spreadsheet's quotation marks."""
    text = row.text.strip(SEPARATORS + " ")
    cells = split(text, ",") if text.startswith('"') and text.endswith('"') else []
    return cells[0] if len(cells) == 1 and text == '"' + cells[0].replace('"', '""') + '"' else None


def _unquoted_name(row: Row) -> str:
    return "" if _only_cell(row) is not None else row.text.strip(SEPARATORS + " ")
