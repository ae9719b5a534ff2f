"""A sheet as numbered rows, and the sheet that a CSV file or a list of names is."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from duelstation.errors import RecordError
from duelstation.evening.player_details import tidy

SEPARATORS = ",;\t|"
EMAIL = re.compile(r"\s*+[^@\s]++@[^@\s]++\s*+")

_MAX_LINE = 100_000
_MAX_LINES_IN_ROW = 100
_BLANK = re.compile(r'(?:[,;\t| ]++|""(?!"))*+')
_SEP_LINE = re.compile(r'"?sep=([^"\w \n])"?[,;\t ]*(?:\n|$)', re.IGNORECASE)


class SheetRow(NamedTuple):
    """A row, numbered as a spreadsheet shows it. Broken quotation marks leave no `cells`."""

    number: int
    cells: list[str]
    filled: list[str]  # the cells that are not blank
    text: str

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def joined(self, columns: list[int]) -> str:
        return tidy(" ".join(map(self.cell, columns)))


class Sheet(Protocol):
    separators: str  # those that might split its rows
    is_unicode: bool

    def rows(self, separator: str) -> Iterator[SheetRow]:
        """The rows that are not blank."""


class TextSheet:
    def __init__(self, text: str, encoding: str | None) -> None:
        self.is_unicode = (encoding or "utf").startswith("utf")
        declared = _SEP_LINE.match(text)
        self.separators = declared[1] if declared else SEPARATORS
        self._lines = text[declared.end() if declared else 0 :].split("\n")
        if max(map(len, self._lines)) > _MAX_LINE:
            raise RecordError(f"A row is longer than the limit of {_MAX_LINE:,} characters.")
        # A spreadsheet may save a million empty rows, so they are found once.
        blank = {line for line in set(self._lines) if _BLANK.fullmatch(tidy(line))}
        self._starts = [at for at, line in enumerate(self._lines) if line not in blank]

    def rows(self, separator: str) -> Iterator[SheetRow]:
        """The rows that are not blank."""
        end = breaks_in_cells = 0
        for start in self._starts:
            if start >= end:
                cells, end = _record(self._lines, start, separator)
                filled = list(filter(tidy, filter(None, cells)))
                text = "\n".join(self._lines[start:end])
                yield SheetRow(start + 1 - breaks_in_cells, cells, filled, text)
                breaks_in_cells += end - start - 1


def split(line: str, separator: str) -> list[str]:
    return _record([line], 0, separator)[0]


def _record(lines: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts on this line, and the line after its last."""
    if '"' not in lines[start]:
        return [cell.lstrip(" ") for cell in lines[start].split(separator)], start + 1
    for first in (lines[start], _mend_quotes(lines[start], separator)):
        source = (line + "\n" for line in (first, *lines[start + 1 : start + _MAX_LINES_IN_ROW]))
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return next(reader), start + reader.line_num
        except csv.Error:
            continue
    return [], start + 1


def _mend_quotes(line: str, separator: str) -> str:
    """The line as strict CSV. "Doc" Holliday keeps its marks; a space after a closing one goes."""
    between = re.escape(separator)
    quoted_cell = rf' *+("(?:[^"]|"")*+") *+(?={between}|$)'
    nickname_first = rf' *+("[^"{between}]*+"[^{between}]++)'
    return re.sub(
        rf"(?:^|(?<={between}))(?:{quoted_cell}|{nickname_first})",
        lambda cell: cell[1] or '"' + cell[2].replace('"', '""') + '"',
        line,
    )
