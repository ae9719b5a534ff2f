"""The limits on a sign-up sheet. A small archive or workbook can claim to hold far more."""

from dataclasses import dataclass

from duelstation.errors import RecordError
from duelstation.evening.player import MAX_ROSTER

LIMIT_MB = 5
UNPACKED_MB = 20
MAX_FILES = 1000
MAX_SHEETS = 50
MAX_ROWS = 2 * MAX_ROSTER + 100  # room for a full roster pasted in twice
MAX_COLUMNS = 1000


@dataclass
class Allowance:
    """What is left of one limit, while a file is read."""

    left: int
    limit: str  # in words

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise past_limit(self.limit)


class Budget:
    """The allowances that all the sheets and files inside one upload share."""

    def __init__(self) -> None:
        self.unpacked = Allowance(UNPACKED_MB * 10**6, f"{UNPACKED_MB} MB when unpacked")
        self.files = Allowance(MAX_FILES, f"{MAX_FILES:,} files in an archive")
        self.sheets = Allowance(MAX_SHEETS, f"{MAX_SHEETS} sheets")
        self.text = Allowance(LIMIT_MB * 10**6, f"{LIMIT_MB} MB of text")
        self.cells = Allowance(300_000, "300,000 cells")
        # The time to open a workbook goes by its XML elements, and a style costs many cells.
        self.cell_markup = Allowance(300_000, "300,000 XML elements for cells")
        self.other_markup = Allowance(30_000, "30,000 XML elements for styles and settings")
        self.merged = Allowance(300_000, "300,000 merged cells")
        self.gaps = Allowance(20_000_000, "20,000,000 empty cells")


def past_limit(limit: str) -> RecordError:
    return RecordError(f"It holds more than the limit of {limit}; save the list alone as CSV.")


def too_many_players() -> RecordError:
    return RecordError(f"There are more players than the limit of {MAX_ROSTER:,}.")
