"""A roster's text as numbered rows, and which of them holds the headings."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from duelstation.errors import RecordError, quoted
from duelstation.evening._cells import tidy

SEPARATORS = ",;\t|"

_MAX_LINE = 100_000
_ROWS_SEARCHED = 30
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
_HEADING_WORDS = {
    "name": "name names playername playernames playersname fullname charactername yourname player"
    " players character characters fighter fighters duellist duellists duelist duelists hucksters"
    " participant participants attendee attendees who",
    "first": "firstname forename givenname",
    "last": "lastname surname familyname",
    "specialties": "specialties specialty specialities speciality specialtys specialisms specialism"
    " specialisations specializations specs",
    "deck": "deck decksize deckcount deckcards cards cardcount startingcards startingcount"
    " startingdeck decktype",
    "talent": "talent talents",
    "skill": "skill skills skilllevel throwing throwingskill throwskill skillatthrowing"
    " throwinglevel",
}
_FIELDS = {word: field for field, words in _HEADING_WORDS.items() for word in words.split()}


class Row(NamedTuple):
    """`number` is as a spreadsheet shows it. `cells` is empty if the quotation marks are broken."""

    number: int
    cells: list[str]
    text: str

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell and tidy(cell)]


class Sheet:
    def __init__(self, text: str) -> None:
        declared = _SEP_LINE.match(text)
        self._separators = declared[1].replace('"', ",") if declared else SEPARATORS
        self._lines = text[declared.end() if declared else 0 :].split("\n")
        if max(map(len, self._lines)) > _MAX_LINE:
            raise RecordError(f"A row is longer than the limit of {_MAX_LINE:,} characters.")

    def rows(self, separator: str) -> Iterator[Row]:
        """The rows that are not blank."""
        lines, padding = self._lines, separator + " "
        start = joined = 0
        while start < len(lines):
            if not lines[start].strip(padding):
                start += 1
                continue
            cells, end = _record(lines, start, separator)
            row = Row(start + 1 - joined, cells, "\n".join(lines[start:end]))
            joined += end - start - 1
            start = end
            if not cells or any(map(tidy, cells)):
                yield row

    def headings(self) -> tuple[Row, str] | None:
        """The row near the top that names most fields, and the separator that splits it so.

        Only this row decides the separator, since the cells below it may be full of commas.
        """
        best, found = (0, False, False), None
        for separator in self._separators:
            for place, row in enumerate(islice(self.rows(separator), _ROWS_SEARCHED)):
                words = {_word(cell) for cell in set(row.cells)}
                fields = {_FIELDS[word] for word in words if word in _FIELDS}
                # Further down, one such word is more likely a player or a detail than a heading.
                if len(fields) < 2 and not ("name" in fields and (place < 3 or "name" in words)):
                    continue
                rank = (len(fields), "name" in words, len(row.filled) > 1)
                if rank > best:
                    best, found = rank, (row, separator)
        return found


def split(line: str, separator: str) -> list[str]:
    return _record([line], 0, separator)[0]


def heading_field(heading: str) -> str | None:
    return _FIELDS.get(_word(heading))


def fields_of(headings: Row) -> list[str | None]:
    """Each column's field, or None. Specialties may have several columns, and a name two."""
    fields = [heading_field(cell) for cell in headings.cells]
    for field in ("name", "first", "last", "deck", "talent", "skill"):
        columns = [column for column, other in enumerate(fields) if other == field]
        chosen = [column for column in columns if _word(headings.cells[column]) == field] or columns
        if len(chosen) > 1:
            one, other = (quoted(tidy(headings.cells[column])) for column in chosen[:2])
            raise RecordError(
                f"The columns {one} and {other} could both be the {field}; rename one."
            )
        for column in set(columns) - set(chosen):
            fields[column] = None
    if "name" in fields:
        return [None if field in ("first", "last") else field for field in fields]
    if "first" not in fields:
        raise RecordError("No column has the heading 'name'.")
    return fields


def _word(heading: str) -> str:
    """'Skill (at throwing):' is 'skill', and 'Specialty 2' is 'specialty'; 'Player 2' is a name."""
    word = re.sub(r"\(.*\)|\[.*\]|[\W_]", "", tidy(heading[:200]).casefold())
    return word.rstrip("0123456789") if word.startswith("special") else word


def _record(lines: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts on this line, and the line after its last."""
    if '"' not in lines[start]:
        return [cell.lstrip(" ") for cell in lines[start].split(separator)], start + 1
    for first in (lines[start], _mend_quotes(lines[start], separator)):
        rest = (first if at == start else lines[at] for at in range(start, len(lines)))
        reader = csv.reader(
            (line + "\n" for line in rest), delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            return next(reader), start + reader.line_num
        except csv.Error:
            continue
    return [], start + 1


def _mend_quotes(line: str, separator: str) -> str:
    """Typed by hand, "Doc" Holliday keeps its marks, and a space may follow a closing one."""
    between = re.escape(separator)
    quoted_cell = rf' *+("(?:[^"]|"")*+") *+(?={between}|$)'
    nickname_first = rf' *+("[^"{between}]*+"[^{between}]++)'
    return re.sub(
        rf"(?:^|(?<={between}))(?:{quoted_cell}|{nickname_first})",
        lambda cell: cell[1] or '"' + cell[2].replace('"', '""') + '"',
        line,
    )
