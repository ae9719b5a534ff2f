"""Decides which columns hold which field: as chosen, or else by their headings and answers."""

import re
from typing import Any

from duelstation.errors import RecordError, quoted
from duelstation.evening.player import Player, name_key
from duelstation.evening.player_details import FORMULA_ERROR, player_from, tidy
from duelstation.evening.sign_up.grid import NO_VALUE
from duelstation.evening.sign_up.layout import Chosen, Report
from duelstation.evening.sign_up.name_columns import name_columns
from duelstation.evening.sign_up.table import SheetTable
from duelstation.evening.vocabulary import answer_kinds

_MOST_WORDS = 5  # in a specialty or a deck's description; more make it a remark
_IGNORED_SHOWN = 10


def columns_of(table: SheetTable, chosen: Chosen, report: Report) -> dict[str, list[int]]:
    """The columns of each field that has any. A field that is in doubt gets a question."""
    taken = _as_chosen(table, chosen)
    if not table.headings:
        return {}
    used = {column for columns in taken.values() for column in columns}
    free = [column for column in range(len(table.meanings)) if column not in used]
    if "name" not in taken:
        taken["name"] = name_columns(table, free, report)
    for field in Player._fields[1:]:
        if field not in taken:
            taken[field] = _detail_columns(table, field, free, report)
    used = {column for columns in taken.values() for column in columns}
    ignored = [at for at in free if at not in used and (table.headings[at] or table.answers(at))]
    if ignored:
        labels = ", ".join(map(table.label, ignored[:_IGNORED_SHOWN]))
        more = len(ignored) - _IGNORED_SHOWN
        report.note(f"Columns ignored: {labels}{f' and {more} more' if more > 0 else ''}.")
    return {field: taken[field] for field in Player._fields if taken[field]}


def value_of(field: str, cells: list[str]) -> Any:
    """What cells give for one of a player's fields. Raises a RecordError if they are odd."""
    if field == "specialties":
        cells = [cell for cell in cells if "no" not in answer_kinds(cell)]
        if any("yes" in answer_kinds(cell) for cell in cells):
            raise RecordError("A tick does not name a specialty.")
    text = (" " if field == "name" else ",").join(cells)
    if NO_VALUE in text:
        raise RecordError("A formula was saved without its result.")
    if any(map(FORMULA_ERROR.fullmatch, text.casefold().split())):
        raise RecordError(f"{quoted(text)} is a formula's error.")
    return getattr(player_from({"name": "Anyone", field: text}), field)


def _as_chosen(table: SheetTable, chosen: Chosen) -> dict[str, list[int]]:
    taken: dict[str, list[int]] = {}
    for field, columns in chosen.items():
        if field not in Player._fields:
            raise RecordError(f"{quoted(field)} is not one of {', '.join(Player._fields)}.")
        if field == "name" and not columns:
            raise RecordError("The name needs a column.")
        if field not in ("name", "specialties") and len(columns) > 1:
            raise RecordError(f"The {field} takes one column, not {len(columns)}.")
        taken[field] = []
        for column in columns:
            if not table.headings and (field, column) != ("name", "1"):
                raise RecordError(f"It is a list of names, with no column {quoted(column)}.")
            place = _place(table.headings or [""], column)
            if any(place in others for others in taken.values()):
                raise RecordError(f"The column {quoted(column)} is chosen twice.")
            taken[field].append(place)
    return taken


def _place(headings: list[str], column: str) -> int:
    if column.isdecimal() and len(column) < 7 and 1 <= int(column) <= len(headings):
        return int(column) - 1
    key = name_key(tidy(column))
    places = [at for at, heading in enumerate(headings) if name_key(tidy(heading)) == key]
    if len(places) == 1:
        return places[0]
    cause = "Several columns have" if places else "No column has"
    advice = f"give a column's number, from 1 to {len(headings)}"
    raise RecordError(f"{cause} the heading {quoted(column)}; {advice}.")


def _detail_columns(table: SheetTable, field: str, free: list[int], report: Report) -> list[int]:
    """The columns of a field other than the name. The answers must bear a heading out."""
    columns = []
    for column in (at for at in free if table.meanings[at].field == field):
        heading = tidy(table.headings[column])
        answers = table.answers(column)
        odd = [answer for answer in answers if not _suits(field, heading, answer)]
        left_out = f"The column {table.label(column)} was left out, as"
        if field == "skill" and _is_other_scale(heading, answers):
            report.note(f"{left_out} its scale is not 1 to 5.")
        elif 2 * len(odd) > len(answers):
            most = f"most of its answers, such as {quoted(odd[0])}"
            report.note(f"{left_out} {most}, would not do for the {field}.")
        elif answers or table.meanings[column].is_certain:
            columns.append(column)
    columns = [at for at in columns if table.answers(at)] or columns[:1]
    if field != "specialties" and len(columns) > 1:
        report.ask(field, f"Is the {field} in {' or in '.join(map(table.label, columns[:3]))}?")
        return []
    return columns


def _is_other_scale(heading: str, answers: list[str]) -> bool:
    """Whether the answers are marks on some other scale, where 5 would not be an expert."""
    marks = [int(answer) for answer in answers if re.fullmatch(r"\d\d?", answer)]
    ends = [int(end) for end in re.findall(r"\b\d{1,3}\b", re.sub(r"^\d+[.)]", "", heading))]
    if len(ends) > 1 or max(ends, default=0) > 5:
        return bool(marks) and (max(ends) != 5 or min(ends) == 0)
    return any(5 < mark <= 10 for mark in marks)


def _suits(field: str, heading: str, answer: str) -> bool:
    try:
        value = value_of(field, [answer])
    except RecordError:
        return False
    if heading.casefold() == field or field in ("talent", "skill") or type(value) is int:
        return True
    # Any words would pass for specialties or a deck, so they must at least be few.
    first_phrase = re.split(r"[(:,;]| [-–] ", answer)[0]
    is_ticked = answer.isdecimal() or answer_kinds(answer) & {"yes", "no"}
    return len(first_phrase.split()) <= _MOST_WORDS and not is_ticked
