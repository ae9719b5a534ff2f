"""A file that a command writes. None is ever replaced, since it could be the organiser's roster."""

import os
from pathlib import Path

from duelstation.errors import DuelstationError


def check_is_new(path: Path) -> None:
    """For a command that would otherwise find out only after slow work."""
    if os.path.lexists(path):
        raise _already_exists(path)
    if not path.parent.is_dir():
        raise DuelstationError(f"{path} cannot be written: there is no folder {path.parent}.")


def write_new(path: Path, data: bytes) -> None:
    try:
        with path.open("xb") as file:
            try:
                file.write(data)
                file.flush()
            except OSError:
                path.unlink()
                raise
    except FileExistsError:
        raise _already_exists(path) from None
    except OSError as error:
        raise DuelstationError(f"{path} cannot be written: {error.strerror}.") from None


def _already_exists(path: Path) -> DuelstationError:
    return DuelstationError(f"{path} already exists; choose another name.")
