"""Choosing a file on the stick, and reading it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from duelstation.errors import StorageError
from duelstation.session.core import Core, printable
from duelstation.session.modes import Pick, Row
from duelstation.stick.drive import open_stick
from duelstation.stick.finding import files_in

T = TypeVar("T")


def choose_file(
    core: Core,
    what: str,
    suffixes: tuple[str, ...],
    limit_mb: int,
    read: Callable[[bytes, str, Path], T],
    then: Callable[[T], object],
) -> None:
    """`read` gets the bytes, name and folder on the stick's thread; `then` runs on the main one."""

    def find() -> list[Path]:
        with open_stick() as top:
            paths = files_in(top, suffixes)
        if not paths:
            raise StorageError(f"This stick has no {what}.")
        return paths

    def fetch(path: Path) -> T:
        with open_stick() as top, (top / path).open("rb") as file:
            data = file.read(limit_mb * 10**6 + 1)  # far enough past the limit to be refused
            return read(data, printable(path.name), (top / path).parent)

    def row(path: Path) -> Row:
        start = partial(core.jobs.start, "Reading the file", partial(fetch, path), then)
        return Row(printable(str(path)), start)

    def offer(paths: list[Path]) -> None:
        core.modes.open(Pick("Import which file?", [*map(row, paths)]))

    core.jobs.start("Looking for files", find, offer)
