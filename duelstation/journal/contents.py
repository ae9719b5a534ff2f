"""All that a journal holds, in memory: its games, and the facts around them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from duelstation.journal.checksums import RECORD, SET_CHECKSUM, Key, Statement, checksum

# The kinds of fact, which docs/reference.md describes.
PLAYER = "player"
FORMER_NAME = "former name"
SHEET_ROW = "sheet row"
EVENING = "evening"
GAME = "game"
CHANGE = "change"
PACK = "pack"
FACE = "face"
ADVENTURE = "adventure"
STORED_KINDS = PLAYER, FORMER_NAME, SHEET_ROW, EVENING, GAME, CHANGE, PACK, FACE, ADVENTURE
LOSS = "loss"  # the journal's own, which losses.py describes
_DAMAGED = "damaged"  # the first line of a game that failed its checksum, which no rules accept
# A commit can succeed and still report failure, so writing twice must do no harm.
_ADD_GAME = "INSERT OR IGNORE INTO games (id, game, closed) VALUES (?, ?, ?)"
_ADD_ACTION = "INSERT OR REPLACE INTO actions VALUES (?, ?, ?)"
_SET_CLOSED = "UPDATE games SET closed = ? WHERE id = ?"
_SET_FACT = "INSERT OR REPLACE INTO facts VALUES (?, ?, ?)"
_DROP_FACT = "DELETE FROM facts WHERE kind = ? AND key = ?"
_DROP_CHECKSUM = "DELETE FROM checksums WHERE kind = ? AND key = ?"


class KeptGame(NamedTuple):
    """A game in memory. Its lines are one string, so that ten thousand take a few megabytes."""

    id: str
    game: str
    number: int
    closed: bool = False
    text: str = ""

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(self.text.split("\n")) if self.text else ()

    @property
    def checksum(self) -> int:
        return checksum(self.id, self.game, self.closed, self.text)

    @property
    def is_damaged(self) -> bool:
        return self.text.startswith(f"{_DAMAGED}\n")

    def begins_with(self, earlier: "KeptGame") -> bool:
        """Whether it is that game played on, or the same."""
        is_start = not earlier.text or f"{self.text}\n".startswith(f"{earlier.text}\n")
        return is_start and self.game == earlier.game

    def as_damaged(self) -> "KeptGame":
        """The game with what is left of its lines, marked so that they never count."""
        lines = ("".join(filter(str.isprintable, line)) for line in self.text.split("\n"))
        game = self.game if self.game.isprintable() else "unknown"
        return self._replace(game=game, closed=True, text="\n".join([_DAMAGED, *lines]))


CanReplay = Callable[[KeptGame], bool]


class Contents:
    """Games, and facts: JSON values under a kind and a key.

    Each change returns the SQL that does the same in the file, and raises `revision`.
    `commits` counts the saves, and only ever rises, so it tells which of two copies is ahead.
    """

    def __init__(self) -> None:
        self.games: dict[str, KeptGame] = {}  # in the order that they began
        self.facts: dict[str, dict[str, Any]] = defaultdict(dict)
        self.revision = self.commits = 0

    @property
    def tonight(self) -> int:
        return max((int(key) for key in self.facts[EVENING] if key.isdecimal()), default=1)

    @property
    def is_empty(self) -> bool:
        return not (self.games or any(self.facts[kind] for kind in (PLAYER, FACE, ADVENTURE)))

    def add_game(
        self, game_id: str, game: str, lines: Sequence[str], closed: bool = False
    ) -> list[Statement]:
        last = next(reversed(self.games.values()), None)
        kept = KeptGame(game_id, game, last.number + 1 if last else 1, closed, "\n".join(lines))
        actions = [(_ADD_ACTION, (game_id, *line)) for line in enumerate(lines)]
        return [(_ADD_GAME, (game_id, game, closed)), *actions, self._keep(kept)]

    def set_line(self, game_id: str, position: int, line: str) -> list[Statement]:
        if not (kept := self.games.get(game_id)):
            return []
        if kept.text and position > kept.text.count("\n"):  # a long game is not taken apart
            lines = [kept.text, line]
        else:
            lines = list(kept.lines)
            lines[position : position + 1] = [line]
        changed = kept._replace(text="\n".join(lines))
        return [(_ADD_ACTION, (game_id, position, line)), self._keep(changed)]

    def set_closed(self, game_id: str, closed: bool) -> list[Statement]:
        if not (kept := self.games.get(game_id)):
            return []
        return [(_SET_CLOSED, (closed, game_id)), self._keep(kept._replace(closed=closed))]

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> list[Statement]:
        """Sets facts, or with None drops them."""
        statements: list[Statement] = []
        for key, value in values.items():
            if value is None:
                self.facts[kind].pop(key, None)
                statements += [(_DROP_FACT, (kind, key)), (_DROP_CHECKSUM, (kind, key))]
            else:
                self.facts[kind][key] = value
                statements += _storing(kind, key, value)
        self.revision += 1
        return statements

    def checksum_of(self, key: Key) -> int | None:
        """The checksum of a game or a fact as it is now, if it is there."""
        kind, name = key
        if kind == RECORD:
            return self.games[name].checksum if name in self.games else None
        fact = self.facts[kind].get(name)
        return None if fact is None else checksum(kind, name, json.dumps(fact))

    def copy(self) -> "Contents":
        copy = Contents()
        copy.games = dict(self.games)
        copy.commits = self.commits
        copy.facts.update({kind: dict(facts) for kind, facts in list(self.facts.items())})
        return copy

    def part(self, game_ids: Sequence[str], evenings: Sequence[int]) -> "Contents":
        """A copy with only these games and evenings, so that a season adds no cost."""
        part = Contents()
        part.games = {game_id: self.games[game_id] for game_id in game_ids}
        for kind in PLAYER, ADVENTURE:
            part.facts[kind] = dict(self.facts[kind])
        for kind, keys in (GAME, game_ids), (EVENING, map(str, evenings)):
            facts = self.facts[kind]
            part.facts[kind] = {key: facts[key] for key in keys if key in facts}
        return part

    def write(self, database: sqlite3.Connection) -> None:
        """Writes everything afresh."""
        database.execute("DELETE FROM games")
        database.execute("DELETE FROM actions")
        database.execute("DELETE FROM facts")
        database.execute("DELETE FROM checksums WHERE kind != 'schema'")
        for kept in self.games.values():
            row = kept.number, kept.id, kept.game, kept.closed
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row)
            database.executemany(_ADD_ACTION, ((kept.id, *line) for line in enumerate(kept.lines)))
            database.execute(SET_CHECKSUM, (RECORD, kept.id, kept.checksum))
        for kind, facts in self.facts.items():
            for key, value in facts.items():
                for statement in _storing(kind, key, value):
                    database.execute(*statement)

    def _keep(self, kept: KeptGame) -> Statement:
        self.games[kept.id] = kept
        self.revision += 1
        return SET_CHECKSUM, (RECORD, kept.id, kept.checksum)


def _storing(kind: str, key: str, value: Any) -> list[Statement]:
    row = kind, key, json.dumps(value)
    return [(_SET_FACT, row), (SET_CHECKSUM, (kind, key, checksum(*row)))]
