"""Automatic copies of the journal, and those that are offered after a loss."""

import logging
import os
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from duelstation.errors import StorageError
from duelstation.journal import sqlite_file
from duelstation.journal.backup_files import COPY, UNUSABLE, best_of, commits_in, stored_in
from duelstation.journal.contents import CanReplay
from duelstation.journal.journal import Journal
from duelstation.journal.loss_words import holdings
from duelstation.journal.losses import last_loss
from duelstation.journal.reading import read_file
from duelstation.system.files import next_numbered
from duelstation.system.threads import StoppableThread

_KEPT = 5
_SHELTER = "before-damage"  # begins the name of a folder of copies from before a loss
_log = logging.getLogger(__name__)


class BackupOnOffer(NamedTuple):
    """A folder of backups that could be restored, and how much the best of them holds."""

    folder: Path
    holdings: list[str]


class Backups(StoppableThread):
    """The journal's copies, which are numbered and never dated, because the clock may be wrong.

    A copy is kept only if all its checksums hold. After a loss, those from before it move to a
    `before-damage` folder, where newer ones cannot push them out.
    """

    first_seconds = 10.0  # until the first copy of a change
    every_seconds = 120.0  # until the next

    def __init__(self, journal: Journal, folder: Path, can_replay: CanReplay = bool) -> None:
        self._journal = journal
        self._folder = folder
        self._can_replay = can_replay
        copies = stored_in(folder)
        self._copied = commits_in(copies[-1]) if copies else None
        self._restored: set[Path] = set()
        self._moving = threading.RLock()
        self.is_loss_new = self._need_shelter()
        self.offer: BackupOnOffer | None = None
        with suppress(OSError):
            self._shelter()
        self._find_offer()
        super().__init__("backups", self._copy_until, patience=10)

    def restore(self) -> str:
        """Restores the backup on offer, and names what had changed since it was made, if any.

        Games played since the loss are kept, after its own.
        """
        with self._moving:
            assert self.offer is not None
            folder = self.offer.folder
            backup = best_of(stored_in(folder), self._can_replay)
            if backup is None:
                raise StorageError(f"The backups in {folder} can no longer be read.")
            unmended = self._journal.restore(backup, self._can_replay)
            self._restored.add(folder)
            self._offer_the_next()
            if self._journal.flush(2):
                with suppress(OSError):  # the next copy tries again
                    self._retire_restored()
            return unmended

    def give_up(self) -> None:
        """Stops offering the backup. Its files stay, in a folder that says so."""
        with self._moving:
            assert self.offer is not None
            try:
                shelter = self._shelter() or self.offer.folder
                shelter.rename(next_numbered(self._folder, "given-up"))
            except OSError as error:
                raise StorageError(f"The backup cannot be moved: {error.strerror}.") from None
            self._offer_the_next()

    def _offer_the_next(self) -> None:
        self._find_offer()
        if self.offer is None:
            self._journal.forget_losses()

    def _need_shelter(self) -> bool:
        noted_at = last_loss(self._journal.contents)
        counts = (commits_in(copy) for copy in stored_in(self._folder))
        return noted_at > 0 and any(count is not None and count < noted_at for count in counts)

    def _find_offer(self) -> None:
        folders = stored_in(self._folder, _SHELTER)
        if self._need_shelter():
            folders.append(self._folder)
        unused = (folder for folder in reversed(folders) if folder not in self._restored)
        self.offer = next(filter(None, map(_offer_in, unused)), None)

    def _shelter(self) -> Path | None:
        """Moves any copies from before a loss aside. Until that works, no new copy is made."""
        if not self._need_shelter():
            return None
        shelter = next_numbered(self._folder, _SHELTER)
        shelter.mkdir()
        for copy in reversed(stored_in(self._folder)):
            copy.rename(shelter / copy.name)
        self._copied = None
        return shelter

    def _copy_until(self, stopping: threading.Event) -> None:
        wait = self.first_seconds
        while not stopping.wait(wait):
            wait = self.every_seconds if self._copy() else self.first_seconds
        if self._journal.failure is None:
            self._copy()

    def _copy(self) -> bool:
        contents = self._journal.contents
        if contents.is_empty or not self._journal.flush(2):
            return False
        commits = contents.commits
        if commits == self._copied:
            return False
        partial = self._folder / "partial.sqlite3"
        try:
            with self._moving:
                if self._journal.flush(0):
                    self._retire_restored()
                if self._shelter():
                    self._find_offer()
            self._folder.mkdir(exist_ok=True)
            _copy_soundly(self._journal.path, partial, commits)
            partial.replace(next_numbered(self._folder, COPY, ".sqlite3"))
            for old in stored_in(self._folder)[:-_KEPT]:
                old.unlink()
        except UNUSABLE as error:
            _log.warning("No backup was made: %r", error)
            with suppress(OSError):
                partial.unlink()
            self._journal.check_file()
        else:
            self._copied = commits
        return True

    def _retire_restored(self) -> None:
        """Stops the next start from offering them again. The journal must be saved first."""
        for folder in list(self._restored):
            if folder != self._folder:
                folder.rename(next_numbered(self._folder, "restored"))
            self._restored.remove(folder)


def _offer_in(folder: Path) -> BackupOnOffer | None:
    best = best_of(stored_in(folder))
    if best and not best.is_empty:
        return BackupOnOffer(folder, holdings(best))
    return None


def _copy_soundly(source: Path, target: Path, commits: int) -> None:
    """Copies the journal, and makes sure that the copy is whole and holds that many commits."""
    target.unlink(missing_ok=True)
    with sqlite_file.read_only(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, which can be carried away
    with target.open("rb+") as file:
        os.fsync(file.fileno())
    reading = read_file(target, leave_no_trace=True)
    if not reading.version or reading.is_spoilt or reading.contents.commits < commits:
        raise sqlite_file.DamagedError
