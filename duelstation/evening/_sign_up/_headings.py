"""Finds the row that holds a sheet's headings, and the separator that splits it."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from duelstation.evening._cells import field_of, tidy
from duelstation.evening._player import name_key
from duelstation.evening._sign_up._layout import Chosen
from duelstation.evening._sign_up._limits import MAX_COLUMNS
from duelstation.evening._sign_up._repeats import is_form_heading
from duelstation.evening._sign_up._sheet import Row, Sheet
from duelstation.evening._sign_up._times import is_time
from duelstation.evening._sign_up._wording import Sureness, bare_word, meaning_of

_ROWS_SEARCHED = 30
_PLAIN = {"names", "players", "player", "playername", "fullname", "charactername"}
_EMAIL = re.compile(r"[^@\s]++@[^@\s]++")
_SUBHEADINGS = {
    "response",
    "openendedresponse",
    "first",
    "firstname",
    "last",
    "lastname",
    "surname",
}


class Headings(NamedTuple):
    """A row of headings. Where a table has none, this is a row of empty ones, numbered 0."""

    row: Row
    separator: str
    has_name: bool  # whether a column's heading is that of a name, or was chosen for it


def find_headings(sheet: Sheet, chosen: Chosen) -> Headings | None:
    """The row near the top that best names the fields.

    Only this row decides the separator. Sniffers go by the cells below too, which may be full of
    commas.
    """
    wanted = {
        name_key(tidy(one)) for some in chosen.values() for one in some if not one.isdecimal()
    }
    best: tuple[int, ...] = ()
    found = None
    for separator in sheet.separators:
        for place, row in enumerate(islice(sheet.rows(separator), _ROWS_SEARCHED)):
            is_chosen = bool(wanted) and wanted <= set(words_of(row))
            rank = _rank(row, place)
            if rank is None and not is_chosen:
                continue
            ranked = (is_chosen, *(rank or (False,)), -row.number, len(row.cells))
            if ranked > best:
                has_name = bool(rank and rank[0]) or (is_chosen and "name" in chosen)
                best, found = ranked, Headings(row, separator, has_name)
    return found


def guess_headings(sheet: Sheet) -> Headings | None:
    """The first full row of a table in which no heading is recognised. A list has none."""
    best, found = 0, None
    for separator in sheet.separators:
        rows = list(islice(sheet.rows(separator), _ROWS_SEARCHED))
        wide = [row for row in rows if len(row.filled) > 1]
        if not wide or 2 * len(wide) < len(rows) - 3:  # allowing for titles
            continue
        fullest = max(len(row.filled) for row in wide)
        first = next(row for row in wide if 2 * len(row.filled) > fullest)
        alike = Counter(len(row.cells) for row in wide)[len(first.cells)]
        if alike > best:
            if _holds_answers(first) or any(map(field_of, first.filled)):
                first = Row(0, [""] * max(len(row.cells) for row in rows), [], "")
            best, found = alike, Headings(first, separator, has_name=False)
    return found


def with_subheadings(headings: Row, below: Row) -> Row | None:
    """The two rows as one, if the lower holds First and Last under Name, as SurveyMonkey's does."""
    if _holds_answers(below) or sum(bare_word(cell) in _SUBHEADINGS for cell in below.filled) < 2:
        return None
    cells, above = [], ""
    for column in range(max(len(headings.cells), len(below.cells))):
        own, lower = tidy(headings.cell(column)), tidy(below.cell(column))
        above = own or above  # a heading is written only over the first of its columns
        is_part = lower and lower != above and "response" not in bare_word(lower)
        cells.append(f"{above} ({lower})" if is_part and above else own or lower)
    return headings._replace(cells=cells)


def words_of(row: Row) -> list[str]:
    return [name_key(tidy(cell)) for cell in row.filled]


def _rank(row: Row, place: int) -> tuple[int, ...] | None:
    """How well the row would do as headings, starting with whether it has one for the name."""
    cells = set(row.filled[:MAX_COLUMNS])
    is_wide = len(row.filled) > 1
    is_asked = any("?" in cell for cell in cells)
    meanings = [meaning for meaning in map(meaning_of, cells) if meaning]
    if not is_wide:
        # A lone cell is more likely a player or a title, unless it is clearly a heading.
        meanings = [one for one in meanings if is_asked or one.sureness > Sureness.LOOSE]
    if not meanings:
        return None
    fields = {meaning.field for meaning in meanings}
    words = {bare_word(cell) for cell in cells}
    has_name = not fields.isdisjoint(("name", "first"))
    signs = len(fields) + any(map(is_form_heading, cells))
    says_name = "name" in words or (is_wide and any("name" in word for word in words))
    # Below the first row, a lone word such as Fighter is more likely a player.
    expected = place == 0 or (place < 3 and (is_wide or is_asked or bool(words & _PLAIN)))
    if signs < 2 and not (has_name and (expected or says_name)):
        return None
    if place > 0 and _holds_answers(row):
        return None
    return (has_name, signs > 1, says_name, is_wide, -row.number, len(fields))


def _holds_answers(row: Row) -> bool:
    return any(_EMAIL.fullmatch(cell) or is_time(cell) for cell in row.filled[:MAX_COLUMNS])
