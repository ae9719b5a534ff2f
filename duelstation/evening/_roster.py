"""The players who are here tonight."""

import unicodedata
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from duelstation.errors import RuleError, quoted
from duelstation.evening._player import MAX_ROSTER, SKILLS, Player, name_key
from duelstation.games.huckster.limits import STAND_IN_NAMES
from duelstation.journal import PLAYER, FactStore

_STAND_INS = frozenset(map(name_key, STAND_IN_NAMES))


class Merged(NamedTuple):
    added: int
    updated: int
    unchanged: int

    def __str__(self) -> str:
        return f"{self.added} added, {self.updated} updated, {self.unchanged} unchanged"


class Roster:
    def __init__(self, store: FactStore) -> None:
        self._store = store
        self._sorted: tuple[object, tuple[Player, ...]] = None, ()

    @property
    def _facts(self) -> dict[str, Any]:
        return self._store.contents.facts[PLAYER]

    @property
    def players(self) -> tuple[Player, ...]:
        """The players in alphabetical order: the same tuple, until the roster changes."""
        facts = self._facts  # an import by command replaces the whole dictionary
        if self._sorted[0] is not facts:
            players = filter(None, map(_player, facts.values()))
            self._sorted = facts, tuple(sorted(players, key=lambda p: sort_key(p.name)))
        return self._sorted[1]

    def find(self, name: str) -> Player | None:
        return _player(self._facts.get(name_key(name)))

    def require(self, name: str) -> Player:
        player = self.find(name)
        if player is None:
            raise RuleError(f"Nobody on the roster is called {quoted(name)}.")
        return player

    def merge(self, players: Iterable[Player], columns: Collection[str] = Player._fields) -> Merged:
        """Add players, and update the given columns of those who are here: all, or none."""
        changes, merged = self._changes(players, columns)
        self._save(changes)
        return merged

    def preview(self, players: Iterable[Player], columns: Collection[str]) -> Merged:
        """What `merge` would do."""
        return self._changes(players, columns)[1]

    def _changes(
        self, players: Iterable[Player], columns: Collection[str]
    ) -> tuple[dict[str, Any], Merged]:
        changes, added, unchanged = {}, 0, 0
        for player in players:
            known = self.find(player.name)
            if known:
                player = known._replace(**{c: getattr(player, c) for c in {"name", *columns}})
            else:
                added += 1
            if player == known:
                unchanged += 1
            else:
                fact = player._asdict() | {"specialties": list(player.specialties)}
                changes[name_key(player.name)] = fact
        if (total := len(self._facts) + added) > MAX_ROSTER:
            limit = f"past the limit of {MAX_ROSTER:,}"
            raise RuleError(f"The roster would have {total:,} players, {limit}; remove some first.")
        return changes, Merged(added, len(changes) - added, unchanged)

    def remove(self, names: Iterable[str]) -> None:
        """Takes players off the roster. Their games stay in the history."""
        names = list(names)
        for name in names:
            self.require(name)
        self._save(dict.fromkeys(map(name_key, names)))

    def is_stand_in(self, name: str) -> bool:
        """Whether a name like Left or Player 1 means whoever is playing, and not one person."""
        return name_key(name) in _STAND_INS and self.find(name) is None

    def suggested_paces(self, names: Iterable[str]) -> tuple[int, Player] | None:
        """The paces that suit the least skilled thrower whose skill is known, and who that is."""
        known = [(SKILLS[p.skill], p) for p in map(self.find, names) if p and p.skill in SKILLS]
        return min(known, key=lambda pair: pair[0], default=None)

    def _save(self, changes: dict[str, Any]) -> None:
        if changes:
            self._store.set_facts(PLAYER, changes)
            self._sorted = None, ()


def sort_key(name: str) -> tuple[str, str]:
    """Orders names without their accents, so that Émile stands among the Es."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)) or name, name


def _player(fact: Any) -> Player | None:
    if not fact or not isinstance(fact.get("name"), str):
        return None
    name, specialties, *details = map(fact.get, Player._fields)
    return Player(name, tuple(specialties or ()), *details)
