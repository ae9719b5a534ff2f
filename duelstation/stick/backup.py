"""A backup: a numbered folder with the journal, the settings and their checksums."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from duelstation.errors import StorageError, counted, in_a_row
from duelstation.evening import can_replay
from duelstation.journal import PLAYER, Contents, holdings, journal_bytes, read_if_whole
from duelstation.settings import Settings, default_text
from duelstation.stick.saving import NamedFile, save_numbered
from duelstation.system.files import numbered
from duelstation.system.folder import JOURNAL_NAME, SETTINGS_NAME, settings_files

STEM = "duelstation-backup"
_CHECKSUMS_NAME = "checksums.txt"
_LIMITS_MB = {JOURNAL_NAME: 200, SETTINGS_NAME: 1, _CHECKSUMS_NAME: 1}


class Backup(NamedTuple):
    """The games and settings, in memory. A data folder's are its `originals`, just as they were."""

    contents: Contents
    settings: bytes = b""
    originals: tuple[NamedFile, ...] = ()

    @property
    def games(self) -> int:
        return len(self.contents.games)

    @property
    def players(self) -> int:
        return len(self.contents.facts[PLAYER])

    @property
    def summary(self) -> str:
        return in_a_row([*holdings(self.contents), "the settings"])

    def files(self) -> list[NamedFile]:
        if self.originals:
            return list(self.originals)
        return [(JOURNAL_NAME, journal_bytes(self.contents)), (SETTINGS_NAME, self.settings)]


def settings_in_use(settings: Settings) -> bytes:
    """The settings file as the organiser wrote it, or its own backup if that stands in for it."""
    file, spare = settings_files(settings.path.parent)
    source = spare if settings.is_on_backup else file
    if not source.exists():
        return default_text().encode()
    try:
        return _read(source)
    except OSError as error:
        raise StorageError(f"{source} cannot be read: {error.strerror}.") from None


def save_backup(backup: Backup, parent: Path) -> Path:
    files = backup.files()
    for name, content in files:
        check_size(Path(name), len(content))
    return save_numbered(parent, STEM, [*files, (_CHECKSUMS_NAME, _checksums(files))])


def backups_in(parent: Path) -> list[Path]:
    """Newest first."""
    return [path for path in reversed(numbered(parent, STEM)) if path.is_dir()]


def is_backup(folder: Path) -> bool:
    is_named_so = re.fullmatch(rf"{STEM}-[0-9]+(\.part)?", folder.resolve().name, re.IGNORECASE)
    has_its_files = (folder / JOURNAL_NAME).exists() and (folder / _CHECKSUMS_NAME).exists()
    return bool(is_named_so) or has_its_files


def read_backup(folder: Path) -> Backup:
    """Refuses one that is not whole."""
    _compare_with_checksums(folder)
    return Backup(read_whole_journal(folder), _read(folder / SETTINGS_NAME))


def read_whole_journal(folder: Path) -> Contents:
    contents = read_if_whole(folder / JOURNAL_NAME)
    if contents is None:
        raise damaged(folder, f"some of {JOURNAL_NAME} cannot be read")
    # Format 1 counted no commits and had no checksums, so only replaying shows a changed line.
    unchecked = () if contents.commits else contents.games.values()
    if spoilt := [kept.number for kept in unchecked if not can_replay(kept)]:
        others = f", nor can {counted(len(spoilt) - 1, 'other game')}" if spoilt[1:] else ""
        raise damaged(folder, f"game {spoilt[0]} cannot be replayed{others}")
    return contents


def _compare_with_checksums(folder: Path) -> None:
    for name in _LIMITS_MB:
        if not (folder / name).is_file():
            raise damaged(folder, f"{name} is missing")
    noted = _read(folder / _CHECKSUMS_NAME).splitlines()
    for name in JOURNAL_NAME, SETTINGS_NAME:
        if _checksums([(name, _read(folder / name))]).strip() not in noted:
            raise damaged(folder, f"{name} does not match its checksum")


def _checksums(files: list[NamedFile]) -> bytes:
    """In the form that `sha256sum --check` reads."""
    lines = (f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in files)
    return "".join(lines).encode()


def _read(path: Path) -> bytes:
    check_size(path, path.stat().st_size)
    return path.read_bytes()


def check_size(path: Path, size: int) -> None:
    limit = _LIMITS_MB.get(path.name, _LIMITS_MB[JOURNAL_NAME])
    if size > limit * 10**6:
        raise StorageError(f"{path} is larger than a backup's limit of {limit} MB.")


def damaged(folder: Path, cause: str) -> StorageError:
    return StorageError(f"{folder.resolve().name} is damaged, so nothing was restored: {cause}.")
