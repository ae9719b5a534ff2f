"""Reads a sign-up sheet."""

from duelstation.evening._sign_up._roster_file import LIMIT_MB, read_roster

__all__ = ["LIMIT_MB", "read_roster"]
