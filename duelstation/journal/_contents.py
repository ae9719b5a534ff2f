"""All that a journal holds, in memory: its games, and the facts around them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

PLAYER, EVENING, GAME = "player", "evening", "game"  # the kinds of fact
# A commit can succeed and still report failure, so writing twice must do no harm.
ADD_ACTION = "INSERT OR REPLACE INTO actions VALUES (?, ?, ?)"
_SET_FACT = "INSERT OR REPLACE INTO facts VALUES (?, ?, ?)"
_DROP_FACT = "DELETE FROM facts WHERE kind = ? AND key = ?"
_GAMES = """
    SELECT id, game, seq, closed, (
        SELECT group_concat(line, char(10))
        FROM (SELECT line FROM actions WHERE game_id = id ORDER BY position)
    ) FROM games ORDER BY seq
"""
Statement = tuple[str, tuple[object, ...]]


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


class Contents:
    """Games, and facts: JSON values under a kind and a key. `revision` rises with each change."""

    def __init__(self) -> None:
        self.games: dict[str, KeptGame] = {}  # in the order that they began
        self.facts: dict[str, dict[str, Any]] = defaultdict(dict)
        self.revision = 0

    @classmethod
    def read(cls, database: sqlite3.Connection) -> "Contents":
        contents = cls()
        for game_id, game, number, closed, text in database.execute(_GAMES):
            contents.games[game_id] = KeptGame(game_id, str(game), number, bool(closed), text or "")
        if database.execute("PRAGMA table_info(facts)").fetchall():
            for (kind,) in database.execute("SELECT DISTINCT kind FROM facts").fetchall():
                contents.facts[kind] = read_facts(database, kind)
        return contents

    def add_game(self, game_id: str, game: str) -> None:
        last = next(reversed(self.games.values()), None)
        self.games[game_id] = KeptGame(game_id, game, last.number + 1 if last else 1)
        self.revision += 1

    def set_line(self, game_id: str, position: int, line: str) -> None:
        if kept := self.games.get(game_id):
            lines = list(kept.lines)
            lines[position : position + 1] = [line]
            self.games[game_id] = kept._replace(text="\n".join(lines))
            self.revision += 1

    def set_closed(self, game_id: str, closed: bool) -> None:
        if kept := self.games.get(game_id):
            self.games[game_id] = kept._replace(closed=closed)
            self.revision += 1

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> list[Statement]:
        """Sets facts, or with None drops them. Returns the SQL that does the same in the file."""
        statements: list[Statement] = []
        for key, value in values.items():
            if value is None:
                self.facts[kind].pop(key, None)
                statements.append((_DROP_FACT, (kind, key)))
            else:
                self.facts[kind][key] = value
                statements.append((_SET_FACT, (kind, key, json.dumps(value))))
        self.revision += 1
        return statements

    @property
    def tonight(self) -> int:
        return max((int(key) for key in self.facts[EVENING] if key.isdecimal()), default=1)

    def put_first(self, older: "Contents") -> None:
        """Add a backup's games before these. Where both have something, this one's stands."""
        mine = self.copy().facts
        if self.games.keys().isdisjoint(older.games):
            _join_evenings(mine, older)
        games = (older.games | self.games).values()
        self.games = {kept.id: kept._replace(number=n) for n, kept in enumerate(games, 1)}
        for kind in {*older.facts, *mine}:
            self.facts[kind] = older.facts[kind] | mine[kind]
        self.revision += 1

    def copy(self) -> "Contents":
        copy = Contents()
        copy.games = dict(self.games)
        copy.facts.update({kind: dict(facts) for kind, facts in list(self.facts.items())})
        return copy

    def write(self, database: sqlite3.Connection) -> None:
        for kept in self.games.values():
            row = kept.number, kept.id, kept.game, kept.closed
            database.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", row)
            database.executemany(ADD_ACTION, ((kept.id, *line) for line in enumerate(kept.lines)))
        for kind, facts in self.facts.items():
            database.executemany(_SET_FACT, ((kind, k, json.dumps(v)) for k, v in facts.items()))


def _join_evenings(facts: dict[str, dict[str, Any]], older: Contents) -> None:
    """Renumbers the evenings: a journal begun after a loss calls the older one's last evening 1."""
    shift, tonight = older.tonight - 1, str(older.tonight)
    facts[GAME] = {
        key: fact | {"evening": fact.get("evening", 1) + shift} for key, fact in facts[GAME].items()
    }
    # Someone typed in again since the loss has only a name.
    facts[PLAYER] = {
        key: older.facts[PLAYER].get(key, fact) | {k: value for k, value in fact.items() if value}
        for key, fact in facts[PLAYER].items()
    }
    evenings = facts[EVENING].items()
    facts[EVENING] = {str(int(n) + shift): fact for n, fact in evenings if n.isdecimal()}
    old, new = older.facts[EVENING].get(tonight, {}), facts[EVENING].get(tonight, {})
    facts[EVENING][tonight] = {
        "challenges": old.get("challenges", {}) | new.get("challenges", {}),
        "played": old.get("played", {}) | new.get("played", {}),
        "order": old.get("order", []) + new.get("order", []),
        "showdown": new.get("showdown") or old.get("showdown"),
    }


class FactStore(Protocol):
    """Where facts are kept: the station's journal, or a command's copy of its file."""

    @property
    def contents(self) -> Contents: ...

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> object: ...


def read_facts(database: sqlite3.Connection, kind: str) -> dict[str, Any]:
    facts = {}
    for key, body in database.execute("SELECT key, body FROM facts WHERE kind = ?", (kind,)):
        with suppress(ValueError, TypeError):  # a spoilt fact stays in the file, unused
            if isinstance(fact := json.loads(body), dict):
                facts[key] = fact
    return facts
