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
_MAX_LINES_IN_ROW = 100
_ROWS_SEARCHED = 30
_COLUMNS_SEARCHED = 1000
_BLANK = re.compile(r'(?:[,;\t| ]++|""(?!"))*+')
_SEP_LINE = re.compile(r'"?sep=([^"\w \n])"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
_HEADING_WORDS = {
    "name": "name names playername playernames playersname fullname charactername yourname player"
    " players character characters fighter fighters duellist duellists duelist duelists hucksters"
    " participant participants attendee attendees",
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
_PLAIN = {"names", "players", "player", "playername", "fullname", "charactername"}
_FIELDS = {word: field for field, words in _HEADING_WORDS.items() for word in words.split()}


class Row(NamedTuple):
    """A row, numbered as a spreadsheet shows it. Broken quotation marks leave no `cells`."""

    number: int
    cells: list[str]
    filled: list[str]  # the cells that are not blank
    text: str


class Sheet:
    def __init__(self, text: str) -> None:
        declared = _SEP_LINE.match(text)
        self._separators = declared[1] if declared else SEPARATORS
        self._lines = text[declared.end() if declared else 0 :].split("\n")
        if max(map(len, self._lines)) > _MAX_LINE:
            raise RecordError(f"A row is longer than the limit of {_MAX_LINE:,} characters.")
        # A spreadsheet may save a million empty rows, so they are found once.
        blank = {line for line in set(self._lines) if _BLANK.fullmatch(tidy(line))}
        self._starts = [at for at, line in enumerate(self._lines) if line not in blank]

    def rows(self, separator: str) -> Iterator[Row]:
        """The rows that are not blank."""
        end = breaks_in_cells = 0
        for start in self._starts:
            if start >= end:
                cells, end = _record(self._lines, start, separator)
                filled = list(filter(tidy, filter(None, cells)))
                text = "\n".join(self._lines[start:end])
                yield Row(start + 1 - breaks_in_cells, cells, filled, text)
                breaks_in_cells += end - start - 1

    def headings(self) -> tuple[Row, str] | None:
        """The row near the top that best names the fields, and the separator that splits it so.

        Only this row decides. Sniffers go by the cells below too, which may be full of commas.
        """
        best: tuple[int, ...] = ()
        found = None
        for separator in self._separators:
            for place, row in enumerate(islice(self.rows(separator), _ROWS_SEARCHED)):
                words = {_word(cell) for cell in set(row.cells[:_COLUMNS_SEARCHED])}
                fields = {_FIELDS[word] for word in words if word in _FIELDS}
                named = not fields.isdisjoint(("name", "first"))
                # Below the first row, a lone word such as Fighter is more likely a player.
                expected = place == 0 or (place < 3 and (len(row.filled) > 1 or words & _PLAIN))
                if len(fields) < 2 and not (named and (expected or "name" in words)):
                    continue
                rank = (named, len(fields) > 1, "name" in words, len(row.filled) > 1)
                tie_break = (-row.number, len(fields), len(row.cells))
                if (*rank, *tie_break) > best:
                    best, found = (*rank, *tie_break), (row, separator)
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
            both = f"{one} and {other}"
            raise RecordError(f"The columns {both} could both be the {field}; rename one.")
        for column in set(columns) - set(chosen):
            fields[column] = None
    if "name" in fields:
        return [None if field in ("first", "last") else field for field in fields]
    if "first" not in fields:
        raise RecordError("No column has the heading 'name'.")
    return fields


def _word(heading: str) -> str:
    """A heading's bare word: 'skill' for 'Skill (at throwing):', 'specialty' for 'Specialty 2'."""
    word = re.sub(r"\(.*\)|\[.*\]|[\W_]", "", tidy(heading[:200]).casefold())
    return word.rstrip("0123456789") if word.startswith("special") else word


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
