"""Reads the organiser's roster from a sign-up sheet or a list of names, whole or not at all."""

from typing import NamedTuple

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import tidy
from duelstation.evening._player import Player
from duelstation.evening._sign_up._columns import columns_of
from duelstation.evening._sign_up._files import sheets_in
from duelstation.evening._sign_up._find_table import table_on
from duelstation.evening._sign_up._layout import Answers, Chosen, Layout, LayoutError, Question
from duelstation.evening._sign_up._limits import LIMIT_MB
from duelstation.evening._sign_up._players import players_in
from duelstation.evening._sign_up._report import Report
from duelstation.evening._sign_up._sheet import Sheet
from duelstation.evening._sign_up._spelling import check_spelling
from duelstation.evening._sign_up._which_sheet import has_rows, likely_sheet, named_sheet

_NOTES_SHOWN = 30
_QUESTIONS_SHOWN = 30  # of those that are open, and of the others


class RosterFile(NamedTuple):
    """A file's players, the fields (`columns`) that it has for them, and `notes` for the user."""

    players: list[Player]
    columns: frozenset[str]
    notes: list[str]
    layout: Layout


def read_roster(
    data: bytes,
    source: str,
    chosen: Chosen | None = None,
    sheet: str | None = None,
    answers: Answers = (),
) -> RosterFile:
    """The roster in a file's bytes. `source` is the file's name, for messages.

    `chosen` gives the columns for some fields, by heading or by number from 1, as in
    {"name": ["Vorname", "3"], "skill": []}. The other fields are found as usual. `sheet` names a
    workbook's sheet, or a file in a zip. `answers` settles questions about rows.

    Raises a RecordError, which is a LayoutError once the file's sheets could be seen. If it is
    only in doubt, that error's layout has the open questions.
    """
    sheets = _sheets(data, source)
    chosen = chosen or {}
    filled = [name for name in sheets if name and has_rows(sheets[name])]
    report = Report(answers)
    layout = Layout([], [], {}, filled, None)
    players = []
    try:
        name = named_sheet(sheets, sheet) if sheet else likely_sheet(sheets, chosen, report)
        if name is not None:
            if len(filled) > 1:
                source = f"{source}, sheet {quoted(name)}"
            table = table_on(sheets[name], chosen, report)
            examples = [table.example(column) for column in range(len(table.meanings))]
            headings = [tidy(heading) for heading in table.headings[: len(examples)]]
            layout = Layout(headings, examples, {}, filled, name or None)
            layout = layout._replace(taken=columns_of(table, chosen, report))
            if all(question.about == "row" for question in report.questions):
                taken = layout.taken or {"name": [0]}
                if not sheets[name].is_unicode:
                    check_spelling([row.joined(taken["name"]) for row in table.rows], report.notes)
                players = players_in(table, taken, report)
    except RecordError as error:
        raise LayoutError(f"{source}: {error}", layout) from None
    layout = layout._replace(questions=_first_few(report.questions))
    if layout.open_questions:
        question = layout.open_questions[0]
        where = f"{source}, row {question.row}" if question.row else source
        raise LayoutError(f"{where}: {question.words}", layout)
    if not players:
        raise LayoutError(f"{source} holds no players.", layout)
    notes = report.notes
    if len(notes) > _NOTES_SHOWN + 1:
        notes[_NOTES_SHOWN:] = [f"There are {len(notes) - _NOTES_SHOWN:,} more such remarks."]
    return RosterFile(players, frozenset({"name", *layout.taken}), notes, layout)


def _sheets(data: bytes, source: str) -> dict[str, Sheet]:
    if len(data) > LIMIT_MB * 10**6:
        raise RecordError(f"{source} is larger than the limit of {LIMIT_MB} MB.")
    try:
        sheets = sheets_in(data)
    except RecordError as error:
        raise RecordError(f"{source}: {error}") from error
    if not sheets:
        raise RecordError(
            f"{source} is not a spreadsheet or a list of names; save it as CSV and try again."
        )
    return sheets


def _first_few(questions: list[Question]) -> tuple[Question, ...]:
    unanswered = [question for question in questions if question.answer is None]
    answered = [question for question in questions if question.answer is not None]
    few = unanswered[:_QUESTIONS_SHOWN] + answered[:_QUESTIONS_SHOWN]
    return tuple(sorted(few, key=lambda question: question.row))
