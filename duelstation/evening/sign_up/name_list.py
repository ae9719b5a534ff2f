"""Reads a plain list, where a row is one name, commas and quotation marks included."""

import re
from itertools import pairwise

from duelstation.errors import quoted
from duelstation.evening.player_details import field_of, tidy
from duelstation.evening.sign_up.heading import NAMING, WHOSE
from duelstation.evening.sign_up.layout import HEADING_OR_PLAYER, Report
from duelstation.evening.sign_up.sheet import SEPARATORS, SheetRow, split
from duelstation.evening.vocabulary import kinds_in

_BULLET = re.compile(r"^(?:[-*•–]|\d{1,4}[.)])\s+")
_SURNAME_FIRST = re.compile(r"(?:[a-z]+ )*[^\s,]+, ([^,]+)")  # van Dijk, Jan
_HEADING_WORDS = NAMING | WHOSE | {"title", "perhaps", "specialties", "talent", "skill"}
_ROWS_COMPARED = 30


def listed_names(rows: list[SheetRow], report: Report) -> list[SheetRow]:
    """The rows, each with its name as its one cell."""
    names = _names(rows)
    if any(map(_BULLET.match, names)):
        report.note("The number or bullet before each name was left out.")
        names = [_BULLET.sub("", name) for name in names]
    listed = []
    for row, name in zip(rows, names, strict=True):
        is_certain = _in_quotes(row) or is_one_name(name)
        if is_certain or report.keeps(row.number, f"Is all of {quoted(name)} one player's name?"):
            listed.append(row._replace(cells=[name], filled=[name]))
    return listed


def is_one_name(text: str) -> bool:
    """Whether a line has no separators but those that a name may have, as in 'Holliday, Doc'."""
    if re.search(r"\t|[\w\"] *[;|]+ *[\w\"]", text):
        return False
    turned = _SURNAME_FIRST.fullmatch(text)
    if turned:
        return not (turned[1].islower() or field_of(turned[1]))
    return "," not in text


def without_titles(rows: list[SheetRow], report: Report) -> list[SheetRow]:
    """The rows without a title or a heading. It asks about a first row unlike the others."""
    if len(rows) < 2:
        return rows
    first, *others = map(tidy, _names(rows[:_ROWS_COMPARED]))
    number = rows[0].number
    words = kinds_in(first) or [frozenset()]
    gaps = [below.number - row.number for row, below in pairwise(rows[:3])]
    is_apart = len(words) > 1 and gaps[0] > min(gaps[1:], default=1)
    is_worded = "title" in words[-1] or (is_apart and words[-1] & {"player", "person"})
    if (is_worded or first.endswith((":", "?"))) and (number, "keep") not in report.answers:
        report.note(f"Row {number}: {quoted(first)} was read as a title.")
    elif is_apart or _stands_out(first, others):
        question = f"Is {quoted(first)} a player, or a heading?"
        if report.ask_of_row(number, question, HEADING_OR_PLAYER) != "skip":
            return rows
    else:
        return rows
    return without_titles(rows[1:], report) if number < _ROWS_COMPARED else rows[1:]


def _stands_out(first: str, others: list[str]) -> bool:
    """Whether it has a mark of a heading that few of the names have. One name shows no pattern."""
    shared = [mark for other in others for mark in _marks(other)]
    rare = [mark for mark in _marks(first) if 3 * shared.count(mark) <= len(others)]
    return "a heading's word" in rare or (bool(rare) and len(others) > 1)


def _marks(text: str) -> set[str]:
    words = text.split() or [""]
    marks = {
        "a heading's word": any(word & _HEADING_WORDS for word in kinds_in(text)),
        "one word": len(words) == 1,
        "small letters": len(words) > 1 and words[-1].islower(),
        "capitals": len(text) > 3 and text.isupper(),
        "no bullet": not _BULLET.match(text),
        "a number": bool(re.search(r"\d", text)),
    }
    return {mark for mark, is_there in marks.items() if is_there}


def _names(rows: list[SheetRow]) -> list[str]:
    """Each row's text, without the separators that stand for empty cells around it."""
    # One name may end in a semicolon. When all do, that is the layout.
    ends = [row.text[0] + row.text[-1] for row in rows]
    padding = ", \t" + "".join(mark for mark in ";|" if all(mark in end for end in ends))
    return [_in_quotes(row) or row.text.strip(padding) for row in rows]


def _in_quotes(row: SheetRow) -> str | None:
    """The row's one cell, if it is in a spreadsheet's quotation marks."""
    text = row.text.strip(SEPARATORS + " ")
    cells = split(text, ",") if text.startswith('"') and text.endswith('"') else []
    return cells[0] if len(cells) == 1 and text == '"' + cells[0].replace('"', '""') + '"' else None
