"""Finds the table on a sheet: its row of headings, and the separator that splits it."""

import re
from itertools import islice

from duelstation.errors import quoted
from duelstation.evening.player import name_key
from duelstation.evening.player_details import field_of, tidy
from duelstation.evening.sign_up.heading import NAMING, PARTS, heading_of
from duelstation.evening.sign_up.layout import HEADING_OR_PLAYER, Chosen, Report
from duelstation.evening.sign_up.limits import MAX_COLUMNS, MAX_ROWS, too_many_players
from duelstation.evening.sign_up.name_list import is_one_name, listed_names, without_titles
from duelstation.evening.sign_up.sheet import EMAIL, Sheet, SheetRow
from duelstation.evening.sign_up.table import SheetTable
from duelstation.evening.sign_up.times import STAMP

_ROWS_SEARCHED = 30
_MOST_TITLES = 3
_RULER = re.compile(r"[ |:]*+([-=_]{3}[-=_ |:+,;\t]*+|```\w*)")


def table_on(sheet: Sheet, chosen: Chosen, report: Report) -> SheetTable:
    top, separator, is_known = _top_row(sheet, chosen)
    rows = list(islice(sheet.rows(separator), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_many_players()
    rows = [row for row in rows if not _RULER.fullmatch(row.text) and (row.filled or not row.cells)]
    if top is None:
        names = listed_names(without_titles(rows, report), report)
        if len(names) > 1:  # in another language, a heading may look just like a name
            report.note(f"The first player on the list is {quoted(names[0].cell(0))}.")
        return SheetTable([], names)
    for title in (row for row in rows if row.number < top.number):
        text = quoted(tidy(" ".join(title.filled) or title.text))
        report.note(f"Row {title.number}: {text} is above the headings and was left out.")
    body = [row for row in rows if row.number > top.number]
    if not is_known and not _heads(top, body, chosen, report):
        return SheetTable([""] * len(top.cells), [top, *body])
    words = name_key(" ".join(top.filled))  # which come again where two lists were pasted together
    body = [row for row in body if name_key(" ".join(row.filled)) != words]
    if len(top.cells) == 1:
        if words != "name":
            report.note(f"Row {top.number}: {quoted(top.text)} was read as a heading.")
        return SheetTable(top.cells, listed_names(body, report))
    below = [heading_of(cell).field for cell in body[0].cells[:MAX_COLUMNS]] if body else []
    if "first" in below and "last" in below:  # SurveyMonkey has these in a second row
        columns = zip(top.cells, body[0].cells, below, strict=False)
        headings = [part if field in PARTS else own for own, part, field in columns]
        return SheetTable(headings, body[1:])
    if separator == ",":
        _join_specialties(top, body, report)
    return SheetTable(top.cells, body)


def _top_row(sheet: Sheet, chosen: Chosen) -> tuple[SheetRow | None, str, bool]:
    """The row that best does as headings, its separator, and whether its words are known.

    Sniffers go by all the cells, which may be full of commas. A list may have no such row.
    """
    best: tuple[int, ...] = ()
    found: tuple[SheetRow | None, str, bool] = None, sheet.separators[0], False
    wanted = {name_key(one) for some in chosen.values() for one in some if not one.isdecimal()}
    for separator in sheet.separators:
        rows = list(islice(sheet.rows(separator), _ROWS_SEARCHED))
        first = _first_full_row(rows)
        for place, row in enumerate(rows):
            is_chosen = bool(wanted) and any(name_key(tidy(cell)) in wanted for cell in row.filled)
            is_below = first is not None and row.number > first.number
            known = _known_headings(row, place, is_below)
            is_wide = len(row.filled) > 1 and (known > 0 or not _holds_answers(row))
            rank = (is_chosen, is_wide, min(known, 2), -row.number, known, len(row.cells))
            if (is_chosen or known or row is first) and rank > best:
                best = rank
                found = row, separator, is_chosen or known > 0
    return found


def _first_full_row(rows: list[SheetRow]) -> SheetRow | None:
    """Where a table starts, whatever its language. A list has no such row."""
    wide = [row for row in rows if len(row.filled) > 1 and not is_one_name(row.text)]
    if len(wide) < 2 or 2 * len(wide) < len(rows) - _MOST_TITLES:
        return None
    fullest = max(len(row.filled) for row in wide)
    return next(row for row in wide if 2 * len(row.filled) > fullest)


def _known_headings(row: SheetRow, place: int, is_below: bool) -> int:
    """How many of the row's cells are known headings; none, if it is more likely a player's."""
    headings = [heading_of(cell) for cell in row.filled[:MAX_COLUMNS]]
    known = [one for one in headings if one.is_certain and one.kinds - {"filler", "aside"}]
    names = [one.kinds for one in known if one.is_a_name]
    if len(headings) == 1:  # below the first row, Fighter may be a name
        is_named = any(place == 0 or kinds & (NAMING | {"player"}) for kinds in names)
        is_heading = is_named and place <= _MOST_TITLES and not row.text[-1].isdigit()
    elif is_below:  # where Player may be a kind of ticket
        is_heading = any(kinds & NAMING for kinds in names) or len(known) == len(headings)
    else:
        is_heading = bool(names) or 2 * len(known) > len(headings)
    return len(known) if is_heading and not _was_sent(row) else 0


def _heads(top: SheetRow, body: list[SheetRow], chosen: Chosen, report: Report) -> bool:
    """Whether a first row of unknown words is the headings, and not a player."""
    if _holds_answers(top):
        return False
    if not chosen.get("name") or all(map(_holds_answers, body[:_ROWS_SEARCHED])):
        return True
    words = f"Is {quoted(', '.join(top.filled))} a player, or the headings?"
    return report.ask_of_row(top.number, words, HEADING_OR_PLAYER) != "keep"


def _holds_answers(row: SheetRow) -> bool:
    return _was_sent(row) or "deck" in map(field_of, row.filled[:MAX_COLUMNS])


def _was_sent(row: SheetRow) -> bool:
    """Whether it has an e-mail address or a time of day, as no heading has."""
    cells = row.filled[:MAX_COLUMNS]
    stamps = filter(None, (STAMP.fullmatch(cell[:60]) for cell in cells))
    return any(stamp[4] for stamp in stamps) or any(map(EMAIL.fullmatch, cells))


def _join_specialties(top: SheetRow, rows: list[SheetRow], report: Report) -> None:
    """In a row that was typed by hand, the commas between specialties make too many cells."""
    fields = [heading_of(cell).field for cell in top.cells[:MAX_COLUMNS]]
    if fields.count("specialties") != 1:
        return
    at = fields.index("specialties")
    for row in rows:
        end = at + 1 + len(row.cells) - len(fields)
        cells = row.cells[at:end]
        # In "Holliday, Doc,poker" the spare comma is the name's.
        is_spaced = f", {row.cell(at)}," in row.text and ", " not in top.text
        is_plain = not is_spaced and ',"' not in row.text
        if end > at + 1 and is_plain and all(cell and not field_of(cell) for cell in cells):
            row.cells[at:end] = [", ".join(cells)]
            report.note(f"Row {row.number}: the specialties were read as {quoted(row.cells[at])}.")
