"""Reads a sign-up sheet: a CSV file, a workbook, a zip of either, or a plain list of names.

It takes what it is certain of, and asks about the rest. Its messages name no flag or button: the
command, the page and the menu each say how to answer.
"""

from duelstation.evening.sign_up.layout import (
    Layout,
    LayoutError,
    Question,
    chosen_columns,
    row_answers,
)
from duelstation.evening.sign_up.limits import LIMIT_MB
from duelstation.evening.sign_up.roster_file import RosterFile, read_roster
