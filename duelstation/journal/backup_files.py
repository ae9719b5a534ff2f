"""The backups' files: finding them, and getting the best that a folder of them holds."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.journal import sqlite_file
from duelstation.journal.checksums import RECORD
from duelstation.journal.contents import Contents, KeptGame
from duelstation.journal.reading import Salvage, read_file

COPY, SHELTER = "journal", "before-damage"  # how the files' and the folders' names begin
UNUSABLE = (sqlite3.Error, OSError, UnicodeError, sqlite_file.DamagedError, StorageError)
CanReplay = Callable[[KeptGame], bool]


def numbered(folder: Path, stem: str) -> list[Path]:
    """The files named like `stem-3`, oldest first."""
    try:
        paths = [path for path in folder.iterdir() if _number(path, stem)]
    except OSError:
        return []
    return sorted(paths, key=lambda path: _number(path, stem))


def next_numbered(folder: Path, stem: str, suffix: str = "") -> Path:
    last = max((_number(path, stem) for path in numbered(folder, stem)), default=0)
    return folder / f"{stem}-{last + 1}{suffix}"


def _number(path: Path, stem: str) -> int:
    found = re.fullmatch(rf"{stem}-([0-9]+)(\.sqlite3)?", path.name)
    return int(found[1]) if found else 0


def commits_in(copy: Path) -> int | None:
    """How far the journal had got when it was copied: 0 in format 1, and None if unreadable."""
    with suppress(*UNUSABLE), sqlite_file.read_only(copy, leave_no_trace=True) as database:
        return (
            sqlite_file.commit_count(database) if sqlite_file.format_of(database, copy) > 1 else 0
        )
    return None


def first_game_in(copy: Path) -> str | None:
    with suppress(*UNUSABLE), sqlite_file.read_only(copy, leave_no_trace=True) as database:
        for (game_id,) in database.execute("SELECT id FROM games ORDER BY seq LIMIT 1"):
            return str(game_id)
    return None


def is_sound(copy: Path) -> bool:
    with suppress(*UNUSABLE):
        reading = read_file(copy, leave_no_trace=True)
        return reading.version > 0 and not reading.is_spoilt
    return False


def best_of(copies: Sequence[Path], can_replay: CanReplay = bool) -> Contents | None:
    """The newest copy that can be read, with whatever is damaged in it taken from older ones."""
    readings = _newest_first(copies)
    best = next(readings, None)
    if best is None:
        return None
    # Without checksums, only an older copy can show that damage was copied into this one.
    while best.lost or best.version == 1:
        if (older := next(readings, None)) is None:
            break
        _mend(best, older, can_replay)
    return best.contents


def _newest_first(copies: Sequence[Path]) -> Iterator[Salvage]:
    for copy in reversed(copies):
        try:
            reading = read_file(copy, leave_no_trace=True)
        except UNUSABLE:
            continue
        # In a spoilt file without checksums, there is no telling what is left whole.
        if reading.version > 1 or (reading.version == 1 and not reading.is_spoilt):
            yield reading


def _mend(best: Salvage, older: Salvage, can_replay: CanReplay) -> None:
    games, facts = best.contents.games, best.contents.facts
    for kind, key in best.lost - older.lost:
        if kind == RECORD and key in older.contents.games:
            games[key] = older.contents.games[key]
        elif key in older.contents.facts[kind]:
            facts[kind][key] = older.contents.facts[kind][key]
    best.lost &= older.lost
    for old in older.contents.games.values() if best.version == 1 else ():
        new = games.get(old.id)
        if new and not begins_with(new, old):
            # Lines are only ever added, and damage is copied forwards, so the older lines stand.
            lines = *old.lines, *new.lines[len(old.lines) :]
            mended = new._replace(game=old.game, text="\n".join(lines))
            games[old.id] = mended if can_replay(mended) else new
    best.contents.games = dict(sorted(games.items(), key=lambda item: item[1].number))


def begins_with(later: KeptGame, earlier: KeptGame) -> bool:
    """Whether one is the other played on, or the same."""
    is_start = not earlier.text or f"{later.text}\n".startswith(f"{earlier.text}\n")
    return is_start and later.game == earlier.game
