"""Reads an Excel 97 workbook (xls) with xlrd."""

import io
from contextlib import suppress
from typing import Any

from duelstation.errors import RecordError
from duelstation.evening.sign_up.archive import LOCKED
from duelstation.evening.sign_up.grid import Grid
from duelstation.evening.sign_up.limits import Budget


def read_xls(data: bytes, budget: Budget) -> dict[str, Grid]:
    """The visible sheets by name. A Word file has the same wrapping, and no sheets."""
    import xlrd  # slow to import

    stream = _workbook_stream(data)
    if not stream:
        return {}
    try:
        book = xlrd.open_workbook(
            file_contents=stream,
            logfile=io.StringIO(),  # or it prints its warnings
            formatting_info=True,  # for the merged cells
            on_demand=True,
            ragged_rows=True,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise RecordError(LOCKED) from None
        raise
    budget.sheets.spend(book.nsheets)
    grids = {}
    for place in range(book.nsheets):
        sheet = book.sheet_by_index(place)
        budget.gaps.spend(sum(map(sheet.row_len, range(sheet.nrows))))
        if not sheet.visibility:
            grids[sheet.name] = _grid(sheet, budget)
        book.unload_sheet(place)
    return grids


class _Chain(dict[int, int]):
    """Which block follows which. Each link works once, as xlrd would follow a loop for ever."""

    def __getitem__(self, block: int) -> int:
        return self.pop(block)


def _workbook_stream(data: bytes) -> bytes | None:
    from xlrd.compdoc import CompDoc

    document = CompDoc(data, logfile=io.StringIO())
    if any(entry.name == "EncryptedPackage" for entry in document.dirlist):  # a locked xlsx
        raise RecordError(LOCKED)
    document.SSAT = _Chain(enumerate(document.SSAT))
    return document.get_named_stream("Workbook") or document.get_named_stream("Book")


def _grid(sheet: Any, budget: Budget) -> Grid:
    grid = Grid(budget)
    for row in range(sheet.nrows):
        for column, value in enumerate(sheet.row_values(row)):
            if value != "":
                grid.put(row, column, _value(sheet.cell(row, column), sheet.book.datemode))
    for top, bottom, left, right in sheet.merged_cells:
        grid.merge(range(top, bottom), range(left, right))
    return grid


def _value(cell: Any, date_mode: int) -> object:
    """The cell's value. The file keeps dates, truth values and errors as numbers."""
    import xlrd

    if cell.ctype == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):
            return xlrd.xldate_as_datetime(cell.value, date_mode)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return cell.value
