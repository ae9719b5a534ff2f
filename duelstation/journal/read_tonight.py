"""Reads tonight's part of a journal alone, so that earlier evenings cost a command no time."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from duelstation.journal import backup_files, sqlite_file
from duelstation.journal.checksums import RECORD, SCHEMA, checksum
from duelstation.journal.contents import EVENING, GAME, LOSS, PLAYER, Contents, KeptGame
from duelstation.journal.losses import promised_commits
from duelstation.journal.sqlite_file import DamagedError


def read_tonight(path: Path) -> Contents | None:
    """The roster, the evenings and tonight's games; None if only a whole reading can be trusted."""
    promised, _ = promised_commits(path)
    with suppress(*backup_files.UNUSABLE, TypeError), sqlite_file.read_only(path) as database:
        database.execute("BEGIN")
        version = sqlite_file.format_of(database, path)
        has_checksums = version > 1 and version == sqlite_file.stated_format(database)
        if has_checksums and sqlite_file.commit_count(database) >= promised:
            return _read(database)
    return None


def _read(database: sqlite3.Connection) -> Contents:
    if _stored_checksum(database, *SCHEMA) != sqlite_file.schema_checksum(database):
        raise DamagedError
    contents = Contents()
    for kind in PLAYER, EVENING, LOSS:
        for (key,) in database.execute("SELECT key FROM checksums WHERE kind = ?", (kind,)):
            contents.facts[kind][key] = _fact(database, kind, key)
        _checked_count(database, kind, "SELECT count(*) FROM facts WHERE kind = ?1")
    count = _checked_count(database, RECORD, "SELECT count(*) FROM games")
    games: list[KeptGame] = []
    tonight = contents.tonight
    rows = database.execute(f"{sqlite_file.GAMES} ORDER BY seq DESC")
    for game_id, game, number, closed, text, _ in rows:
        kept = KeptGame(game_id, game, number, bool(closed), text)
        is_in_place = number == count - len(games)
        if not is_in_place or kept.checksum != _stored_checksum(database, RECORD, game_id):
            raise DamagedError
        if (fact := _fact(database, GAME, game_id)) is not None:
            if fact.get("evening", 1) < tonight:
                break
            contents.facts[GAME][game_id] = fact
        games.append(kept)
    contents.games = {kept.id: kept for kept in reversed(games)}
    return contents


def _fact(database: sqlite3.Connection, kind: str, key: str) -> Any:
    query = "SELECT body FROM facts WHERE kind = ? AND key = ?"
    row = database.execute(query, (kind, key)).fetchone()
    if (row and checksum(kind, key, row[0])) != _stored_checksum(database, kind, key):
        raise DamagedError
    return row and json.loads(row[0])


def _stored_checksum(database: sqlite3.Connection, kind: str, key: str) -> int | None:
    query = "SELECT checksum FROM checksums WHERE kind = ? AND key = ?"
    row = database.execute(query, (kind, key)).fetchone()
    return row and row[0]


def _checked_count(database: sqlite3.Connection, kind: str, counting: str) -> int:
    """How many rows there are, which must be as many as have checksums."""
    query = f"SELECT ({counting}), (SELECT count(*) FROM checksums WHERE kind = ?1)"
    rows, checksums = database.execute(query, (kind,)).fetchone()
    if rows != checksums:
        raise DamagedError
    return rows
