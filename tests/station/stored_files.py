"""Looks for camera pictures among whatever a station has written."""

import re
import sqlite3
from contextlib import closing

from duelstation.system.text import decode

_TEXT_LIMIT = 100_000  # far less than one frame, however it is encoded


def pictures_in(folder):
    """Everything but short text files, cached results, and databases of short lines of text."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    return [
        path for path in files if not re.search("-(wal|shm)$", path.name) and not _is_text(path)
    ]


def _is_text(path):
    data = path.read_bytes()
    if path.parent.parent.name == "cache":  # it grows with the games, by a short line for each
        return all(
            re.fullmatch(rb"\w{32} \d+ \[[^\0]{,1000}\]", line) for line in data.splitlines()[1:]
        )
    if not data.startswith(b"SQLite format 3"):
        return len(data) < _TEXT_LIMIT and "".join(decode(data)[0].split()).isprintable()
    with closing(sqlite3.connect(path)) as database:
        return all(len(line) < 2000 and "X'" not in line for line in database.iterdump())
