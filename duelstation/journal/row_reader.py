"""A journal's rows: all of them, or as many as a damaged file still gives."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from duelstation.journal.checksums import Key
from duelstation.journal.contents import KeptGame
from duelstation.journal.sqlite_file import GAMES, is_damage

_GAME_TYPES = str, str, int, int, str, int
_GAME_WITHOUT_LINES = "SELECT id, game, seq, closed, '', 0 FROM games"


class Rows:
    """Reads the tables. `has_failed` turns true if anything was unreadable or of the wrong type."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.has_failed = False
        self.with_gaps: set[str] = set()  # the games whose lines are not numbered 0, 1, 2...

    def games(self) -> dict[str, KeptGame]:
        games = self._games(self._select(f"{GAMES} ORDER BY seq", _GAME_TYPES))
        if self.has_failed:  # so that one game's unreadable lines do not hide the later games
            bare = self._games(self._both_ways(_GAME_WITHOUT_LINES, "seq", _GAME_TYPES))
            for game_id in bare.keys() - games.keys():
                self.with_gaps.discard(game_id)
                games[game_id] = self.game(game_id) or bare[game_id]
        return games

    def game(self, game_id: str) -> KeptGame | None:
        return self._games(self._select(f"{GAMES} WHERE id = ?", _GAME_TYPES, game_id)).get(game_id)

    def facts(self) -> dict[Key, str]:
        return self._by_key("SELECT kind, key, body FROM facts", str)

    def fact(self, key: Key) -> str | None:
        query = "SELECT body FROM facts WHERE kind = ? AND key = ?"
        return next((body for (body,) in self._select(query, (str,), *key)), None)

    def checksums(self) -> dict[Key, int]:
        return self._by_key("SELECT kind, key, checksum FROM checksums", int)

    def ids_with_actions(self) -> set[str]:
        return {one for (one,) in self._select("SELECT DISTINCT game_id FROM actions", (str,))}

    def is_well_built(self) -> bool:
        """SQLite's own check of its pages, keys and indexes. It cannot see a changed value."""
        return list(self._select("PRAGMA integrity_check(1)", (str,))) == [("ok",)]

    def _games(self, rows: Iterator[Any]) -> dict[str, KeptGame]:
        games = {}
        for game_id, game, number, closed, text, last in rows:
            games[game_id] = KeptGame(game_id, game, number, bool(closed), text)
            if last > (text.count("\n") if text else -1):
                self.with_gaps.add(game_id)
        return games

    def _by_key(self, query: str, kind_of_value: type) -> dict[Key, Any]:
        rows = self._both_ways(query, "kind, key", (str, str, kind_of_value))
        return {(kind, key): value for kind, key, value in rows}

    def _both_ways(self, query: str, columns: str, types: tuple[type, ...]) -> Iterator[Any]:
        """A table from its start and, since a scan stops at a broken page, from its end too."""
        yield from self._select(f"{query} ORDER BY {columns}", types)
        if self.has_failed:
            backwards = ", ".join(f"{column} DESC" for column in columns.split(", "))
            yield from self._select(f"{query} ORDER BY {backwards}", types)

    def _select(self, query: str, types: tuple[type, ...], *values: object) -> Iterator[Any]:
        try:
            for row in self._database.execute(query, values):
                if tuple(map(type, row)) == types:
                    yield row
                else:
                    self.has_failed = True
        except (sqlite3.Error, UnicodeError, MemoryError) as error:
            # A spoilt length can claim gigabytes.
            if not (is_damage(error) or isinstance(error, sqlite3.DataError | MemoryError)):
                raise
            self.has_failed = True
