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
VIDEOS_NAME = "videos"
_CLAIM_TRIES, _CLAIM_PAUSE = 3, 0.05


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
    with ExitStack() as held:
        # More than one try, because `is_claimed` holds the lock for an instant.
        for _ in range(_CLAIM_TRIES):
            if _lock(data, held):
                break
            time.sleep(_CLAIM_PAUSE)
        else:
            raise StorageError(f"Another Duelstation is already using {data}.")
        yield


def is_claimed(data: Path) -> bool:
    with ExitStack() as held:
        return not _lock(data, held)


def _lock(data: Path, held: ExitStack) -> bool:
    """Tries for the lock, and says False only if someone else holds it."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        folder = os.open(data, os.O_RDONLY)
        held.callback(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True
