"""What the reader saw of a file and asks about it, and the organiser's answers."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from duelstation.errors import RecordError, quoted

Chosen = Mapping[str, Sequence[str]]  # for a field, its columns' headings or numbers from 1
Answers = Collection[tuple[int, str]]  # a row's number, and one of its question's choices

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
