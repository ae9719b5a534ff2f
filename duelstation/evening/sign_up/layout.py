"""What the reader saw of a file, what it notes and asks, and the organiser's answers."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from duelstation.errors import RecordError, quoted

Chosen = Mapping[str, Sequence[str]]  # for a field, its columns' headings or numbers from 1
Answers = Collection[tuple[int, str]]  # a row's number, and one of its question's choices

SKIP = {"skip": "Leave it out"}
HEADING_OR_PLAYER = {"skip": "It is a heading", "keep": "It is a player"}

_SHOWN = 30  # of the notes, of the open questions, and of the other questions
_ROW_ANSWER = re.compile(r"(\d{1,9}) *= *(keep|skip|new|same-as-\d{1,9})")


class Question(NamedTuple):
    """What the organiser must settle. One about a row stays listed after it has its `answer`."""

    about: str  # "sheet", "row", or the field whose column is in doubt
    words: str
    row: int = 0
    choices: Mapping[str, str] = {}  # each answer for a row, and what it means
    answer: str | None = None


class Layout(NamedTuple):
    """A file's columns and sheets. A plain list of names has no columns, and a CSV no sheets."""

    headings: list[str]
    examples: list[str]  # the first filled value in each column, cut short
    taken: dict[str, list[int]]  # for each field that has columns, their places from 0
    sheets: list[str]  # those that could be chosen
    sheet: str | None  # the one that was read
    questions: tuple[Question, ...] = ()

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]


class LayoutError(RecordError):
    """The refusal of a file whose `layout` could be seen, so another choice may yet import it."""

    def __init__(self, message: str, layout: Layout) -> None:
        super().__init__(message)
        self.layout = layout


class Report:
    """The notes and questions that come up while a sheet is read."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.notes: list[str] = []
        self.questions: list[Question] = []
        self._asked: set[tuple[int, frozenset[str]]] = set()

    def note(self, words: str) -> None:
        self.notes.append(words)

    def ask(self, about: str, words: str) -> None:
        """Asks for a sheet, or for a field's column."""
        self.questions.append(Question(about, words))

    def ask_of_row(
        self, row: int, words: str, choices: Mapping[str, str], likely: str | None = None
    ) -> str | None:
        """The organiser's answer, if there is one yet. A `likely` one stands until then."""
        answer = next((choice for choice in choices if (row, choice) in self.answers), likely)
        if (row, frozenset(choices)) not in self._asked:  # one answer would settle both
            self._asked.add((row, frozenset(choices)))
            self.questions.append(Question("row", words, row, choices, answer))
        return answer

    def keeps(self, row: int, doubt: str) -> bool:
        return self.ask_of_row(row, doubt, {"keep": "Yes, import it", **SKIP}) == "keep"

    def first_notes(self) -> list[str]:
        more = len(self.notes) - _SHOWN
        if more < 2:
            return self.notes
        return [*self.notes[:_SHOWN], f"There are {more:,} more such remarks."]

    def first_questions(self) -> tuple[Question, ...]:
        unanswered = [question for question in self.questions if question.answer is None]
        answered = [question for question in self.questions if question.answer is not None]
        few = unanswered[:_SHOWN] + answered[:_SHOWN]
        return tuple(sorted(few, key=lambda question: question.row))


def chosen_columns(choices: Sequence[str]) -> dict[str, list[str]]:
    """The columns for each field, from choices such as name=Surname and skill=."""
    chosen: dict[str, list[str]] = {}
    for choice in choices:
        field, sign, column = choice.partition("=")
        if not sign:
            raise RecordError(
                f"A column is chosen as FIELD=HEADING, as in name=Player, not {quoted(choice)}."
            )
        columns = chosen.setdefault(field.strip().lower(), [])
        if column.strip():
            columns.append(column.strip())
    return chosen


def row_answers(answers: Sequence[str]) -> Answers:
    """The answers about rows, from texts such as 1=skip and 4=same-as-2."""
    found = set()
    for answer in answers:
        parts = _ROW_ANSWER.fullmatch(answer.strip().lower())
        if not parts:
            forms = "4=keep, 4=skip, 4=new or 4=same-as-2"
            raise RecordError(f"A row is answered as {forms}, not {quoted(answer)}.")
        found.add((int(parts[1]), parts[2]))
    return found
