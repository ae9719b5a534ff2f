"""Reads TOML a statement at a time, since tomllib does not say on which line a value was."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from duelstation.errors import RecordError

_MOST_LINES = 20_000
_LONGEST_STATEMENT = 100  # lines
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_ADVICE = 'write key = "text", with straight quotation marks'


class LineError(RecordError):
    def __init__(self, line: int, fault: str) -> None:
        super().__init__(f"line {line}: {fault}")


class Statement(NamedTuple):
    """A `key = value`, or a heading such as `[[foe]]`. The key is in lower case."""

    line: int
    key: str
    value: Any
    is_heading: bool


def statements(text: str) -> Iterator[Statement]:
    lines = text.split("\n")
    if len(lines) > _MOST_LINES:
        raise LineError(_MOST_LINES + 1, f"the file is past the limit of {_MOST_LINES:,} lines.")
    start = 0
    while start < len(lines):
        table, length = _first_statement(lines[start : start + _LONGEST_STATEMENT], start + 1)
        for key, value in table.items():
            word = key.strip().lower().replace(" ", "_").replace("-", "_")
            yield Statement(start + 1, word, value, lines[start].lstrip().startswith("["))
        start += length


def _first_statement(lines: list[str], number: int) -> tuple[dict[str, Any], int]:
    """What the fewest of these lines that are whole TOML hold, and how many they are."""
    for length in range(1, len(lines) + 1):
        try:
            return tomllib.loads("\n".join(lines[:length]) + "\n"), length
        except (ValueError, RecursionError) as error:  # a number of many digits is a ValueError
            place = _PLACE.search(str(error))
            if place is None:
                raise LineError(number, f"this cannot be read; {_ADVICE}.") from None
            if place[1]:
                cause = str(error)[: place.start()]
                line = number + int(place[1]) - 1
                raise LineError(line, f"this cannot be read ({cause}); {_ADVICE}.") from None
    raise LineError(number, "a bracket or a quotation that opens here is not closed.")
