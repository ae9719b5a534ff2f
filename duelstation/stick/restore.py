"""Puts a backup in the place of the station's games and settings, which are kept aside.

The backup is first copied whole to `restoring` in the data folder. The rest is only renaming,
which the next start or command carries on if the power is cut.
"""

import logging
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.journal import read_what_is_left
from duelstation.stick.backup import Backup, check_size, damaged, read_whole_journal
from duelstation.stick.saving import save_folder, sync_folder
from duelstation.system.files import next_numbered, numbered, set_aside
from duelstation.system.folder import (
    BACKUPS_NAME,
    JOURNAL_NAME,
    RESTORING_NAME,
    SETTINGS_NAME,
    is_claimed,
)

_OUTGOING = "outgoing"
_REPLACED = "replaced"
_JOURNAL_ENDINGS = "-mark", "-shm", "-wal"
# The automatic backups go too, or the restored journal would seem to have fallen behind them.
_SET_ASIDE = BACKUPS_NAME, SETTINGS_NAME, *(JOURNAL_NAME + end for end in (*_JOURNAL_ENDINGS, ""))
_NOTE_NAME = "README.txt"
_NOTE = b"""What a restore replaced. To bring it back, choose Station > USB stick > Restore,
or give this folder to `duelstation restore`.
"""
_log = logging.getLogger(__name__)


def prepare_restore(backup: Backup, data: Path) -> None:
    """Copies the backup beside the data, which a running station may still be using."""
    save_folder(data / RESTORING_NAME, [*backup.files(), (f"{_OUTGOING}/{_NOTE_NAME}", _NOTE)])


def finish_restore(data: Path) -> Path | None:
    """Swaps in a prepared backup, if there is one, and says where the old data went.

    The caller must have claimed the folder, and nothing may have the journal open.
    """
    ready = data / RESTORING_NAME
    if not ready.is_dir():
        return None
    outgoing = ready / _OUTGOING
    if outgoing.is_dir():
        _move(_SET_ASIDE, data, outgoing)
        outgoing.rename(next_numbered(data, _REPLACED))
    _move(_SET_ASIDE, ready, data)
    ready.rmdir()
    sync_folder(data)
    return numbered(data, _REPLACED)[-1]


def finish_restore_if_able(data: Path) -> Path | None:
    """The same for a station that is starting, which must play on whatever its card does."""
    try:
        return finish_restore(data)
    except OSError as error:
        _log.warning("The restore was not finished: %s.", error.strerror)
        return None


def replaced_in(data: Path) -> list[Path]:
    """What earlier restores set aside, newest first."""
    return [folder for folder in reversed(numbered(data, _REPLACED)) if _stored_files(folder)]


def read_data_folder(folder: Path) -> Backup:
    """A data folder that a restore set aside, or that was copied by hand.

    One that was set aside comes back even if it is damaged, and the station then mends it as usual.
    """
    journal = folder / JOURNAL_NAME
    is_named_so = folder.resolve().name.startswith(f"{_REPLACED}-")
    was_set_aside = is_named_so and (folder / _NOTE_NAME).exists()
    if not (_stored_files(folder) if was_set_aside else journal.is_file()):
        raise StorageError(f"There is no backup in {folder}.")
    if is_claimed(folder):
        raise StorageError(f"A station is running on {folder}; use `backup` to copy it.")
    originals = []
    for path in _stored_files(folder):
        check_size(path, path.stat().st_size)
        originals.append((path.relative_to(folder).as_posix(), path.read_bytes()))
    left = read_what_is_left(journal)
    if not was_set_aside:
        if left.warning:
            raise damaged(folder, f"its {JOURNAL_NAME} is spoilt or out of date")
        read_whole_journal(folder)
    return Backup(left.contents, originals=tuple(originals))


def _stored_files(folder: Path) -> list[Path]:
    paths = [folder / name for name in _SET_ASIDE] + sorted((folder / BACKUPS_NAME).rglob("*"))
    return [path for path in paths if path.is_file()]


def _move(names: tuple[str, ...], source: Path, target: Path) -> None:
    for name in names:
        if (source / name).exists():
            set_aside(target / name)  # one that was made while a restore was half done
            (source / name).rename(target / name)
