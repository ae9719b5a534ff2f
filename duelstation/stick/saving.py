"""Writes new files so that a stick which fills up or is pulled out loses nothing.

Nothing is ever replaced. What is written has a name ending in .part until it has been read back.
"""

import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.system.files import next_numbered

NamedFile = tuple[str, bytes]
_FULL = "is full. Make room on it, or use another"
_GONE = "stopped answering, or was pulled out. Plug it in and try again"
_TROUBLES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: "is read-only. Slide its lock off, or repair it on a computer",
    errno.EACCES: "belongs to another user. A stick formatted as FAT32 or exFAT is open to all",
    errno.EIO: _GONE,
    errno.ENODEV: _GONE,
    errno.ENXIO: _GONE,
    errno.ENOENT: _GONE,
}


@contextmanager
def plain_errors(place: object) -> Iterator[None]:
    """Turns a disk's fault into a sentence about the `place`, such as "The stick"."""
    try:
        yield
    except OSError as error:
        trouble = _TROUBLES.get(error.errno or 0, f"cannot be used: {error.strerror}")
        raise StorageError(f"{place} {trouble}.") from None


def save_numbered(parent: Path, stem: str, files: Iterable[NamedFile]) -> Path:
    """Writes the files into a new folder, numbered after those that are there."""
    folder = next_numbered(parent, stem)
    save_folder(folder, files)
    return folder


def save_folder(folder: Path, files: Iterable[NamedFile]) -> None:
    """Makes a folder that has all of the files, or does not exist."""
    draft = folder.with_name(f"{folder.name}.part")
    shutil.rmtree(draft, ignore_errors=True)  # left by a try that was cut off
    draft.mkdir()
    try:
        for name, content in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            _write_and_check(draft / name, content)
        sync_folder(draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """Makes the folder's list of names outlast a power cut."""
    if sys.platform == "linux":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    elif sys.platform == "darwin":  # where not every kind of stick lets a folder be synced
        os.sync()


def _write_and_check(path: Path, content: bytes) -> None:
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "linux":  # or it would be read back from memory
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    if path.read_bytes() != content:
        raise OSError(errno.EILSEQ, "what was written came back changed")
