"""Picks one of a workbook's sheets, or of the files in a zip."""

from duelstation.errors import RecordError, in_a_row, quoted
from duelstation.evening._player import name_key
from duelstation.evening._sign_up._find_table import table_on
from duelstation.evening._sign_up._layout import Chosen
from duelstation.evening._sign_up._report import Report
from duelstation.evening._sign_up._sheet import Sheet


def named_sheet(sheets: dict[str, Sheet], wanted: str) -> str:
    if wanted in sheets:
        return wanted
    # A file in a zip may be named without its folder.
    key = name_key(wanted)
    found = [name for name in sheets if key in (name_key(name), name_key(name.split("/")[-1]))]
    if len(found) == 1:
        return found[0]
    has = "it has no sheets" if "" in sheets else f"it has {in_a_row(map(quoted, sheets))}"
    raise RecordError(f"No one sheet is called {quoted(wanted)}; {has}.")


def likely_sheet(sheets: dict[str, Sheet], chosen: Chosen, report: Report) -> str | None:
    """The only sheet with anything on it, or else the only one with a heading for names."""
    filled = [name for name in sheets if has_rows(sheets[name])]
    if len(filled) < 2:
        return (filled or list(sheets))[0]
    tables = {name: table_on(sheets[name], chosen, Report(())) for name in filled}
    lists = [
        name
        for name, table in tables.items()
        if table.rows and any(heading.is_a_name for heading in table.meanings)
    ]
    if len(lists) != 1:
        names = in_a_row(map(quoted, lists or filled))
        report.ask("sheet", f"The sheets {names} could each be the list; which one is?")
        return None
    others = in_a_row(quoted(other) for other in filled if other != lists[0])
    report.note(f"The sheet {quoted(lists[0])} was read, and not {others}.")
    return lists[0]


def has_rows(sheet: Sheet) -> bool:
    return any(sheet.rows(sheet.separators[0]))
