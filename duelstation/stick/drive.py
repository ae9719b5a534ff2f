"""Finds the USB stick, and has it mounted only while it is being used."""

import errno
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from duelstation.errors import StorageError
from duelstation.stick.saving import plain_errors

_PATIENCE = 60  # seconds; a slow stick takes many to unmount
_NO_STICK = "No USB stick was found. Plug one in, wait a moment, and try again."
_SYSTEM_FOLDERS = "/", "/boot/firmware"
_Device = dict[str, Any]  # as lsblk describes it
_MAC_STICKS = "msdos", "exfat", "lifs"  # some releases call either of the first two the third
_Stick = TypeVar("_Stick")


@contextmanager
def open_stick() -> Iterator[Path]:
    """The stick's top folder. Once the block has ended, the stick may be pulled out.

    A folder that $DUELSTATION_STICK names is used in place of a stick.
    """
    stand_in = os.environ.get("DUELSTATION_STICK")
    with plain_errors("The stick"):
        if stand_in:
            yield _only([Path(stand_in)] if os.path.isdir(stand_in) else [])
        elif sys.platform == "linux":
            yield from _mounted(_find_volume())
        else:
            yield _only(_mounted_by_the_system())


def _only(sticks: list[_Stick]) -> _Stick:
    if not sticks:
        raise StorageError(_NO_STICK)
    if len(sticks) > 1:
        raise StorageError(f"{len(sticks)} USB sticks are plugged in. Leave only one.")
    return sticks[0]


def _mounted_by_the_system() -> list[Path]:
    """Windows's removable drives, but for an empty card reader; or a Mac's FAT volumes."""
    import psutil  # slow to import

    return [
        Path(drive.mountpoint)
        for drive in psutil.disk_partitions(all=True)
        if (drive.fstype and "removable" in drive.opts)
        or (drive.fstype in _MAC_STICKS and drive.mountpoint.startswith("/Volumes/"))
    ]


def _mounted(volume: _Device) -> Iterator[Path]:
    folder = _folder_of(volume)
    was_mounted = folder is not None  # by a desktop, which will want it left so
    try:
        if not was_mounted:
            _ask_udisks("mount", volume)
            folder = _folder_of(_find_volume())
        if folder is None:
            raise StorageError(_NO_STICK)
        yield folder
    except (OSError, StorageError):
        # A stick that has gone may look read-only, forbidden or damaged.
        if not os.path.exists(volume["path"]):
            raise OSError(errno.ENODEV, "pulled out") from None
        raise
    finally:
        if not was_mounted:
            with suppress(StorageError):  # all that was written is synced already
                _ask_udisks("unmount", volume)


def _find_volume() -> _Device:
    columns = "NAME,PATH,TRAN,SIZE,FSTYPE,MOUNTPOINTS"
    disks = json.loads(_run("lsblk", "--json", "--bytes", "--output", columns))["blockdevices"]
    # An empty card reader has no size, and a Pi may have been started from a USB disk.
    sticks = [d for d in disks if d["tran"] == "usb" and d["size"] and not _holds_the_system(d)]
    volumes = [volume for volume in _volumes(_only(sticks)) if volume["fstype"]]
    if not volumes:
        raise StorageError("The stick is not formatted. Format it on a computer as FAT32 or exFAT.")
    # A Mac puts a small hidden volume before the real one.
    return max(volumes, key=lambda volume: volume["size"])


def _volumes(disk: _Device) -> list[_Device]:
    return [disk, *disk.get("children", [])]


def _holds_the_system(disk: _Device) -> bool:
    folders = [folder for volume in _volumes(disk) for folder in volume["mountpoints"]]
    return any(folder in _SYSTEM_FOLDERS for folder in folders)


def _folder_of(volume: _Device) -> Path | None:
    return next((Path(folder) for folder in volume["mountpoints"] if folder), None)


def _ask_udisks(verb: str, volume: _Device) -> None:
    try:
        _run("udisksctl", verb, "--no-user-interaction", "--block-device", volume["path"])
    except _Refused as error:
        if "NotAuthorized" in str(error):
            raise StorageError("The station may not use sticks; run the installer again.") from None
        cause = f"The stick ({volume['fstype']}) cannot be opened"
        raise StorageError(f"{cause}. Repair it on a computer, or use FAT32 or exFAT.") from None


class _Refused(StorageError):
    """A program that ran, and failed."""


def _run(*command: str) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="surrogateescape",
            timeout=_PATIENCE,
        )
    except FileNotFoundError:
        raise StorageError(f"A USB stick needs {command[0]}, which is not installed.") from None
    except subprocess.TimeoutExpired:
        raise StorageError("The stick does not answer. Plug it in again, or use another.") from None
    if done.returncode:
        raise _Refused(f"{command[0]} failed: {done.stderr.strip().rstrip('.')}.")
    return done.stdout
