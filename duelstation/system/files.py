"""Replacing a file safely, and keeping one that is damaged."""

from itertools import count
from pathlib import Path

from boltons.fileutils import atomic_save


def save_text(path: Path, text: str, permissions: int | None = None) -> None:
    """Writes a file in one step, so that a power cut leaves the old one or the new."""
    with atomic_save(str(path), overwrite_part=True, file_perms=permissions) as file:
        file.write(text.encode())


def set_aside(path: Path, companions: tuple[str, ...] = ()) -> Path:
    """Renames a damaged file, with the files named by adding each companion to its name."""
    names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in count(1))
    target = next(name for name in names if not name.exists())
    for ending in (*companions, ""):
        source = path.with_name(path.name + ending)
        if source.exists():
            source.rename(target.with_name(target.name + ending))
    return target
