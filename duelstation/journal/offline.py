"""Access to a journal's file with no station: a command's, or a restore's from another folder.

A command may read the file while a station runs.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from duelstation.errors import StorageError
from duelstation.journal import sqlite_file
from duelstation.journal.checksums import Key, Statement
from duelstation.journal.commit_mark import write_mark
from duelstation.journal.contents import LOSS, Contents
from duelstation.journal.journal import Journal
from duelstation.journal.losses import examine, last_loss, words_of_losses
from duelstation.journal.read_tonight import read_tonight
from duelstation.journal.reading import read_file
from duelstation.system.folder import JOURNAL_NAME, data_folder

_PATIENCE = 10  # seconds to wait for another command's write


class OfflineStore:
    """The journal as it was read at one moment, and the changes that are to be written back."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.changes: list[Statement] = []
        self.touched: dict[Key, None] = {}  # the facts that were set, in order

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> None:
        self.changes += self.contents.set_facts(kind, values)
        self.touched |= dict.fromkeys((kind, key) for key in values)

    def add_game(self, game_id: str, game: str, lines: Sequence[str], closed: bool) -> None:
        self.changes += self.contents.add_game(game_id, game, lines, closed)

    def together(self) -> AbstractContextManager[object]:
        return nullcontext()  # all of a command's changes are saved as one

    @property
    def warning(self) -> str:
        """What damage has cost and what to do about it, or nothing."""
        words = words_of_losses(self.contents)
        if last_loss(self.contents):
            words.append("The station offers the backup as it starts, and under Station.")
        return " ".join(words)


FactStore = Journal | OfflineStore  # where facts are kept: the station's journal, or a copy of it


def read_offline(data: Path | None, *, only_tonight: bool = False) -> OfflineStore:
    """Reads all that is sound. With `only_tonight`, earlier evenings' games may be left out."""
    path = data_folder(data) / JOURNAL_NAME
    if only_tonight and (contents := read_tonight(path)):
        return OfflineStore(contents)
    with _plain_errors(path, "read"):
        found = examine(path)
        if found.is_spoilt and found.is_blank:
            raise sqlite_file.DamagedError
        return OfflineStore(found.contents)


@contextmanager
def change_offline(data: Path | None) -> Iterator[OfflineStore]:
    """Opens the journal for a block, all of whose changes are saved, or none.

    The caller must keep any station out of the folder meanwhile.
    """
    path = data_folder(data) / JOURNAL_NAME
    with _plain_errors(path, "changed"), closing(sqlite_file.connect(path, _PATIENCE)) as database:
        with database, sqlite_file.noticing_damage():
            database.execute("BEGIN IMMEDIATE")
            found = examine(path)
            if found.is_spoilt:
                raise sqlite_file.DamagedError
            store = OfflineStore(found.contents)
            if found.has_new_loss:  # or this commit could hide that the journal is behind
                store.set_facts(LOSS, dict(found.contents.facts[LOSS]))
            yield store
            commits = max(sqlite_file.begin_writing(database, path), found.contents.commits) + 1
            for statement in store.changes:
                database.execute(*statement)
            sqlite_file.set_commit_count(database, commits)
        write_mark(path, commits)


def inspect_offline(data: Path) -> tuple[int | None, str]:
    """How many games are stored, if there is a journal, and what is wrong. It writes nothing."""
    found = examine(data / JOURNAL_NAME, leave_no_trace=True)
    games = None if found.is_blank else len(found.contents.games)
    return games, OfflineStore(found.contents).warning


def read_if_whole(path: Path) -> Contents | None:
    """All that a journal's file holds, or None if any of it is damaged."""
    with _plain_errors(path, "read"), suppress(sqlite_file.DamagedError):
        reading = read_file(path, leave_no_trace=True)
        if reading.version and not reading.is_spoilt:
            return reading.contents
    return None


def read_what_is_left(path: Path) -> OfflineStore:
    """What is sound in a journal, and a `warning` of what its mark or its backups say is not."""
    with _plain_errors(path, "read"):
        return OfflineStore(examine(path, leave_no_trace=True).contents)


@contextmanager
def _plain_errors(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except sqlite_file.DamagedError:
        advice = "start the station, which keeps it aside and offers a backup"
        raise StorageError(f"{path} is damaged; {advice}.") from None
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"{path} cannot be {done}: {cause}.") from None
