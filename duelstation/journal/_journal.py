"""The durable list of actions. One thread writes it, so the screen never waits for the disk."""

import logging
import sqlite3
import threading
import time
import uuid
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from duelstation._system.files import set_aside
from duelstation.journal import _database
from duelstation.journal._contents import ADD_ACTION, PLAYER, Contents, Statement, read_facts
from duelstation.record import Action

_RETRY_SECONDS = 1.0
_ADD_GAME = "INSERT OR IGNORE INTO games (id, game) VALUES (?, ?)"
_SET_CLOSED = "UPDATE games SET closed = ? WHERE id = ?"
_NOTHING: Statement = "SELECT 1", ()
_log = logging.getLogger(__name__)


class StoredGame(NamedTuple):
    """A saved game, as the lines of its record."""

    id: str
    game: str
    lines: tuple[str, ...]
    number: int  # rises in the order that games began


class Journal:
    """The stored games and facts. Each write gives a ticket, and is on disk once `is_saved`.

    Writes that fail are kept in order and tried again; `failure` then names the cause.
    All is in memory too, as `contents`, and is saved again if the file is damaged under it.
    """

    stall_seconds = 3.0  # a write that has waited this long is shown as unsaved

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failure: str | None = None
        self.set_aside_as: Path | None = None
        self._database: sqlite3.Connection | None = None
        self.contents = Contents()
        self._pending: list[Statement] = []
        self._saved, self._waiting_since = 0, 0.0
        self._closing = self._needs_everything = self._is_suspect = False
        self._data_version: int | None = None
        self._inode: int | None = None
        self.merges = 0  # times that older games were put before those in memory
        self._began_empty, self._is_unread = _size(path) == 0, False
        self._changed = threading.Condition()
        self._in_use = threading.Lock()
        try:
            self.contents = Contents.read(self._connect())
        except (sqlite3.Error, OSError) as error:
            self._note(error)
            self._disconnect()
            self._read_without_writing()
            self._queue(_NOTHING)  # so that the warning goes as soon as the disk recovers
        self._is_checked = self._database is not None
        self._writer = threading.Thread(target=self._write_for_ever, name="journal", daemon=True)
        self._writer.start()

    def begin(self, game: str, opening: list[Action]) -> tuple[str, int]:
        """A new game's id, and the ticket for its opening lines, which are saved as one."""
        game_id = uuid.uuid4().hex
        with self._changed:
            self.contents.add_game(game_id, game)
            ticket = self._queue((_ADD_GAME, (game_id, game)))
            for position, action in enumerate(opening):
                ticket = self.append(game_id, position, action)
        return game_id, ticket

    def append(self, game_id: str, position: int, action: Action) -> int:
        with self._changed:
            self.contents.set_line(game_id, position, str(action))
            return self._queue((ADD_ACTION, (game_id, position, str(action))))

    def close_game(self, game_id: str) -> int:
        """Stops offering a game for resuming. It stays in the history."""
        return self._set_closed(game_id, True)

    def reopen_game(self, game_id: str) -> int:
        return self._set_closed(game_id, False)

    def is_saved(self, ticket: int) -> bool:
        return self._saved >= ticket

    def games(
        self, *, closed: bool, with_line: str | None = None, game: str | None = None
    ) -> list[StoredGame]:
        """Saved games, oldest first; `with_line` keeps those with a line that starts so."""
        try:
            with self._in_use:
                saved = Contents.read(self._connect()).games.values()
        except (sqlite3.Error, OSError) as error:
            self._note(error)
            return []
        return [
            StoredGame(kept.id, kept.game, kept.lines, kept.number)
            for kept in saved
            if kept.closed == closed
            and game in (None, kept.game)
            and (with_line is None or any(line.startswith(with_line) for line in kept.lines))
        ]

    def flush(self, seconds: float = 5.0) -> bool:
        """Wait until everything is saved; False if it is not, after so many seconds."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._pending, seconds)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._writer.join(5)

    @property
    def is_stalled(self) -> bool:
        return bool(self._pending) and time.monotonic() - self._waiting_since > self.stall_seconds

    def together(self) -> AbstractContextManager[object]:
        """A block whose writes are saved as one."""
        return self._changed

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> int:
        with self._changed:
            return self._queue(*self.contents.set_facts(kind, values))

    def restore(self, backup: Contents) -> int:
        with self._changed:
            self.contents.put_first(backup)
            self._needs_everything = True
            self.merges += 1
            return self._queue(_NOTHING)

    def _read_without_writing(self) -> None:
        try:
            self.contents = _database.read_contents(self.path)
        except _database.DamagedError:
            pass  # it is set aside once the disk can be written
        except (sqlite3.Error, OSError):
            self._is_unread = not (self._began_empty or self.set_aside_as)

    def _check_file(self) -> None:
        """Has the file opened afresh, since a connection can go on writing to a damaged one."""
        with self._changed:
            self._is_suspect = True
            self._queue(_NOTHING)

    def _set_closed(self, game_id: str, closed: bool) -> int:
        with self._changed:
            self.contents.set_closed(game_id, closed)
            return self._queue((_SET_CLOSED, (closed, game_id)))

    def _queue(self, *statements: Statement) -> int:
        with self._changed:
            if not self._pending:
                self._waiting_since = time.monotonic()
            self._pending += statements
            self._changed.notify_all()
            return self._saved + len(self._pending)

    def _connect(self) -> sqlite3.Connection:
        if self._database is None:
            try:
                database = _database.connect(self.path)
            except _database.DamagedError:
                self.set_aside_as = set_aside(self.path, ("-wal", "-shm"))
                database = _database.connect(self.path)
            self._database, self._data_version, self._is_checked = database, None, False
            self._inode = self._inode or _inode(self.path)
        return self._database

    def _reconcile(self, database: sqlite3.Connection) -> None:
        """Squares memory with a file that was opened again, and may hold more, or less."""
        stored = {game_id for (game_id,) in database.execute("SELECT id FROM games")}
        with self._changed:
            known = list(self.contents.games)
        if self._is_unread or not stored.issubset(known):
            self.restore(Contents.read(database))
        elif not stored or known[0] not in stored or self._inode != _inode(self.path):
            self._needs_everything = True
        self._inode, self._is_unread, self._is_checked = _inode(self.path), False, True

    def _was_replaced(self) -> bool:
        return self._database is not None and self._inode != _inode(self.path)

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    def _note(self, error: Exception) -> None:
        if self.failure is None:
            _log.warning("%s cannot be saved: %s", self.path, error)
        self.failure = getattr(error, "strerror", None) or str(error)

    def _write_for_ever(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._pending or self._closing, _RETRY_SECONDS)
                batch, closing = list(self._pending), self._closing
            saved = not batch or self._write(batch)
            if closing:
                with self._in_use:
                    self._disconnect()
                return
            if not batch and self._was_replaced():
                self._queue(_NOTHING)
            elif not batch:
                self._notice_imports()
            with self._changed:
                if saved:
                    del self._pending[: len(batch)]
                    self._saved += len(batch)
                    self._waiting_since = time.monotonic()
                    self._changed.notify_all()
                elif not self._closing:
                    self._changed.wait(_RETRY_SECONDS)

    def _write(self, batch: list[Statement]) -> bool:
        everything = None
        with self._in_use:
            try:
                if self._is_suspect or self._was_replaced():
                    self._is_suspect = False
                    self._disconnect()
                with self._connect() as database:
                    if not self._is_checked:
                        self._reconcile(database)
                    with self._changed:
                        if self._needs_everything:
                            everything, self._needs_everything = self.contents.copy(), False
                            batch[:] = self._pending  # no older write may follow this copy
                    for statement, values in batch:
                        database.execute(statement, values)
                    if everything:
                        everything.write(database)
            except Exception as error:  # whatever the cause, the game must go on
                if everything:
                    self._needs_everything = True
                self._note(error)
                self._disconnect()
                return False
        self.failure = None
        return True

    def _notice_imports(self) -> None:
        """Takes in the roster, the one thing that a command may change while the station runs."""
        with self._in_use, suppress(sqlite3.Error):
            if self._database is None:
                return
            (version,) = self._database.execute("PRAGMA data_version").fetchone()
            if version == self._data_version:
                return
            players = read_facts(self._database, PLAYER)
            with self._changed:
                if not self._pending:
                    self._data_version = version
                    if players != self.contents.facts[PLAYER]:
                        self.contents.facts[PLAYER] = players
                        self.contents.revision += 1


def _inode(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0
