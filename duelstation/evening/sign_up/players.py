"""Turns a table's rows into players. A doubtful row gets a question, and an odd cell a note."""

import re
from dataclasses import replace

from duelstation.errors import RecordError, quoted
from duelstation.evening.player import MAX_ROSTER, Player
from duelstation.evening.sign_up.columns import value_of
from duelstation.evening.sign_up.heading import NAMING, heading_of
from duelstation.evening.sign_up.layout import SKIP, Report
from duelstation.evening.sign_up.limits import too_many_players
from duelstation.evening.sign_up.repeats import people_in
from duelstation.evening.sign_up.sheet import EMAIL, SheetRow
from duelstation.evening.sign_up.table import SheetTable
from duelstation.evening.vocabulary import answer_kinds, mentioning

_HEADING_WORDS = NAMING | {"player", "title", "total", "perhaps"}
_LABEL = re.compile(r":( |$)")  # "NPCs:" and "Count: 12"
_REMARK = 40  # characters; in a longer answer, a word such as cancelled is more likely by the way


def players_in(table: SheetTable, taken: dict[str, list[int]], report: Report) -> list[Player]:
    name = taken["name"]
    rows = [row for row in _coming(table, name, report) if _is_named(table, row, name, report)]
    rows = [row for row in rows if (row.number, "skip") not in report.answers]
    people = people_in(replace(table, rows=rows), name, report)
    if len(people) > MAX_ROSTER:
        raise too_many_players()
    players = []
    for called, row in people:
        details = {}
        for field in filter(taken.get, Player._fields[1:]):
            try:
                details[field] = value_of(field, [row.cell(column) for column in taken[field]])
            except RecordError as error:
                report.note(f"Row {row.number}: {quoted(called)} is left with no {field}. {error}")
        players.append(Player(called, **details))
    return players


def _coming(table: SheetTable, name: list[int], report: Report) -> list[SheetRow]:
    """The rows, without those that stand for nobody who is coming."""
    signs = {at: _signs(table, at) for at in range(len(table.meanings)) if at not in name}
    section = None  # such as 'Waiting list', alone in its row
    kept = []
    for row in table.rows:
        called = row.joined(name)
        why_not = None
        doubt = f"Is {quoted(called)} coming, though listed below {section}?" if section else None
        if len(set(row.filled)) == 1 and "cancelled" in answer_kinds(row.filled[0]):
            if (row.number, "keep") not in report.answers:  # Void may be a name
                section = quoted(row.filled[0])
            doubt = f"Is {quoted(called)} a player's name?"
        if row.cells and not called and (section or _is_spare(table, row)):
            why_not = "it has no name"
        elif "unnamed" in answer_kinds(row.cell(name[0])):
            why_not = "its ticket has no name yet"
        elif row is table.rows[-1] and heading_of(row.text).kinds == {"total"}:
            why_not = "it is a total"
        for column, answers in signs.items():
            if answers and called and row.cell(column) in answers:
                sign = f"{quoted(row.joined([column]))} under {table.label(column)}"
                doubt = f"Is {quoted(called)} coming, with {sign}?"
                if answers[row.cell(column)]:
                    why_not = f"{quoted(called)} has {sign}"
        if why_not and (row.number, "keep") not in report.answers:
            report.note(f"Row {row.number} was left out, as {why_not}.")
        elif not doubt or not called or report.keeps(row.number, doubt):
            kept.append(row)
    return kept


def _signs(table: SheetTable, column: int) -> dict[str, bool]:
    """The column's answers that suggest a player is not coming, and whether they prove it."""
    heading = table.meanings[column]
    if heading.field:
        return {}
    cells = set(filter(str.strip, (row.cell(column) for row in table.rows)))
    if column in table.columns_with("status"):
        gone = mentioning("cancelled", cells)
        # Only where some statuses are a ticket's is a strange one worth a question.
        fine = mentioning("confirmed", cells) or cells
        return {cell: cell in gone for cell in gone | (cells - fine)}
    if heading.is_certain and "cancelled" in heading.kinds:
        marked = {cell for cell in cells if not answer_kinds(cell) & {"no", "nothing"}}
        return {cell: bool(answer_kinds(cell) & {"yes", "cancelled"}) for cell in marked}
    if heading.is_certain and "coming" in heading.kinds:
        return {cell: True for cell in cells if answer_kinds(cell) & {"no", "cancelled"}}
    remarks = {cell for cell in cells if len(cell) <= _REMARK}
    return dict.fromkeys(mentioning("cancelled", remarks), False)


def _is_spare(table: SheetTable, row: SheetRow) -> bool:
    """Whether a row with no name is an export's, or has only a number or unticked boxes."""
    fields = [at for at, heading in enumerate(table.meanings) if heading.field]
    return bool(table.columns_with("time", "serial", "status")) or all(
        "no" in answer_kinds(cell) or re.fullmatch(r"\W*" if at in fields else r"[\d\W]*", cell)
        for at, cell in enumerate(row.cells)
    )


def _is_named(table: SheetTable, row: SheetRow, name: list[int], report: Report) -> bool:
    try:
        if not row.cells:
            raise RecordError("A quotation mark is not closed.")
        called = value_of("name", [row.cell(column) for column in name])
    except RecordError as error:
        report.ask_of_row(row.number, str(error), SKIP)
        return False
    if _is_unlike_a_name(called, is_last=row is table.rows[-1]):
        doubt = f"Is {quoted(called)} a player's name?"
    elif any("\n" in row.cell(column).strip() for column in name):
        doubt = f"Are the lines of {quoted(called)} one player's name?"
    elif not table.lines_up(row, max(name)):
        doubt = f"Its cells do not fit the headings; is {quoted(called)} the name?"
    else:
        return True
    return report.keeps(row.number, doubt)


def _is_unlike_a_name(text: str, is_last: bool) -> bool:
    kinds = heading_of(text).kinds
    is_count = text[0].isdigit() and "person" in kinds  # 12 participants, but not Player 2
    is_heading = (is_count or kinds & _HEADING_WORDS) and not text[-1].isdigit()
    is_footer = is_last and kinds & {"title", "total"}
    is_worded = is_footer or (is_heading and "unknown" not in kinds)
    return bool(is_worded or _LABEL.search(text) or EMAIL.fullmatch(text))
