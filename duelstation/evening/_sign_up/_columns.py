"""Decides which columns hold which field: as chosen, or else by their headings and answers."""

import re

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import is_nothing, is_valid, player_from, tidy
from duelstation.evening._player import Player, name_key
from duelstation.evening._sign_up._layout import Chosen
from duelstation.evening._sign_up._name_columns import name_columns
from duelstation.evening._sign_up._report import Report
from duelstation.evening._sign_up._table import Table
from duelstation.evening._vocabulary import answer_kinds

TICK_BOX = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")  # Specialties [Poker]

_MOST_WORDS = 5  # in a specialty or a deck's description; more make it a remark
_IGNORED_SHOWN = 10


def columns_of(table: Table, chosen: Chosen, report: Report) -> dict[str, list[int]]:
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


def _as_chosen(table: Table, chosen: Chosen) -> dict[str, list[int]]:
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


def _detail_columns(table: Table, field: str, free: list[int], report: Report) -> list[int]:
    """The columns of a field other than the name. The answers must bear a heading out."""
    headings = table.meanings
    columns = []
    for column in free:
        if headings[column].field != field:
            continue
        if objection := _objection(table, field, column):
            report.note(f"The column {table.label(column)} was left out, as {objection}.")
        elif headings[column].is_certain or table.answers(column):
            columns.append(column)
    if field == "specialties":
        return columns
    columns = [at for at in columns if table.answers(at)] or columns[:1]
    columns = [at for at in columns if headings[at].is_certain] or columns
    if any(table.answers(at) != table.answers(columns[0]) for at in columns):
        report.ask(field, f"Is the {field} in {' or in '.join(map(table.label, columns[:3]))}?")
        return []
    return columns[:1]


def _objection(table: Table, field: str, column: int) -> str | None:
    heading = tidy(table.headings[column])
    answers = table.answers(column)
    if field == "skill" and _is_other_scale(heading, answers):
        return "its scale is not 1 to 5"
    if field == "specialties" and TICK_BOX.search(heading):
        answers = [answer for answer in answers if not answer_kinds(answer) & {"yes", "no"}]
    is_plain = heading.casefold() == field
    odd = [answer for answer in answers if not _suits(field, answer, is_plain)]
    if 2 * len(odd) > len(answers):
        return f"most of its answers, such as {quoted(odd[0])}, would not do for the {field}"
    return None


def _is_other_scale(heading: str, answers: list[str]) -> bool:
    """Whether the answers are marks on some other scale, where 5 would not be an expert."""
    marks = [int(answer) for answer in answers if re.fullmatch(r"\d\d?", answer)]
    ends = [int(end) for end in re.findall(r"\b\d{1,3}\b", re.sub(r"^\d+[.)]", "", heading))]
    if len(ends) > 1 or max(ends, default=0) > 5:
        return bool(marks) and (max(ends) != 5 or min(ends) == 0)
    return any(5 < mark <= 10 for mark in marks)


def _suits(field: str, answer: str, is_plain: bool) -> bool:
    if not is_valid(field, answer):
        return False
    player = player_from({"name": "Anyone", field: answer})
    if is_plain or is_nothing(answer) or field in ("talent", "skill") or type(player.deck) is int:
        return True
    # Any words would pass for specialties or a deck, so they must at least be few.
    phrases = [re.split(r"[(:]| [-–] ", phrase)[0] for phrase in player.specialties or [answer]]
    is_brief = all(len(phrase.split()) <= _MOST_WORDS for phrase in phrases)
    return is_brief and not answer.isdecimal() and not answer_kinds(answer) & {"yes", "no"}
