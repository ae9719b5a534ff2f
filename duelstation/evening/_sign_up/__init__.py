"""Reads a sign-up sheet: a CSV file, a workbook, a zip of either, or a plain list of names."""

from duelstation.evening._sign_up._layout import Layout, LayoutError, chosen_columns
from duelstation.evening._sign_up._limits import LIMIT_MB
from duelstation.evening._sign_up._roster_file import RosterFile, read_roster

__all__ = ["LIMIT_MB", "Layout", "LayoutError", "RosterFile", "chosen_columns", "read_roster"]
