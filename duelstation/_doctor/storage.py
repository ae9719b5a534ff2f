"""Checks the data folder, and leaves what is stored there as it was."""

import errno
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from duelstation import _database
from duelstation._doctor import sensors
from duelstation._doctor.finding import Finding, failed, good, unchecked
from duelstation._folder import JOURNAL_NAME, settings_files
from duelstation.settings import Settings

_MOST_PROBLEMS = 3
_SPACE_FIX = "Delete other files, or use a larger card."
_WRITE_FIXES = {
    errno.ENOSPC: _SPACE_FIX,
    errno.EDQUOT: _SPACE_FIX,
    errno.EACCES: "Run as the user who owns the folder, or choose another with --data.",
    errno.ENOTDIR: "Choose a folder with --data.",
}
_CARD_FIX = "The card may be failing: restart, and replace it if this comes back."


class _ReadOnlySettings(Settings):
    def _write(self, text: str) -> None:
        pass

    def _back_up(self, text: str) -> None:
        pass


def read_settings(data: Path) -> Settings:
    """What a station would use, which is the backup if the file cannot be read."""
    path, backup = settings_files(data)
    with closing(_ReadOnlySettings(path, backup=backup)) as settings:
        return settings


def check_settings(settings: Settings) -> Finding:
    if problems := settings.problems:
        more = len(problems) - _MOST_PROBLEMS
        # The file is named once.
        rest = (
            p.removeprefix(str(settings.path)).lstrip(":, ") for p in problems[1:_MOST_PROBLEMS]
        )
        listed = " ".join([problems[0], *rest]) + f" And {more} more." * (more > 0)
        return failed(f"{listed} Correct the file, or delete it to start from the defaults.")
    if not os.path.exists(settings.path):
        return good("There is no settings file yet, so the defaults apply.")
    return good(f"{settings.path} has no mistakes.")


def check_space(data: Path) -> Finding:
    free = sensors.free_megabytes(data)
    if free is None:
        return unchecked(f"The free space at {data} cannot be measured.")
    if free < sensors.LOW_SPACE_MB:
        return failed(f"Only {free} MB is free. {_SPACE_FIX}")
    return good(f"{free:,} MB is free.")


def check_storage(data: Path) -> Finding:
    findings = _check_writing(data), _check_journal(data / JOURNAL_NAME)
    detail = " ".join(finding.detail for finding in findings)
    return good(detail) if all(finding.ok for finding in findings) else failed(detail)


def _check_writing(data: Path) -> Finding:
    folder, content, start = sensors.nearest_folder(data), os.urandom(4096), time.monotonic()
    try:
        with tempfile.NamedTemporaryFile(dir=folder, prefix=".self-test-") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            file.seek(0)
            if file.read() != content:
                raise OSError(errno.EIO, "what was written came back changed")
    except OSError as error:
        fix = _WRITE_FIXES.get(error.errno or 0, _CARD_FIX)
        return failed(f"Nothing can be saved in {data}: {error.strerror}. {fix}")
    return good(f"A durable write in {folder} took {1000 * (time.monotonic() - start):.0f} ms.")


def _check_journal(path: Path) -> Finding:
    if not os.path.exists(path):
        return good("No games are stored yet.")
    # Even read-only, SQLite leaves a log beside a file that had none, unless it is "immutable".
    access = "mode=ro" if os.path.exists(f"{path}-wal") else "immutable=1"
    try:
        with closing(
            sqlite3.connect(f"{path.absolute().as_uri()}?{access}", timeout=1, uri=True)
        ) as file:
            finding = _examine(file)
    except (sqlite3.Error, UnicodeError) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code not in _database._DAMAGE_CODES:
            return failed(f"{path} cannot be read ({error}): check who owns it, and the card.")
        finding = None
    if finding is None:
        return failed(
            "The stored games are damaged, perhaps by a failing card. At its next start the "
            "station sets them aside and offers the newest backup."
        )
    if not os.access(path, os.W_OK):
        return failed(f"{path} is read-only: run as the user who owns it.")
    return finding


def _examine(database: sqlite3.Connection) -> Finding | None:
    """None if the journal is damaged."""

    def answer(query: str) -> int | str:
        value: int | str = database.execute(query).fetchone()[0]
        return value

    if (version := int(answer("PRAGMA user_version"))) > _database.FORMAT_VERSION:
        return failed(
            f"The stored games are from a newer Duelstation (format {version}; this one knows "
            f"{_database.FORMAT_VERSION}). Upgrade, or choose another folder with --data."
        )
    if answer("SELECT count(*) FROM sqlite_master") == 0:
        return good("No games are stored yet.")
    is_ours = answer("PRAGMA application_id") == _database._APPLICATION_ID
    if not is_ours or answer("PRAGMA quick_check") != "ok":
        return None
    database.execute("SELECT position, line FROM actions LIMIT 0")
    games = answer("SELECT count(*) FROM games")
    return good(f"The journal is sound, with {games:,} game{'s' * (games != 1)}.")
