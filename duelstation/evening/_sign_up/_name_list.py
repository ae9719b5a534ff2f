"""Reads a plain list, where a row is one name, commas and quotation marks included."""

import re

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import field_of, player_from, tidy
from duelstation.evening._player import Player
from duelstation.evening._sign_up._grid import check_result
from duelstation.evening._sign_up._sheet import SEPARATORS, Row, split
from duelstation.evening._sign_up._wording import Sureness, meaning_of
from duelstation.games.huckster.limits import MAX_NAME

_TITLE_WORD = re.compile(
    r"\b(roster|players|names|list|sign.?ups?|attendees|exported|duels|showdown|larp)\b", re.I
)
_TITLE_END = re.compile(r"\b(roster|sign.?ups?|(sign.?up|player) (list|sheet))[\d\W]*+$", re.I)
_SUFFIX = re.compile(r", *(jr|sr|esq|ii|iii|iv|m\.?d)\b\.?", re.I)
_BULLET = re.compile(r"(?:[-*•–]|\d{1,4}[.)])\s+")
_UNLIKE_A_NAME = re.compile(r"[;|]|,\S|,.*,")


class NameList:
    def __init__(self, rows: list[Row], has_heading: bool, notes: list[str]) -> None:
        self._notes = notes
        self._has_heading = has_heading
        self._is_one_row = len(rows) == 1 and not has_heading
        # One name may hold a semicolon or start with a dash; when most do, that is the layout.
        most = max(2, len(rows) // 2 + 1)
        ends = [row.text[0] + row.text[-1] for row in rows]
        self._padding = ", \t" + "".join(m for m in ";|" if sum(m in end for end in ends) >= most)
        typed = [row.text.strip(self._padding) for row in rows if _quoted_name(row) is None]
        self._has_bullets = sum(bool(_BULLET.match(text)) for text in typed) >= max(2, len(rows))
        unlike_names = [text for text in typed if _UNLIKE_A_NAME.search(_SUFFIX.sub("", text))]
        self._has_columns = len(unlike_names) >= most
        if self._has_bullets:
            notes.append("The number or bullet before each name was left out.")

    def name_in(self, row: Row) -> str:
        return tidy(_quoted_name(row) or row.text.strip(self._padding))

    def player(self, row: Row) -> Player:
        name = _quoted_name(row)
        if name is not None:
            return player_from({"name": name})
        name = row.text.strip(self._padding)
        check_result("name", name)
        if self._has_bullets:
            name = _BULLET.sub("", name, count=1)
        if self._looks_like_columns(name):
            raise RecordError(
                f"{quoted(name)} looks like several columns; put headings such as"
                " name,specialties,deck above them, or quotation marks around a whole name."
            )
        if self._is_one_row and len(re.findall("[,;]", _SUFFIX.sub("", name))) > 1:
            raise RecordError(f"{quoted(name)} looks like several names; give each its own row.")
        player = player_from({"name": name})
        if _UNLIKE_A_NAME.search(name) or ("," in name and not self._has_heading):
            self._notes.append(f"Row {row.number}: {quoted(player.name)} was read as one name.")
        return player

    def _looks_like_columns(self, text: str) -> bool:
        return (
            "\t" in text
            or any(has_details(text, mark) for mark in SEPARATORS)
            or (self._has_columns and any(mark in text for mark in SEPARATORS))
            or _is_spaced_headings(text)
        )


def _is_spaced_headings(text: str) -> bool:
    """Whether it is like 'Name Deck': headings with only spaces between them."""
    fields = set()
    for meaning in map(meaning_of, text[:MAX_NAME].split()):
        if meaning is None or meaning.sureness < Sureness.KNOWN:
            return False
        fields.add(meaning.field)
    return "name" in fields and len(fields) > 1


def has_details(text: str, separator: str) -> bool:
    """Whether the text splits into columns that hold more than the parts of a name."""
    cells = split(text, separator) if separator in text else []
    return len(cells) > 1 and any(field_of(cell) or separator in cell for cell in set(cells))


def without_title(rows: list[Row], notes: list[str]) -> list[Row]:
    """The rows without a title. The first is taken for one only if no name would look like it."""
    if len(rows) < 2:
        return rows
    first, text = rows[0], tidy(_quoted_name(rows[0]) or rows[0].text).strip(SEPARATORS + " ")
    if text.endswith("?") and len(text.split()) > 2:
        notes.append(f"Row {first.number}: {quoted(text)} was read as a heading.")
        return rows[1:]
    set_apart = rows[1].number > first.number + 1 or text.endswith(":") or text.startswith("# ")
    worded = _TITLE_WORD.search(text)
    if (set_apart and worded) or _TITLE_END.search(text):
        notes.append(f"Row {first.number}: {quoted(text)} was read as a title.")
        return rows[1:]
    if set_apart or worded:
        notes.append(f"Row {first.number}: {quoted(text)} was read as a player, not as a title.")
    return rows


def _quoted_name(row: Row) -> str | None:
    """The row's one cell, if it is in a spreadsheet's quotation marks."""
    text = row.text.strip(SEPARATORS + " ")
    cells = split(text, ",") if text.startswith('"') and text.endswith('"') else []
    return cells[0] if len(cells) == 1 and text == '"' + cells[0].replace('"', '""') + '"' else None
