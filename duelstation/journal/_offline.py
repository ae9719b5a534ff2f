"""A command's access to the journal's file, which a running station may be using too."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from duelstation._system.folder import JOURNAL_NAME, data_folder
from duelstation.errors import StorageError
from duelstation.journal import _database
from duelstation.journal._contents import Contents, Statement

_PATIENCE = 10  # seconds to wait for the station's own write


class OfflineStore:
    """The journal as it was read at one moment, and the changes that are to be written back."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.changes: list[Statement] = []

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> None:
        self.changes += self.contents.set_facts(kind, values)


def read_offline(data: Path | None) -> OfflineStore:
    path = data_folder(data) / JOURNAL_NAME
    with _plain_errors(path, "read"):
        try:
            os.stat(path)
        except FileNotFoundError:
            return OfflineStore(Contents())
        return OfflineStore(_database.read_contents(path))


@contextmanager
def change_offline(data: Path | None) -> Iterator[OfflineStore]:
    """Opens the journal for a block, all of whose changes are saved, or none."""
    path = data_folder(data) / JOURNAL_NAME
    with (
        _plain_errors(path, "changed"),
        closing(_database.connect(path, _PATIENCE)) as database,
        database,
    ):
        database.execute("BEGIN IMMEDIATE")
        store = OfflineStore(Contents.read(database))
        yield store
        for statement, values in store.changes:
            database.execute(statement, values)


@contextmanager
def _plain_errors(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except _database.DamagedError:
        advice = "start the station, which keeps it aside and offers a backup"
        raise StorageError(f"{path} is damaged; {advice}.") from None
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"{path} cannot be {done}: {cause}.") from None
