"""Reads an OpenDocument workbook (ods).

The libraries for it either write out every repeated cell, of which a sheet may claim billions,
or leave the repeats and values to the caller. So this walks the XML with ElementTree.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from duelstation.evening.sign_up.grid import Grid
from duelstation.evening.sign_up.limits import Budget

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_ods(content: bytes, budget: Budget) -> dict[str, Grid]:
    """The visible sheets by name, from the workbook's content.xml. A text document has none."""
    root = fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(setting.get(f"{_TABLE}display") == "false" for setting in style)
    }
    tables = root.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    budget.sheets.spend(len(tables))
    return {
        table.get(f"{_TABLE}name", f"Sheet{number}"): _grid(table, budget)
        for number, table in enumerate(tables, 1)
        if table.get(f"{_TABLE}style-name") not in hidden
    }


def _grid(table: Element, budget: Budget) -> Grid:
    grid = Grid(budget)
    merged = []
    for rows, row in _placed(table.iter(f"{_TABLE}table-row"), "rows"):
        for columns, cell in _placed(iter(row), "columns"):
            value = _value(cell)
            if value == "":
                continue
            for at_row in rows:
                for at_column in columns:
                    grid.put(at_row, at_column, value)
            height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if height * width > 1:
                top, left = rows.start, columns.start
                merged.append((range(top, top + height), range(left, left + width)))
    for rows, columns in merged:
        grid.merge(rows, columns)
    return grid


def _placed(elements: Iterator[Element], kind: str) -> Iterator[tuple[range, Element]]:
    """Each row or cell, with the places that it stands for."""
    start = 0
    for element in elements:
        end = start + _count(element, f"{kind}-repeated")
        yield range(start, end), element
        start = end


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _value(cell: Element) -> str | float:
    """A number or date as it is stored, since its shown form depends on the language; else text."""
    kind = cell.get(f"{_OFFICE}value-type")
    # Only the cell's own paragraphs, and not those of a comment on it.
    text = "\n".join(map(_text, cell.findall(f"{_TEXT}p"))).strip()
    if kind == "float" and not text.startswith("#"):  # an error is stored as 0
        return float(cell.get(f"{_OFFICE}value", text))
    if kind == "date":
        return cell.get(f"{_OFFICE}date-value", text)
    return text or cell.get(f"{_OFFICE}string-value", "").strip()


def _text(element: Element) -> str:
    inner = (_SPACES.get(child.tag, _text(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
