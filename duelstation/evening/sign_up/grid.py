"""A workbook's sheet as numbered rows of text, whichever kind of workbook it came from."""

from collections.abc import Iterator

from duelstation.evening.player_details import tidy
from duelstation.evening.sign_up import limits
from duelstation.evening.sign_up.heading import heading_of
from duelstation.evening.sign_up.sheet import SheetRow

NO_VALUE = "#UNCALCULATED!"  # stands for a formula that was saved without its result


class Grid:
    """The filled cells of one sheet. Rows and columns count from 0."""

    separators = "\t"
    is_unicode = True

    def __init__(self, budget: limits.Budget) -> None:
        self._budget = budget
        self._rows: dict[int, dict[int, str]] = {}
        self._width = 0

    def put(self, row: int, column: int, value: object) -> None:
        text = _as_text(value)
        self._budget.text.spend(len(text))
        if not text.strip():
            return
        if column >= limits.MAX_COLUMNS:
            raise limits.past_limit(f"{limits.MAX_COLUMNS:,} columns")
        size = len(self._rows) * self._width
        self._rows.setdefault(row, {})[column] = text
        self._width = max(self._width, column + 1)
        if len(self._rows) > limits.MAX_ROWS:
            raise limits.too_many_players()
        self._budget.cells.spend(len(self._rows) * self._width - size)

    def merge(self, rows: range, columns: range) -> None:
        """Gives a merged cell's text to the rows that it spans, and a heading to its columns."""
        text = self._rows.get(rows.start, {}).get(columns.start)
        if text is None:
            return
        spanned = [row for row in rows[: limits.MAX_ROWS] if row in self._rows]
        is_heading = heading_of(text).field and heading_of(text).is_certain
        across = columns[: self._width - columns.start] if is_heading else columns[:1]
        self._budget.merged.spend(len(rows[: limits.MAX_ROWS]) * len(across))
        for row in spanned:
            for column in across:
                if column not in self._rows[row]:
                    self.put(row, column, text)

    def rows(self, separator: str) -> Iterator[SheetRow]:
        """The rows that are not blank, all of one width."""
        for number, texts in sorted(self._rows.items()):
            cells = [texts.get(column, "") for column in range(self._width)]
            if filled := [cell for cell in cells if cell and tidy(cell)]:
                yield SheetRow(number + 1, cells, filled, separator.join(map(_in_line, cells)))


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it: 52, not 52.0 or 51.99999999999999
    return str(value).replace("\r\n", "\n").replace("\r", "\n")


def _in_line(cell: str) -> str:
    """The cell as a spreadsheet would save it among tabs."""
    if any(mark in cell for mark in '"\t\n'):
        return '"' + cell.replace('"', '""') + '"'
    return cell
