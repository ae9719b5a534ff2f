"""The backups' files: finding them, and getting the best that a folder of them holds."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.journal import sqlite_file
from duelstation.journal.checksums import RECORD
from duelstation.journal.contents import CanReplay, Contents
from duelstation.journal.reading import Salvage, read_file
from duelstation.system.files import numbered

COPY = "journal"  # how the files' names begin
UNUSABLE = (sqlite3.Error, OSError, UnicodeError, sqlite_file.DamagedError, StorageError)


def stored_in(folder: Path, stem: str = COPY) -> list[Path]:
    """Its copies, or what else is numbered, oldest first; none if it cannot be read."""
    try:
        return numbered(folder, stem)
    except OSError:
        return []


def commits_in(copy: Path) -> int | None:
    """How far the journal had got when it was copied: 0 in format 1, and None if unreadable."""
    with suppress(*UNUSABLE), sqlite_file.read_only(copy, leave_no_trace=True) as database:
        has_count = sqlite_file.format_of(database, copy) > 1
        return sqlite_file.commit_count(database) if has_count else 0
    return None


def first_game_in(copy: Path) -> str | None:
    with suppress(*UNUSABLE), sqlite_file.read_only(copy, leave_no_trace=True) as database:
        for (game_id,) in database.execute("SELECT id FROM games ORDER BY seq LIMIT 1"):
            return str(game_id)
    return None


def best_of(copies: Sequence[Path], can_replay: CanReplay = bool) -> Contents | None:
    """The newest copy that can be read, with whatever is damaged in it taken from older ones."""
    best = None
    for copy in reversed(copies):
        try:
            reading = read_file(copy, leave_no_trace=True)
        except UNUSABLE:
            continue
        # In a spoilt file without checksums, there is no telling what is left whole.
        if not reading.version or (reading.version == 1 and reading.is_spoilt):
            continue
        if best is None:
            best = reading
        else:
            _mend(best, reading, can_replay)
        # Without checksums, only an older copy can show that damage was copied into this one.
        if best.version > 1 and not best.lost:
            break
    return best.contents if best else None


def _mend(best: Salvage, older: Salvage, can_replay: CanReplay) -> None:
    games = best.contents.games
    for kind, key in best.lost - older.lost:
        if kind == RECORD and key in older.contents.games:
            games[key] = older.contents.games[key]
        elif key in older.contents.facts[kind]:
            best.contents.facts[kind][key] = older.contents.facts[kind][key]
    best.lost &= older.lost
    if best.version == 1:
        for old in older.contents.games.values():
            new = games.get(old.id)
            if new and not new.begins_with(old):
                # Lines are only ever added, and damage is copied forwards, so older lines stand.
                lines = *old.lines, *new.lines[len(old.lines) :]
                mended = new._replace(game=old.game, text="\n".join(lines))
                games[old.id] = mended if can_replay(mended) else new
    best.contents.games = dict(sorted(games.items(), key=lambda item: item[1].number))
