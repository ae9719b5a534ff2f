"""Automatic copies of the journal, and the one that is offered after it is lost."""

import logging
import os
import re
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from duelstation.errors import StorageError
from duelstation.journal import _database
from duelstation.journal._contents import PLAYER
from duelstation.journal._journal import Journal

_KEPT = 5
_UNUSABLE = (sqlite3.Error, OSError, _database.DamagedError, StorageError)
_log = logging.getLogger(__name__)


class Offer(NamedTuple):
    """A backup that could be restored, and how much it holds."""

    path: Path
    games: int
    players: int


class Backups:
    """The journal's copies, which are numbered and never dated, because the clock may be wrong.

    After a loss they move to a `before-damage` folder, where newer ones cannot push them out.
    """

    first_seconds, every_seconds = 10.0, 120.0  # until the first copy of a change, and the next

    def __init__(self, journal: Journal, folder: Path) -> None:
        self._journal, self._folder = journal, folder
        self._copied = journal.contents.revision if _numbered(folder, "journal") else None
        self._restored: dict[Path, int] = {}  # with the ticket that saves each
        self.is_loss_new = self._need_shelter = self._are_from_before_a_loss(at_start=True)
        self.offer: Offer | None = None
        self._find_offer()
        with suppress(OSError):
            self._shelter()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def restore(self) -> None:
        """Restores the backup on offer. Games played since the loss are kept, after its own."""
        assert self.offer is not None
        path = self.offer.path
        try:
            backup = _database.read_contents(path)
        except _UNUSABLE:
            raise StorageError(f"The backup {path} can no longer be read.") from None
        ticket, self._need_shelter = self._journal.restore(backup), False
        if path.parent != self._folder:
            self._restored[path.parent] = ticket
        self._find_offer()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(10)

    def _are_from_before_a_loss(self, at_start: bool = False) -> bool:
        journal, copies = self._journal, _numbered(self._folder, "journal")
        if journal._is_unread or not copies:
            return False
        if at_start and (journal._began_empty or journal.set_aside_as):
            return True
        return any(one and one not in journal.contents.games for one in map(_first_game, copies))

    def _find_offer(self) -> None:
        folders = _numbered(self._folder, "before-damage")
        if self._need_shelter:
            folders.append(self._folder)
        unused = (folder for folder in reversed(folders) if folder not in self._restored)
        self.offer = next(filter(None, map(_newest_sound, unused)), None)

    def _shelter(self) -> None:
        """Moves the copies from before a loss aside. Until that works, no new copy is made."""
        if self._need_shelter or self._are_from_before_a_loss():
            shelter = _next(self._folder, "before-damage")
            shelter.mkdir()
            for copy in reversed(_numbered(self._folder, "journal")):
                copy.rename(shelter / copy.name)
            self._need_shelter, self._copied = False, None
            self._find_offer()

    def _run(self) -> None:
        wait = self.first_seconds
        while not self._stop.wait(wait):
            wait = self.every_seconds if self._copy() else self.first_seconds
        if self._journal.failure is None:
            self._copy()

    def _copy(self) -> bool:
        journal, contents = self._journal, self._journal.contents
        revision = contents.revision
        if revision == self._copied or not (contents.games or contents.facts[PLAYER]):
            return False
        if not journal.flush(2):
            return False
        partial = self._folder / "partial.sqlite3"
        try:
            self._retire_restored()
            self._shelter()
            self._folder.mkdir(exist_ok=True)
            _copy_soundly(journal.path, partial)
            partial.replace(_next(self._folder, "journal", ".sqlite3"))
            for old in _numbered(self._folder, "journal")[:-_KEPT]:
                old.unlink()
        except _UNUSABLE as error:
            _log.warning("No backup was made: %r", error)
            with suppress(OSError):
                partial.unlink()
            journal._check_file()
        else:
            self._copied = revision
        return True

    def _retire_restored(self) -> None:
        for shelter, ticket in list(self._restored.items()):
            if self._journal.is_saved(ticket):
                shelter.rename(_next(self._folder, "restored"))
                del self._restored[shelter]


def _copy_soundly(source: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    with _database.read_only(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, which can be carried away
        tables = copy.execute("SELECT 1 FROM sqlite_master").fetchall()
        if not tables or copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise _database.DamagedError
    with target.open("rb+") as file:
        os.fsync(file.fileno())


def _first_game(path: Path) -> str | None:
    with suppress(sqlite3.Error), _database.read_only(path) as copy:
        for (game_id,) in copy.execute("SELECT id FROM games ORDER BY seq"):
            return str(game_id)
    return None


def _newest_sound(folder: Path) -> Offer | None:
    for path in reversed(_numbered(folder, "journal")):
        with suppress(*_UNUSABLE):
            contents = _database.read_contents(path)
            if contents.games or contents.facts[PLAYER]:
                return Offer(path, len(contents.games), len(contents.facts[PLAYER]))
    return None


def _number(path: Path, stem: str) -> int:
    found = re.fullmatch(rf"{stem}-([0-9]+)(\.sqlite3)?", path.name)
    return int(found[1]) if found else 0


def _numbered(folder: Path, stem: str) -> list[Path]:
    """The files named like `stem-3`, oldest first."""
    try:
        paths = [path for path in folder.iterdir() if _number(path, stem)]
    except OSError:
        return []
    return sorted(paths, key=lambda path: _number(path, stem))


def _next(folder: Path, stem: str, suffix: str = "") -> Path:
    last = max((_number(path, stem) for path in _numbered(folder, stem)), default=0)
    return folder / f"{stem}-{last + 1}{suffix}"
