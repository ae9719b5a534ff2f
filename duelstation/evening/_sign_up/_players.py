"""Turns a table's rows into players. A bad name gets a question, and any other odd cell a note."""

from dataclasses import replace
from typing import Any

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import FORMULA_ERROR, player_from, tidy
from duelstation.evening._player import MAX_ROSTER, Player
from duelstation.evening._sign_up._columns import TICK_BOX
from duelstation.evening._sign_up._grid import NO_VALUE
from duelstation.evening._sign_up._left_out import rows_of_players
from duelstation.evening._sign_up._limits import too_many_players
from duelstation.evening._sign_up._repeats import people_in
from duelstation.evening._sign_up._report import SKIP, Report
from duelstation.evening._sign_up._sheet import Row
from duelstation.evening._sign_up._table import Table
from duelstation.evening._vocabulary import answer_kinds


def players_in(table: Table, taken: dict[str, list[int]], report: Report) -> list[Player]:
    name = taken["name"]
    rows = [
        row for row in rows_of_players(table, name, report) if _is_named(table, row, name, report)
    ]
    rows = [row for row in rows if (row.number, "skip") not in report.answers]
    people = people_in(replace(table, rows=rows), name, report)
    if len(people) > MAX_ROSTER:
        raise too_many_players()
    players = []
    for called, row in people:
        player = Player(called)
        for field in filter(taken.get, Player._fields[1:]):
            try:
                value = _value(field, _text(table, row, taken[field]))
                player = player._replace(**{field: value})
            except RecordError as error:
                report.note(f"Row {row.number}: {quoted(called)} is left with no {field}. {error}")
        players.append(player)
    return players


def _is_named(table: Table, row: Row, name: list[int], report: Report) -> bool:
    try:
        if not row.cells:
            raise RecordError("A quotation mark is not closed.")
        _value("name", " ".join(map(row.cell, name)))
    except RecordError as error:
        report.ask_of_row(row.number, str(error), SKIP)
        return False
    called = quoted(row.joined(name))
    if any("\n" in row.cell(column).strip() for column in name):
        return report.keeps(row.number, f"Are the lines of {called} one player's name?")
    if not table.lines_up(row, max(name)):
        return report.keeps(row.number, f"Its cells do not fit the headings; is {called} the name?")
    return True


def _value(field: str, text: str) -> Any:
    if NO_VALUE in text:
        raise RecordError("A formula was saved without its result.")
    if any(map(FORMULA_ERROR.fullmatch, text.casefold().split())):
        raise RecordError(f"{quoted(text)} is a formula's error.")
    return getattr(player_from({"name": "Anyone", field: text}), field)


def _text(table: Table, row: Row, columns: list[int]) -> str:
    """A field's cells. A form may give each specialty a tick box, headed 'Specialties [Poker]'."""
    if len(columns) == 1:
        return row.cell(columns[0])
    texts = []
    for column in columns:
        kinds = answer_kinds(row.cell(column))
        heading = tidy(table.headings[column])
        box = TICK_BOX.search(heading)
        if "yes" in kinds:
            texts.append(box[1] if box else heading)
        elif "no" not in kinds:
            texts.append(row.cell(column))
    return ",".join(texts)
