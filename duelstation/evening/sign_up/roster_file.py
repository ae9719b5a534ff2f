"""Reads the organiser's roster from a sign-up sheet or a list of names, whole or not at all."""

from typing import NamedTuple

from duelstation.errors import RecordError, in_a_row, quoted
from duelstation.evening.player import Player, name_key
from duelstation.evening.player_details import tidy
from duelstation.evening.sign_up.columns import columns_of
from duelstation.evening.sign_up.files import sheets_in
from duelstation.evening.sign_up.find_table import table_on
from duelstation.evening.sign_up.layout import Answers, Chosen, Layout, LayoutError, Report
from duelstation.evening.sign_up.players import players_in
from duelstation.evening.sign_up.sheet import Sheet
from duelstation.evening.sign_up.spelling import check_spelling


class RosterFile(NamedTuple):
    """A file's players, `notes` for the user, and how the file was read."""

    players: list[Player]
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
    sheets = sheets_in(data, source)
    chosen = chosen or {}
    filled = [name for name, one in sheets.items() if name and any(one.rows(one.separators[0]))]
    report = Report(answers)
    layout = Layout([], [], {}, filled, None)
    players = []
    try:
        name = _named(sheets, sheet) if sheet else _likely(sheets, filled, report)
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
    layout = layout._replace(questions=report.first_questions())
    if layout.open_questions:
        question = layout.open_questions[0]
        where = f"{source}, row {question.row}" if question.row else source
        raise LayoutError(f"{where}: {question.words}", layout)
    if not players:
        raise LayoutError(f"{source} holds no players.", layout)
    return RosterFile(players, report.first_notes(), layout)


def _named(sheets: dict[str, Sheet], wanted: str) -> str:
    if wanted in sheets:
        return wanted
    # A file in a zip may be named without its folder.
    key = name_key(wanted)
    found = [name for name in sheets if key in (name_key(name), name_key(name.split("/")[-1]))]
    if len(found) == 1:
        return found[0]
    has = "it has no sheets" if "" in sheets else f"it has {in_a_row(map(quoted, sheets))}"
    raise RecordError(f"No one sheet is called {quoted(wanted)}; {has}.")


def _likely(sheets: dict[str, Sheet], filled: list[str], report: Report) -> str | None:
    """The only sheet with anything on it, or else the only one with a heading for names."""
    if len(filled) < 2:
        return (filled or list(sheets))[0]
    lists = []
    for name in filled:
        table = table_on(sheets[name], {}, Report(()))
        if table.rows and any(heading.is_a_name for heading in table.meanings):
            lists.append(name)
    if len(lists) != 1:
        names = in_a_row(map(quoted, lists or filled))
        report.ask("sheet", f"The sheets {names} could each be the list; which one is?")
        return None
    others = in_a_row(quoted(other) for other in filled if other != lists[0])
    report.note(f"The sheet {quoted(lists[0])} was read, and not {others}.")
    return lists[0]
