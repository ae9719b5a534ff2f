"""What the reader saw of a file, so that the organiser can check it and choose otherwise."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import tidy

Chosen = Mapping[str, Sequence[str]]  # for a field, its columns' headings or numbers from 1


class Layout(NamedTuple):
    """A file's columns and sheets. A plain list of names has no columns, and a CSV no sheets."""

    headings: list[str]
    examples: list[str]  # the first filled value in each column, cut short
    taken: dict[str, list[int]]  # for each field that has columns, their places from 0
    sheets: list[str]  # those that could be chosen
    sheet: str | None  # the one that was read


class LayoutError(RecordError):
    """The refusal of a file whose `layout` could be seen, so another choice may yet import it."""

    def __init__(self, message: str, layout: Layout) -> None:
        super().__init__(message)
        self.layout = layout


def chosen_columns(flags: Sequence[str]) -> dict[str, list[str]]:
    """The columns for each field, from flags such as name=Surname and skill=."""
    chosen: dict[str, list[str]] = {}
    for flag in flags:
        field, sign, column = flag.partition("=")
        if not sign:
            raise RecordError(
                f"--column takes FIELD=HEADING, as in name=Player, not {quoted(flag)}."
            )
        columns = chosen.setdefault(field.strip().lower(), [])
        if column.strip():
            columns.append(column.strip())
    return chosen


def column_label(headings: list[str], column: int) -> str:
    """How a message names a column: by its heading, and its number where that is not enough."""
    label = quoted(tidy(headings[column]))
    if not tidy(headings[column]):
        return f"number {column + 1} (no heading)"
    if sum(quoted(tidy(heading)) == label for heading in headings) > 1:
        return f"{label} (number {column + 1})"
    return label


def how_to_choose(flag: str) -> str:
    return f"on the organiser's page, or with {flag}"
