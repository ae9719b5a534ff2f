"""A whole journal as one file, to carry to another place."""

import sqlite3
from contextlib import closing
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.journal import sqlite_file
from duelstation.journal.contents import LOSS, Contents
from duelstation.journal.losses import examine
from duelstation.journal.offline import OfflineStore
from duelstation.journal.reading import read_file


def journal_bytes(contents: Contents) -> bytes:
    """A new journal's file. It is made in memory, so a full or failing card does not stop it."""
    contents = contents.copy()
    contents.facts[LOSS] = {}  # these speak of backups that stay behind
    with closing(sqlite3.connect(":memory:")) as database:
        with database:
            sqlite_file.begin_writing(database, Path())
            contents.write(database)
            sqlite_file.set_commit_count(database, contents.commits)
        return database.serialize()


def read_if_whole(path: Path) -> Contents | None:
    """All that a journal's file holds, or None if any of it is damaged."""
    try:
        reading = read_file(path, leave_no_trace=True)
    except sqlite_file.DamagedError:
        return None
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be read: {error}.") from None
    return reading.contents if reading.version and not reading.is_spoilt else None


def read_what_is_left(path: Path) -> OfflineStore:
    """What is sound in a journal, and a `warning` of what its mark or its backups say is not."""
    try:
        return OfflineStore(examine(path, leave_no_trace=True).contents)
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be read: {error}.") from None
