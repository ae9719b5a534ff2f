"""Rows of a table that stand for nobody who is coming."""

import re

from duelstation.errors import quoted
from duelstation.evening._cells import tidy
from duelstation.evening._sign_up._sheet import Row
from duelstation.evening._sign_up._table import Table

_PREPARED = re.compile(r"[\d\W]*|false|no?", re.I)  # a running number, or an unticked box
_PLACEHOLDER = re.compile(r"(info requested ?)+", re.I)  # Eventbrite's, for an unclaimed ticket
_STATUS_HEADING = re.compile(r"\bstatus\b", re.I)
_NOT_COMING = re.compile(r"not attending|refunded|cancell?ed|declined|deleted|transferred", re.I)


def without_non_players(
    headings: list[str], rows: list[Row], table: Table, notes: list[str]
) -> list[Row]:
    statuses = [at for at, heading in enumerate(headings) if _STATUS_HEADING.search(heading)]
    kept, spare = [], []
    for row in rows:
        name, cells = table.name_in(row), [tidy(row.cell(column)) for column in statuses]
        is_prepared = all(_PREPARED.fullmatch(tidy(cell)) for cell in row.filled)
        if row.cells and is_prepared and not table.takes_anything_from(row):
            spare.append(row.number)
        elif _PLACEHOLDER.fullmatch(name):
            notes.append(f"Row {row.number} is a ticket with no name yet, and was left out.")
        elif status := next(filter(_NOT_COMING.fullmatch, cells), None):
            notes.append(f"Row {row.number}: {quoted(name)} is {quoted(status)}, and was left out.")
        else:
            kept.append(row)
    if spare:
        which = f"Row {spare[0]} has" if len(spare) == 1 else f"{len(spare):,} rows have"
        notes.append(f"{which} no name, only numbers or unticked boxes: left out.")
    return kept
