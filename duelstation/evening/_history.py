"""Every stored game, by evening."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import Any

from duelstation.errors import RuleError, quoted
from duelstation.evening._entry import Entry
from duelstation.evening._player import name_key
from duelstation.games.results import Unmasked
from duelstation.journal import GAME, FactStore


class History:
    """The past games. One that was stored before there were evenings belongs to the first."""

    def __init__(self, store: FactStore) -> None:
        self._store = store
        self._entries: dict[str, tuple[object, Entry]] = {}
        self._answers: dict[str, list[str]] = defaultdict(list)
        for game_id in store.contents.games:
            if challenge := self._fact(game_id).get("challenge"):
                self._answers[challenge].append(game_id)

    def entry(self, game_id: str) -> Entry:
        """A game's entry: the same object until it changes, so that it is replayed only once."""
        kept, fact = self._store.contents.games.get(game_id), self._fact(game_id)
        if kept is None:
            raise RuleError(f"There is no game {quoted(game_id)}.")
        filed, entry = self._entries.get(game_id, (None, None))
        if entry is None or entry.kept is not kept or filed != fact:
            credits = tuple(map(tuple, fact.get("credits", ())))
            evening, challenge = fact.get("evening", 1), fact.get("challenge")
            entry = Entry(kept, evening, challenge, fact.get("seconds"), credits)
            self._entries[game_id] = fact, entry
        return entry

    def ids(self, evening: int | None = None) -> list[str]:
        """One evening's games, or all, oldest first."""
        games, facts = self._store.contents.games, self._store.contents.facts[GAME]
        return [one for one in games if evening in (None, facts.get(one, {}).get("evening", 1))]

    def entries(self, evening: int | None = None) -> list[Entry]:
        return [*map(self.entry, self.ids(evening))]

    def since(self, game_id: str | None) -> list[Entry]:
        """The games that began after that one, oldest first."""
        later = takewhile(lambda other: other != game_id, reversed(self._store.contents.games))
        return [*map(self.entry, later)][::-1]

    def answers(self, challenge: str) -> list[Entry]:
        """The games that were played for a challenge."""
        return [*map(self.entry, self._answers.get(challenge, ()))]

    def latest_seconds(self, count: int) -> list[int]:
        """How long the latest timed duels took."""
        times = (self._fact(one).get("seconds") for one in reversed(self._store.contents.games))
        return list(islice(filter(None, times), count))

    def wounds(self, game_ids: Iterable[str]) -> Counter[str]:
        """What these games leave each fighter with, taken in order."""
        wounds: Counter[str] = Counter()
        spelling = {}
        for game_id in game_ids:
            dealt, healed = self._wounds_from(game_id)
            for name, cards in dealt.items():
                spelling[key := name_key(name)] = name
                wounds[key] += cards
            for name in healed:
                del wounds[name_key(name)]
        return Counter({spelling[key]: cards for key, cards in wounds.items()})

    def _wounds_from(self, game_id: str) -> tuple[dict[str, int], list[str]]:
        """The wounds that a game dealt, and those that it healed.

        Replaying every fight would stall the screen, so this is filed until the game changes.
        """
        kept, fact = self._store.contents.games[game_id], self._fact(game_id)
        version = [len(kept.text), len(fact.get("credits", ()))]
        noted = fact.get("wounds", {})
        if noted.get("version") != version:
            result = self.entry(game_id).result.unmasked or Unmasked(())
            noted = {"version": version, "dealt": dict(result.wounds), "healed": [*result.healed]}
            if kept.closed:
                self.file(game_id, wounds=noted)
        return noted["dealt"], noted["healed"]

    def file(self, game_id: str, **details: Any) -> None:
        fact = self._fact(game_id)
        if details.get("challenge"):
            if old := fact.get("challenge"):
                self._answers[old].remove(game_id)
            self._answers[details["challenge"]].append(game_id)
        fact = {key: value for key, value in (fact | details).items() if value is not None}
        self._store.set_facts(GAME, {game_id: fact})

    def _fact(self, game_id: str) -> dict[str, Any]:
        return self._store.contents.facts[GAME].get(game_id) or {}
