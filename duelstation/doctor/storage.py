"""Checks the data folder, and leaves what is stored there as it was."""

import errno
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from duelstation.doctor.finding import Finding, failed, good, unchecked
from duelstation.errors import StorageError, counted
from duelstation.journal import inspect_offline
from duelstation.settings import Settings
from duelstation.system import sensors
from duelstation.system.folder import JOURNAL_NAME, settings_files

_MOST_PROBLEMS = 3
_SPACE_FIX = "Delete other files, or use a larger card."
_WRITE_FIXES = {
    errno.ENOSPC: _SPACE_FIX,
    errno.EDQUOT: _SPACE_FIX,
    errno.EACCES: "Run as the user who owns the folder, or choose another with --data.",
    errno.ENOTDIR: "Choose a folder with --data.",
}
_CARD_FIX = "The card may be failing: restart, and replace it if this comes back."


def read_settings(data: Path) -> Settings:
    """What a station would use, which is the backup if the file cannot be read."""
    path, backup = settings_files(data)
    with closing(Settings(path, backup=backup, read_only=True)) as settings:
        return settings


def check_settings(settings: Settings) -> Finding:
    if problems := settings.problems:
        listed = problems[0]
        for problem in problems[1:_MOST_PROBLEMS]:  # the file is named once
            listed += " " + problem.removeprefix(str(settings.path)).lstrip(":, ")
        if more := problems[_MOST_PROBLEMS:]:
            listed += f" And {len(more)} more."
        if settings.is_on_backup:
            return failed(f"{listed} Correct the file, or choose Mend the settings under Station.")
        return failed(f"{listed} Correct the file, or delete it to start from the defaults.")
    if not os.path.exists(settings.path):
        return good("There is no settings file yet, so the defaults apply.")
    return good(f"{settings.path} has no mistakes. {settings.edits_in_words}".strip())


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
    folder = sensors.nearest_folder(data)
    content = os.urandom(4096)
    start = time.monotonic()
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
    try:
        games, loss = inspect_offline(path.parent)
    except StorageError as error:
        return failed(str(error))
    except (sqlite3.Error, OSError) as error:
        return failed(f"{path} cannot be read ({error}): check who owns it, and the card.")
    if loss:
        return failed(f"{loss} If this comes back, the card is failing: replace it.")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        return failed(f"{path} is read-only: run as the user who owns it.")
    if games is None:
        return good("No games are stored yet.")
    return good(f"The journal is sound, with {counted(games, 'game')}.")
