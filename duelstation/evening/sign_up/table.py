"""Rows under headings."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from duelstation.errors import quoted
from duelstation.evening.player_details import field_of, tidy
from duelstation.evening.sign_up.heading import Heading, heading_of
from duelstation.evening.sign_up.limits import MAX_COLUMNS
from duelstation.evening.sign_up.name_list import is_one_name
from duelstation.evening.sign_up.sheet import EMAIL, SheetRow

_ROWS_SAMPLED = 200
_EXAMPLE_LENGTH = 40


@dataclass
class SheetTable:
    """A plain list has no headings, and a table without a row of them has blank ones."""

    headings: list[str]
    rows: list[SheetRow]

    @cached_property
    def meanings(self) -> list[Heading]:
        return [heading_of(heading) for heading in self.headings[:MAX_COLUMNS]]

    @cached_property
    def email_columns(self) -> list[int]:
        ours = (at for at, heading in enumerate(self.meanings) if "other" not in heading.kinds)
        return [at for at in ours if any(map(EMAIL.fullmatch, self.answers(at)))]

    def columns_with(self, *kinds: str) -> list[int]:
        """The columns with such a word in their headings, unless they are about somebody else."""
        return [
            column
            for column, heading in enumerate(self.meanings)
            if heading.kinds.intersection(kinds) and "other" not in heading.kinds
        ]

    def answers(self, column: int) -> list[str]:
        """A sample of what a column holds."""
        cells = filter(None, (row.cell(column) for row in self.rows))
        return list(islice(filter(None, map(tidy, cells)), _ROWS_SAMPLED))

    def example(self, column: int) -> str:
        texts = (row.joined([column]) for row in self.rows if row.cell(column))
        text = next(filter(None, texts), "")
        return text if len(text) <= _EXAMPLE_LENGTH else text[:_EXAMPLE_LENGTH] + "…"

    def label(self, *columns: int) -> str:
        """How a message names columns: by heading, or by number where that would not tell."""
        return " + ".join(
            quoted(tidy(self.headings[at]))
            if tidy(self.headings[at]) and self.headings.count(self.headings[at]) == 1
            else f"column {at + 1}"
            for at in columns
        )

    def lines_up(self, row: SheetRow, name: int) -> bool:
        """Whether the row is split as the headings are, as far as that can be seen."""
        width = len(self.headings) or 1
        if len(row.cells) == 1 < width and not row.text.startswith('"'):
            return is_one_name(row.cells[0])  # or semicolons were pasted under commas
        # In "Holliday, Doc,poker", only the name's own comma has a space after it.
        cell, rest, after = (row.cell(column) for column in range(name, name + 3))
        is_split = after and not field_of(rest) and f"{cell}, {rest},{after}" in row.text
        return not is_split and not tidy("".join(row.cells[width:]))
