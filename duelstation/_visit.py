"""A command's short visit to the journal, which a running station may be using too."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from duelstation import _database
from duelstation._contents import Contents, Statement
from duelstation._folder import JOURNAL_NAME, data_folder
from duelstation.errors import StorageError

_PATIENCE = 10  # seconds to wait for the station's own write


class Visit:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.changes: list[Statement] = []

    def _set_facts(self, kind: str, values: Mapping[str, Any]) -> None:
        self.changes += self._contents.set_facts(kind, values)


def look(data: Path | None) -> Visit:
    path = data_folder(data) / JOURNAL_NAME
    with _plain_errors(path, "read"):
        try:
            os.stat(path)
        except FileNotFoundError:
            return Visit(Contents())
        return Visit(_database.read_contents(path))


@contextmanager
def change(data: Path | None) -> Iterator[Visit]:
    """All of the block's changes are saved, or none."""
    path = data_folder(data) / JOURNAL_NAME
    with (
        _plain_errors(path, "changed"),
        closing(_database.connect(path, _PATIENCE)) as database,
        database,
    ):
        database.execute("BEGIN IMMEDIATE")
        visit = Visit(Contents.read(database))
        yield visit
        for statement, values in visit.changes:
            database.execute(statement, values)


@contextmanager
def _plain_errors(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except _database.DamagedError:
        raise StorageError(
            f"{path} is damaged; start the station, which keeps it aside and offers a backup."
        ) from None
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"{path} cannot be {done}: {cause}.") from None
