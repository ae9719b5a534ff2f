"""Importing a roster from the stick: choose the file, answer any questions, and import."""

import textwrap
from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from duelstation.errors import DuelstationError, RecordError, counted
from duelstation.evening import Evening, Player
from duelstation.evening.changes import ImportSheet, Proposal
from duelstation.evening.sign_up import (
    LIMIT_MB,
    Layout,
    LayoutError,
    Question,
    RosterFile,
    read_roster,
)
from duelstation.session.background import BackgroundResult
from duelstation.session.core import Core
from duelstation.session.modes import Callback, Menu, Page, Pick, Row, TextPages
from duelstation.session.station.stick.choosing import choose_file
from duelstation.stick.finding import SIGN_UPS

_LETTERS_A_PAGE = 300
_LETTERS_A_LIST = 90  # of names, beside the menu
_PARAGRAPHS_A_PAGE = 4
_Chosen = dict[str, list[str]]
_Answers = frozenset[tuple[int, str]]


def choose_sign_up(core: Core) -> None:
    def read(data: bytes, name: str, _folder: Path) -> tuple[bytes, str]:
        return data, name

    def check(file: tuple[bytes, str]) -> None:
        core.modes.open(_RosterImport(*file, core.evening))

    choose_file(core, "spreadsheet, CSV file or list of names", SIGN_UPS, LIMIT_MB, read, check)


