"""Sorts out the rows that stand for nobody who is coming."""

import re

from duelstation.errors import quoted
from duelstation.evening._sign_up._heading import NAMING, heading_of
from duelstation.evening._sign_up._report import Report
from duelstation.evening._sign_up._sheet import EMAIL, Row
from duelstation.evening._sign_up._table import Table
from duelstation.evening._vocabulary import answer_kinds, kinds_in

_HEADING_WORDS = NAMING | {"player", "title", "total", "perhaps"}
_LABEL = re.compile(r":( |$)")  # "NPCs:" and "Count: 12"
_REMARK = 40  # characters; in a longer answer, a word such as cancelled is more likely by the way


def rows_of_players(table: Table, name: list[int], report: Report) -> list[Row]:
    signs = _signs(table, name)
    is_export = bool(table.columns_with("time", "serial", "status"))
    fields = [column for column, heading in enumerate(table.meanings) if heading.field]
    kept = []
    section = None  # such as 'Waiting list', alone in its row
    for row in table.rows:
        called = row.joined(name)
        why_not = None
        doubt = None
        if len(set(row.filled)) == 1 and "cancelled" in answer_kinds(row.filled[0]):
            section = quoted(row.filled[0])
            why_not = f"{section} heads a part of the list"
        elif not called and row.cells and (is_export or _is_spare(row, fields)):
            why_not = "it has no name"
        elif "unnamed" in answer_kinds(row.cell(name[0])):
            why_not = "its ticket has no name yet"
        elif row is table.rows[-1] and kinds_in(row.text) == [{"total"}]:
            why_not = "it is a total"
        elif _is_unlike_a_name(called, is_last=row is table.rows[-1]):
            doubt = f"Is {quoted(called)} a player's name?"
        elif section:
            doubt = f"Is {quoted(called)} coming, though listed below {section}?"
        for column, answers in signs.items():
            if row.cell(column) in answers and called:
                sign = f"{quoted(row.joined([column]))} under {table.label(column)}"
                doubt = f"Is {quoted(called)} coming, with {sign}?"
                if answers[row.cell(column)]:
                    why_not = f"{quoted(called)} has {sign}"
        if why_not and (row.number, "keep") not in report.answers:
            report.note(f"Row {row.number} was left out, as {why_not}.")
        elif not doubt or report.keeps(row.number, doubt):
            kept.append(row)
    return kept


def _signs(table: Table, name: list[int]) -> dict[int, dict[str, bool]]:
    """By column, the answers that suggest a player is not coming, and whether they prove it."""
    signs = {}
    statuses = table.columns_with("status")
    for column, heading in enumerate(table.meanings):
        if column in name or heading.field:
            continue
        cells = {row.cell(column) for row in table.rows if row.cell(column).strip()}
        asks = heading.kinds if heading.is_certain else frozenset()
        if column in statuses:
            gone = {cell for cell in cells if _says("cancelled", cell)}
            # Only where some statuses are a ticket's is a strange one worth a question.
            fine = {cell for cell in cells if _says("confirmed", cell)} or cells
        elif "cancelled" in asks:
            gone = {cell for cell in cells if answer_kinds(cell) & {"yes", "cancelled"}}
            fine = {cell for cell in cells if answer_kinds(cell) & {"no", "nothing"}}
        elif "coming" in asks:
            gone = {cell for cell in cells if answer_kinds(cell) & {"no", "cancelled"}}
            fine = cells
        else:
            gone = set()
            fine = {cell for cell in cells if len(cell) > _REMARK or not _says("cancelled", cell)}
        signs[column] = {cell: cell in gone for cell in gone | (cells - fine)}
    return signs


def _says(kind: str, cell: str) -> bool:
    return any(kind in word for word in kinds_in(cell, "answers"))


def _is_unlike_a_name(text: str, is_last: bool) -> bool:
    heading = heading_of(text)
    is_worded = "unknown" not in heading.kinds and (
        heading.kinds & _HEADING_WORDS or (text[:1].isdigit() and "person" in heading.kinds)
    )
    is_footer = is_last and heading.kinds & {"title", "total"}
    is_heading = is_worded and not text[-1].isdigit()  # but Player 2 is a name
    return bool(is_heading or is_footer or _LABEL.search(text) or EMAIL.fullmatch(text))


def _is_spare(row: Row, fields: list[int]) -> bool:
    """Whether it has only a running number or unticked boxes, as before it is filled in."""
    return all(
        "no" in answer_kinds(cell) or re.fullmatch(r"\W*" if at in fields else r"[\d\W]*", cell)
        for at, cell in enumerate(row.cells)
    )
