"""Finds the files on a stick that could be a sign-up sheet or an adventure."""

import os
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from duelstation.system.files import is_allowed

ADVENTURES = ".toml", ".toml.txt"  # as Notepad may name it
SIGN_UPS = ".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".zip"
# What computers leave on a stick.
_CLUTTER = ".", "~$", "$recycle.bin", "__macosx", "system volume information"
_OWN_FOLDERS = tuple(f"duelstation-{kind}-" for kind in ("backup", "exports", "report", "videos"))
MOST_LOOKED_AT = 5000


def files_in(top: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Their paths from the top: those in fewest folders first, and then the newest."""
    found = []
    for entry in islice(_entries(top), MOST_LOOKED_AT):
        if entry.is_file(follow_symlinks=False) and entry.name.lower().endswith(suffixes):
            path = Path(entry).relative_to(top)
            found.append((len(path.parts), -entry.stat().st_mtime, path))
    return [path for *_, path in sorted(found)]


def _entries(top: Path) -> Iterator[os.DirEntry[str]]:
    """Level by level, so that a folder of holiday pictures cannot hide the top's own files."""
    folders = deque([os.fspath(top)])
    while folders:
        with os.scandir(folders.popleft()) as entries:
            for entry in entries:
                if _is_clutter(entry):
                    continue
                if entry.is_dir(follow_symlinks=False) and is_allowed(entry, os.R_OK | os.X_OK):
                    folders.append(entry.path)
                yield entry


def _is_clutter(entry: os.DirEntry[str]) -> bool:
    name = entry.name.lower()
    return name.startswith(_CLUTTER) or (entry.is_dir() and name.startswith(_OWN_FOLDERS))