class _RosterImport(Menu):
    """What a file would import, or what must be answered first, and where it is read from."""

    def __init__(self, content: bytes, name: str, evening: Evening) -> None:
        self.title = name
        self._content = content
        self._evening = evening
        self._sheet: str | None = None
        self._chosen: _Chosen = {}
        self._answers: _Answers = frozenset()
        self._executor = ThreadPoolExecutor(1, "roster")
        self._reading = BackgroundResult(self._executor, self._read)
        self._outcome: RosterFile | RecordError | None = None
        self._first_row = Row("Reading…", lambda: None)

    def _read(
        self, chosen: _Chosen, sheet: str | None, answers: _Answers
    ) -> RosterFile | RecordError:
        try:
            return read_roster(self._content, self.title, chosen, sheet, answers)
        except RecordError as error:
            return error

    def tick(self) -> Hashable:
        outcome = self._reading.get(self._chosen, self._sheet, self._answers)
        if outcome is not self._outcome:
            self._outcome = outcome
            self._first_row = self._row_for(outcome)
            self.list.place = 0
        return self._first_row.label, self._first_row.note

    def on_close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def rows(self) -> Sequence[Row]:
        rows = [self._first_row]
        if not isinstance(self._outcome, RosterFile | LayoutError):
            return rows
        layout = self._outcome.layout
        if len(layout.sheets) > 1:
            choose = self._sheet_picker(layout)
            rows.append(Row("Sheet", choose, layout.sheet or "choose", "The one with the players."))
        if layout.headings:
            rows.append(self._column_row("name", layout))
        if "name" in layout.taken and len(layout.headings) > 1:
            choose = self.opener(Pick, "Which column comes next?", self._rests_of_name(layout))
            note = "For a surname in a column of its own."
            rows.append(Row("Add to the name", choose, note=note))
        if layout.headings:
            rows += [self._column_row(field, layout) for field in Player._fields[1:]]
        if isinstance(self._outcome, RosterFile) and self._outcome.notes:
            notes = self._outcome.notes
            read = self.opener(TextPages, _pages("Notes", notes))
            rows.append(Row("Notes", read, str(len(notes)), "What is left out, and why."))
        for question in layout.questions:
            if question.answer:
                meaning = question.choices[question.answer]
                choose = self._answer_picker(question)
                rows.append(Row(f"Row {question.row}", choose, meaning, question.words))
        return rows

    def _row_for(self, outcome: RosterFile | RecordError | None) -> Row:
        if outcome is None:
            return Row("Reading…", lambda: None)
        if isinstance(outcome, LayoutError) and outcome.layout.open_questions:
            return self._question_row(outcome.layout.open_questions[0], outcome.layout)
        try:
            if isinstance(outcome, RecordError):
                raise outcome
            change = ImportSheet(self.title, list(outcome.players))
            proposal = Proposal(change, self._evening)
        except DuelstationError as error:
            in_full = self.opener(TextPages, _pages("It cannot be imported", [str(error)]))
            return Row("It cannot be imported", in_full, note=str(error))
        label = f"Import {counted(len(outcome.players), 'player')}"
        lines = (textwrap.shorten(one, _LETTERS_A_LIST, placeholder=" …") for one in proposal.notes)
        note = "\n".join([proposal.words, *lines])
        return Row(label, partial(self._import, change, outcome), note=note)

    def _question_row(self, question: Question, layout: Layout) -> Row:
        if question.about == "row":
            label = f"Answer about row {question.row}"
            return Row(label, self._answer_picker(question), note=question.words)
        if question.about == "sheet":
            return Row("Choose the sheet", self._sheet_picker(layout), note=question.words)
        label = f"Choose the {question.about}'s column"
        return Row(label, self._column_picker(question.about, layout), note=question.words)

    def _column_row(self, field: str, layout: Layout) -> Row:
        taken = " + ".join(_label(layout, at) for at in layout.taken.get(field, [])) or "none"
        choose = self._column_picker(field, layout)
        return Row(field.capitalize(), choose, taken, "Choose another column, if this is wrong.")

    def _sheet_picker(self, layout: Layout) -> Callback:
        sheets = [Row(name, partial(self._choose_sheet, name)) for name in layout.sheets]
        return self.opener(Pick, "Which sheet?", sheets)

    def _column_picker(self, field: str, layout: Layout) -> Callback:
        note = ""
        if field == "name":
            note = "If the name is in two columns, choose the first, and then Add to the name."
        columns = [
            Row(_label(layout, at), partial(self._choose_columns, field, [at]), example, note)
            for at, example in enumerate(layout.examples)
        ]
        if field != "name":
            columns.append(Row("No column", partial(self._choose_columns, field, [])))
        return self.opener(Pick, f"Which column has the {field}?", columns)

    def _rests_of_name(self, layout: Layout) -> list[Row]:
        taken = layout.taken["name"]
        rows = [
            Row(_label(layout, at), partial(self._choose_columns, "name", [*taken, at]), example)
            for at, example in enumerate(layout.examples)
            if at not in taken
        ]
        return [*rows, Row("No column", lambda: None)]

    def _answer_picker(self, question: Question) -> Callback:
        choices = [
            Row(meaning, partial(self._answer, question, answer), note=question.words)
            for answer, meaning in question.choices.items()
        ]
        return self.opener(Pick, f"Row {question.row}", choices)

    def _choose_sheet(self, name: str) -> None:
        self._sheet = name
        self._chosen = {}
        self._answers = frozenset()

    def _choose_columns(self, field: str, places: list[int]) -> None:
        """A column that was chosen for another field is taken from it."""
        columns = [str(at + 1) for at in places]
        others = {other: its for other, its in self._chosen.items() if not {*its} & {*columns}}
        self._chosen = others | {field: columns}
        self._answers = frozenset()

    def _answer(self, question: Question, answer: str) -> None:
        replaced = {(question.row, choice) for choice in question.choices}
        self._answers = (self._answers - replaced) | {(question.row, answer)}

    def _import(self, change: ImportSheet, file: RosterFile) -> None:
        outcome = Proposal(change, self._evening).store()
        total = f"The roster has {len(self._evening.roster.players)}."
        lines = [f"{outcome.words} {total}", *outcome.notes, *file.notes]
        self.close()
        self.stack.open(TextPages(_pages("Imported", lines)))


def _label(layout: Layout, column: int) -> str:
    return layout.headings[column] or f"Column {column + 1}"


def _pages(title: str, paragraphs: list[str]) -> list[Page]:
    """As many pages as the paragraphs need. A long one runs over several."""
    pages: list[list[str]] = [[]]
    for paragraph in paragraphs:
        for part in textwrap.wrap(paragraph, _LETTERS_A_PAGE):
            letters = sum(map(len, pages[-1])) + len(part)
            if letters > _LETTERS_A_PAGE or len(pages[-1]) == _PARAGRAPHS_A_PAGE:
                pages.append([])
            pages[-1].append(part)
    return [Page(title, "\n\n".join(parts)) for parts in pages]
