"""The data folder: where it is, and that only one station uses it."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from duelstation.errors import StorageError

JOURNAL_NAME = "journal.sqlite3"
SETTINGS_NAME = "settings.toml"
BACKUPS_NAME = "backups"
LOG_NAME = "station.log"
RESTORING_NAME = "restoring"
VIDEOS_NAME = "videos"
_COMMAND_SECONDS = 30  # that a starting station waits for a command to finish
_PAUSE_SECONDS = 0.05
# Windows's numbers, for LockFileEx.
_FAIL_AT_ONCE = 1
_EXCLUSIVE = 2
_LOCK_VIOLATION = 33


def default_data_folder() -> Path:
    if chosen := os.environ.get("DUELSTATION_DATA"):
        return Path(chosen)
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "duelstation"


def data_folder(chosen: Path | None) -> Path:
    data = chosen or default_data_folder()
    if os.path.isfile(data):
        raise StorageError(f"{data} is a file, not a folder for the station's data.")
    return data


def settings_files(data: Path) -> tuple[Path, Path]:
    """The settings, and their backup."""
    return data / SETTINGS_NAME, data / BACKUPS_NAME / SETTINGS_NAME


@contextmanager
def claim(data: Path) -> Iterator[None]:
    """Locks the folder, since two stations on it would write over each other's games."""
    with suppress(OSError):  # the journal meets the same fault, and shows it on screen
        data.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + _COMMAND_SECONDS
    with ExitStack() as held:
        while not _lock(data, held, is_shared=False):
            if is_claimed(data) or time.monotonic() > deadline:
                raise StorageError(f"Another Duelstation is already using {data}.")
            time.sleep(_PAUSE_SECONDS)
        yield


@contextmanager
def without_station(data: Path) -> Iterator[bool]:
    """Whether no station has claimed the folder. If so, none can until the block ends."""
    with ExitStack() as held:
        yield _lock(data, held, is_shared=True)


def is_claimed(data: Path) -> bool:
    with without_station(data) as is_free:
        return not is_free


def _lock(data: Path, held: ExitStack, is_shared: bool) -> bool:
    """Tries for the lock, and says False only if someone else holds it."""
    try:
        if sys.platform == "win32":  # which locks only files, and Python shares no lock there
            import ctypes
            import msvcrt

            file = held.enter_context((data / "lock").open("ab"))
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
            flags = _FAIL_AT_ONCE if is_shared else _FAIL_AT_ONCE | _EXCLUSIVE
            from_start = ctypes.create_string_buffer(32)  # an OVERLAPPED, all zeros
            kernel = ctypes.WinDLL("kernel32", use_last_error=True)
            if not kernel.LockFileEx(handle, flags, 0, 1, 0, from_start):
                return ctypes.get_last_error() != _LOCK_VIOLATION
        else:
            import fcntl

            folder = os.open(data, os.O_RDONLY)
            held.callback(os.close, folder)
            fcntl.flock(folder, (fcntl.LOCK_SH if is_shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True
