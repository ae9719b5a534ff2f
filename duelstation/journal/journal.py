"""The durable list of actions. One thread writes it, so the screen never waits for the disk."""

import logging
import sqlite3
import threading
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from duelstation.errors import StorageError
from duelstation.journal import sqlite_file
from duelstation.journal.checksums import Statement
from duelstation.journal.commit_mark import write_mark
from duelstation.journal.contents import LOSS, CanReplay, Contents
from duelstation.journal.loss_words import listed
from duelstation.journal.losses import examine, words_of_losses
from duelstation.journal.merging import JoinFacts, merged
from duelstation.journal.reading import read_file
from duelstation.journal.sqlite_file import DamagedError
from duelstation.record import Action
from duelstation.system.threads import StoppableThread

_RETRY_SECONDS = 1.0
_NOTHING: list[Statement] = [("SELECT 1", ())]  # queued to have the file looked at and saved
_LOOK_SECONDS = 0.5  # between looks at whether the file was replaced
_log = logging.getLogger(__name__)


class Journal:
    """The stored games and facts. Each write gives a ticket, and is on disk once `is_saved`.

    All is in memory too, as `contents`, and is saved again if the file is damaged under it.
    Writes that fail are kept in order and tried again; `failure` then names the cause.
    Nothing else may write the file meanwhile: a command hands its change to the running station.
    `join_facts` is asked whenever two copies of the journal must be made one.
    """

    stall_seconds = 3.0  # a write that has waited this long is shown as unsaved

    def __init__(self, path: Path, join_facts: JoinFacts = lambda merge: None) -> None:
        self.path = path
        self._join_facts = join_facts
        self.failure: str | None = None
        self.set_aside_as: Path | None = None  # where the file was put, if it was found damaged
        self.contents = Contents()
        self.merges = 0  # times that older games were put before those in memory
        self._database: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._pending: list[Statement] = []
        self._saved = 0  # statements
        self._waiting_since = 0.0  # of the oldest that is pending
        self._is_unread = True  # memory does not hold what the file does
        self._is_suspect = False  # the file must be checked before the next write
        self._is_spoilt = False  # it must be set aside, and a new one written from memory
        self._needs_everything = False  # it lacks some of what memory holds
        self._changed = threading.Condition()
        self._has_started = False
        if not self._write([]):
            self._queue(_NOTHING)  # so that the warning goes as soon as the disk recovers
        self._has_started = True
        self._thread = StoppableThread("journal", self._write_until, patience=5)

    @property
    def losses(self) -> list[str]:
        """What damage has cost, in words, until a backup is restored or it is forgotten."""
        return words_of_losses(self.contents)

    def begin(self, game: str, opening: list[Action]) -> tuple[str, int]:
        """A new game's id, and the ticket for its opening lines, which are saved as one."""
        game_id = uuid.uuid4().hex
        return game_id, self.add_game(game_id, game, [str(action) for action in opening])

    def add_game(self, game_id: str, game: str, lines: Sequence[str], closed: bool = False) -> int:
        with self.together():
            return self._queue(self.contents.add_game(game_id, game, lines, closed))

    def append(self, game_id: str, position: int, action: Action) -> int:
        with self.together():
            return self._queue(self.contents.set_line(game_id, position, str(action)))

    def close_game(self, game_id: str) -> int:
        """Stops offering a game for resuming. It stays in the history."""
        with self.together():
            return self._queue(self.contents.set_closed(game_id, True))

    def reopen_game(self, game_id: str) -> int:
        with self.together():
            return self._queue(self.contents.set_closed(game_id, False))

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> int:
        with self.together():
            return self._queue(self.contents.set_facts(kind, values))

    def forget_losses(self) -> None:
        self.set_facts(LOSS, dict.fromkeys(self.contents.facts[LOSS]))

    def together(self) -> AbstractContextManager[object]:
        """A block whose writes are saved as one."""
        return self._changed

    def is_saved(self, ticket: int) -> bool:
        return self._saved >= ticket

    def flush(self, seconds: float = 5.0) -> bool:
        """Waits until everything is saved; False if it is not, after so many seconds."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._pending, seconds)

    def close(self) -> None:
        with self._changed:
            self._thread.stopping.set()
            self._changed.notify_all()
        self._thread.close()

    @property
    def is_stalled(self) -> bool:
        return bool(self._pending) and time.monotonic() - self._waiting_since > self.stall_seconds

    def restore(self, backup: Contents, can_replay: CanReplay = bool) -> str:
        """Joins a backup with what is here, and names whatever is still not as it was.

        `can_replay` helps to pick between two copies of a game.
        """
        with self._changed:
            joined, unmended = merged(self.contents, backup, self._join_facts, can_replay)
            self.contents.games = joined.games
            self.contents.facts = joined.facts
            self.contents.commits = joined.commits
            self.contents.revision += 1
            self._needs_everything = True
            self.merges += 1
            self._queue(_NOTHING)
            return listed(self.contents, unmended)

    def check_file(self) -> None:
        """Has the file checked afresh, since a connection can go on writing to a damaged one."""
        with self._changed:
            self._is_suspect = True
            self._queue(_NOTHING)

    def _queue(self, statements: list[Statement]) -> int:
        """Gives their ticket. Change `contents` and queue the same change in one locked block."""
        with self._changed:
            if not self._pending:
                self._waiting_since = time.monotonic()
            self._pending += statements
            self._changed.notify_all()
            return self._saved + len(self._pending)

    def _write_until(self, stopping: threading.Event) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._pending or stopping.is_set(), _LOOK_SECONDS)
                batch = list(self._pending)
                is_last = stopping.is_set()
            is_saved = not batch or self._write(batch)
            if is_last:
                self._disconnect()
                return
            if not batch and self._was_replaced():
                self._queue(_NOTHING)
            with self._changed:
                if not (is_saved or stopping.is_set()):
                    self._changed.wait(_RETRY_SECONDS)

    def _write(self, batch: list[Statement]) -> bool:
        """Saves the batch, which grows to all that is pending if the whole file is written."""
        try:
            self._save_or_replace(batch)
        except Exception as error:  # if this thread died, nothing would be saved again
            if isinstance(error, StorageError) and not self._has_started:
                raise
            cause = getattr(error, "strerror", None) or str(error) or "the file is damaged"
            if self.failure is None:
                _log.warning("%s cannot be saved: %s", self.path, cause)
            self.failure = cause
            self._disconnect()
            return False
        self.failure = None
        with self._changed:
            del self._pending[: len(batch)]
            self._saved += len(batch)
            self._waiting_since = time.monotonic()
            self._changed.notify_all()
        return True

    def _save_or_replace(self, batch: list[Statement]) -> None:
        try:
            return self._save(batch)
        except DamagedError:
            pass
        except sqlite3.OperationalError as error:
            self._disconnect()
            is_read_only = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY
            if not (is_read_only and sqlite_file.claims_to_be_read_only(self.path)):
                raise
        self._is_spoilt = True
        self._is_suspect = False
        return self._save(batch)

    def _save(self, batch: list[Statement]) -> None:
        if self._is_unread:
            self._read_at_last()
        elif not self._is_spoilt and (self._is_suspect or self._was_replaced()):
            self._check_against_memory()
        if self._is_spoilt:
            self._disconnect()
            everything = self._copy_of_everything(batch)
            everything.commits += 1
            self.set_aside_as = sqlite_file.replace_damaged(self.path, everything)
            self.contents.commits = everything.commits
            self._is_spoilt = False
            batch = []  # the new file holds it already
            self._inode = _inode(self.path)
        if self._database is None:
            self._database = sqlite_file.connect(self.path)
            self._inode = _inode(self.path)
        with sqlite_file.noticing_damage():
            self._commit(self._database, batch)

    def _commit(self, database: sqlite3.Connection, batch: list[Statement]) -> None:
        everything = None
        try:
            with database:
                commits = sqlite_file.begin_writing(database, self.path)
                if self._needs_everything or commits < self.contents.commits:
                    everything = self._copy_of_everything(batch)
                for statement in batch:
                    database.execute(*statement)
                if everything:
                    everything.write(database)
                if batch or everything:
                    commits = max(commits, self.contents.commits) + 1
                    sqlite_file.set_commit_count(database, commits)
        except BaseException:
            self._needs_everything |= everything is not None
            raise
        with self._changed:
            self.contents.commits = max(commits, self.contents.commits)
        write_mark(self.path, commits)

    def _copy_of_everything(self, batch: list[Statement]) -> Contents:
        with self._changed:
            batch[:] = self._pending  # no older write may follow this copy
            self._needs_everything = False
            return self.contents.copy()

    def _read_at_last(self) -> None:
        """Takes in the file: at the start or, after a failure, as soon as it can be read."""
        inode = _inode(self.path)
        found = examine(self.path)
        self._inode = inode
        with self._changed:
            if self.failure is None:
                self.contents = found.contents
            else:
                self.restore(found.contents)
        self._is_unread = False
        self._is_spoilt = found.is_spoilt

    def _check_against_memory(self) -> None:
        """Squares memory with a file that was replaced or may be damaged."""
        self._disconnect()
        if self.path.exists():
            reading = read_file(self.path)
            self._is_spoilt |= reading.is_spoilt
            with self._changed:
                if not reading.is_spoilt and reading.contents.games.keys() - self.contents.games:
                    self.restore(reading.contents)
        if self._was_replaced():
            self._needs_everything = True
        self._is_suspect = False

    def _was_replaced(self) -> bool:
        return self._inode != _inode(self.path)

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None


def _inode(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None
