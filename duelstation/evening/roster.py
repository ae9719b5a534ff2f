"""The players who are here tonight, and the names that have left the roster."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from duelstation.errors import RuleError, quoted
from duelstation.evening.player import MAX_ROSTER, SKILLS, Player, name_key
from duelstation.games.huckster.limits import STAND_IN_NAMES
from duelstation.journal import FORMER_NAME, PLAYER, FactStore

_STAND_INS = frozenset(map(name_key, STAND_IN_NAMES))


class Roster:
    def __init__(self, store: FactStore) -> None:
        self._store = store
        self._sorted_from: object = None  # a restored backup replaces the whole dictionary of facts

    @property
    def _facts(self) -> dict[str, Any]:
        return self._store.contents.facts[PLAYER]

    @property
    def players(self) -> tuple[Player, ...]:
        """The players in alphabetical order: the same tuple, until the roster changes."""
        facts = self._facts
        if self._sorted_from is not facts:
            players = filter(None, map(_player, facts.values()))
            self._sorted = tuple(sorted(players, key=lambda player: sort_key(player.name)))
            self._sorted_from = facts
        return self._sorted

    def find(self, name: str) -> Player | None:
        return _player(self._facts.get(name_key(name)))

    def require(self, name: str) -> Player:
        player = self.find(name)
        if player is not None:
            return player
        if (now := self.todays_name(name)) != name:
            raise RuleError(f"{name} has been changed to {now}.")
        raise RuleError(f"Nobody on the roster is called {quoted(name)}.")

    def todays_name(self, name: str) -> str:
        """What a name was corrected to or merged into, unless somebody has taken it since."""
        return self.former_names.get(name_key(name), {}).get("now") or name

    @property
    def former_names(self) -> dict[str, Any]:
        """By name key: the `evening` that it went, and what it is `now` unless it was removed."""
        return self._store.contents.facts[FORMER_NAME]

    def note_former(self, name: str, now: str | None, evening: int) -> None:
        key = name_key(name)
        facts: dict[str, Any] = {key: {"now": now, "evening": evening}}
        if now:
            for other, fact in self.former_names.items():
                if name_key(fact.get("now") or "") == key:
                    facts[other] = fact | {"now": now}
            facts.pop(name_key(now), None)
        self._store.set_facts(FORMER_NAME, facts)

    def was_removed(self, name: str, since_evening: int = 0) -> bool:
        former = self.former_names.get(name_key(name))
        return former is not None and not former.get("now") and former["evening"] >= since_evening

    def put(self, players: Iterable[Player]) -> None:
        """Adds players, or replaces those of the same names."""
        facts = {name_key(one.name): one.as_fact() for one in players if one != self.find(one.name)}
        if (total := len(self._facts.keys() | facts)) > MAX_ROSTER:
            limit = f"past the limit of {MAX_ROSTER:,}"
            raise RuleError(f"The roster would have {total:,} players, {limit}; remove some first.")
        self.set_facts(facts)
        self._store.set_facts(FORMER_NAME, dict.fromkeys(facts.keys() & self.former_names))

    def remove(self, names: Iterable[str]) -> None:
        self.set_facts(dict.fromkeys(map(name_key, names)))

    def is_stand_in(self, name: str) -> bool:
        """Whether a name like Left or Player 1 means whoever is playing, and not one person."""
        return name_key(name) in _STAND_INS and self.find(name) is None

    def with_pack(self, pack: str) -> list[str]:
        """The names of those whose own pack it is."""
        key = name_key(pack)
        return [one.name for one in self.players if one.pack and name_key(one.pack) == key]

    def suggested_paces(self, names: Iterable[str]) -> tuple[int, Player] | None:
        """The paces that suit the least skilled thrower whose skill is known, and who that is."""
        known = [(SKILLS[p.skill], p) for p in map(self.find, names) if p and p.skill in SKILLS]
        return min(known, key=lambda pair: pair[0], default=None)

    def set_facts(self, changes: Mapping[str, Any]) -> None:
        if changes:
            self._store.set_facts(PLAYER, changes)
            self._sorted_from = None


def sort_key(name: str) -> tuple[str, str]:
    """Orders names without their accents, so that Émile stands among the Es."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)) or name, name


def _player(fact: Any) -> Player | None:
    if not fact or not isinstance(fact.get("name"), str):
        return None
    name, specialties, *details = map(fact.get, Player._fields)
    return Player(name, tuple(specialties or ()), *details)
