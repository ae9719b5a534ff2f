"""Reads an Excel workbook (xlsx) with openpyxl."""

import io
import re
import warnings
import zipfile
from typing import Any

from duelstation.evening.sign_up.grid import NO_VALUE, Grid
from duelstation.evening.sign_up.limits import Budget

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
# A formula with no result after it. One whose result is empty text is marked t="str".
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_GAPS_A_ROW = 5  # passing an empty row takes as long as passing this many empty cells


def read_xlsx(parts: dict[str, bytes], budget: Budget) -> dict[str, Grid]:
    """The visible sheets by name, from the workbook's unpacked files."""
    from openpyxl.reader.excel import ExcelReader  # slow to import

    # It warns of the styles and extensions that it skips, and none of them matters here.
    warnings.filterwarnings("ignore", module="openpyxl")
    budget.sheets.spend(len(_SHEET.findall(parts["xl/workbook.xml"])))
    # Without read_only, it would make an object for every cell of a merged range.
    reader = ExcelReader(_repacked(parts), read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    visible = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: _grid(sheet, parts[paths[sheet.title]], budget) for sheet in visible}


def _repacked(parts: dict[str, bytes]) -> io.BytesIO:
    """An archive of the checked files, since openpyxl would unpack the original with no limit."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, part in parts.items():
            archive.writestr(path, part)
    return file


def _grid(sheet: Any, xml: bytes, budget: Budget) -> Grid:
    from openpyxl.utils import coordinate_to_tuple, range_boundaries
    from openpyxl.utils.escape import unescape

    grid = Grid(budget)
    sheet.reset_dimensions()  # some exporters state a wrong size, which would hide rows
    for row, values in enumerate(sheet.iter_rows(values_only=True)):
        budget.gaps.spend(_GAPS_A_ROW + len(values))
        if values.count(None) == len(values):
            continue
        for column, value in enumerate(values):
            if value is not None:
                grid.put(row, column, unescape(value) if isinstance(value, str) else value)
    # With read_only, openpyxl tells of neither of these.
    for cell in _UNCALCULATED.findall(xml):
        row, column = coordinate_to_tuple(cell.decode())
        grid.put(row - 1, column - 1, NO_VALUE)
    for cells in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(cells.decode())
        grid.merge(range(top - 1, bottom), range(left - 1, right))
    return grid
