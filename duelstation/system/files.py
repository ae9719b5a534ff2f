"""Replacing a file safely, keeping one that is damaged, and numbering new ones."""

import os
import re
from itertools import count
from pathlib import Path

from boltons.fileutils import atomic_save


def save_text(path: Path, text: str, permissions: int | None = None) -> None:
    """Writes a file in one step, so that a power cut leaves the old one or the new."""
    with atomic_save(str(path), overwrite_part=True, file_perms=permissions) as file:
        file.write(text.encode())


def numbered(folder: Path, stem: str) -> list[Path]:
    """What is named like `stem-3`, oldest first. A Pi does not know the date."""
    paths = [path for path in folder.iterdir() if _number(path, stem)]
    return sorted(paths, key=lambda path: _number(path, stem))


def next_numbered(folder: Path, stem: str, suffix: str = "") -> Path:
    last = max((_number(path, stem) for path in folder.iterdir()), default=0)
    return folder / f"{stem}-{last + 1}{suffix}"


def _number(path: Path, stem: str) -> int:
    pattern = rf"{re.escape(stem)}-([0-9]{{1,9}})(\.sqlite3)?"
    found = re.fullmatch(pattern, path.name, re.IGNORECASE)
    return int(found[1]) if found else 0


def set_aside(path: Path, companions: tuple[str, ...] = ()) -> Path:
    """Renames a damaged file, with the files named by adding each companion to its name."""
    names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in count(1))
    target = next(name for name in names if not name.exists())
    for ending in (*companions, ""):
        source = path.with_name(path.name + ending)
        if source.exists():
            source.rename(target.with_name(target.name + ending))
    return target


def is_allowed(path: os.PathLike[str], mode: int) -> bool:
    """Plain `os.access` ignores the powers that `sudo duelstation` lends a command."""
    return os.access(path, mode, effective_ids=os.access in os.supports_effective_ids)
