"""Every stored game, by evening."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import islice, takewhile
from typing import Any

from duelstation.errors import RuleError, quoted
from duelstation.evening._entry import Entry
from duelstation.evening._player import are_the_same, name_key
from duelstation.evening._results import ResultCache
from duelstation.games.results import Unmasked
from duelstation.journal import GAME, FactStore, KeptGame

_MOST_LOOKED_BACK = 500  # games, where only recent ones matter


def entry_of(kept: KeptGame, fact: dict[str, Any], results: ResultCache) -> Entry:
    credits, renamed = tuple(map(tuple, fact.get("credits", ()))), fact.get("renamed", {})
    filed = fact.get("evening", 1), fact.get("challenge"), fact.get("seconds")
    return Entry(kept, *filed, credits, tuple(renamed.items()), results)


class History:
    """The past games. One that was stored before there were evenings belongs to the first."""

    def __init__(self, store: FactStore, results: ResultCache) -> None:
        self._store, self._results = store, results
        self._entries: dict[str, tuple[object, Entry]] = {}
        self._answers: dict[str, list[str]] = defaultdict(list)
        self._by_evening: dict[int, list[str]] = defaultdict(list)
        self._listed = 0  # how many games are in `_by_evening`
        self._list_new_games()  # now, so that no look-up of tonight pays for earlier evenings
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
            entry = entry_of(kept, fact, self._results)
            self._entries[game_id] = fact, entry
        return entry

    def ids(self, evening: int | None = None) -> list[str]:
        """One evening's games, or all, oldest first."""
        if evening is None:
            return list(self._store.contents.games)
        self._list_new_games()
        return list(self._by_evening.get(evening, ()))

    def _list_new_games(self) -> None:
        games = self._store.contents.games
        newest = list(islice(reversed(games), len(games) - self._listed))
        for game_id in reversed(newest):
            self._by_evening[self._fact(game_id).get("evening", 1)].append(game_id)
        self._listed += len(newest)

    def entries(self, evening: int | None = None) -> list[Entry]:
        return [*map(self.entry, self.ids(evening))]

    def since(self, game_id: str | None) -> list[Entry]:
        """The games that began after that one, oldest first."""
        later = takewhile(lambda other: other != game_id, reversed(self._store.contents.games))
        return [*map(self.entry, later)][::-1]

    def answers(self, challenge: str) -> list[Entry]:
        """The games that were played for a challenge."""
        return [*map(self.entry, self._answers.get(challenge, ()))]

    def duels_for(self, challenge: str, names: Collection[str], status: str) -> list[Entry]:
        """Those of them that have this status, and still belong to these two."""
        return [
            entry
            for entry in self.answers(challenge)
            if entry.result.status == status
            and are_the_same(names, entry.result.names)
            and not (status == "unfinished" and entry.kept.closed)
        ]

    def games_of(self, name: str) -> list[Entry]:
        """Every game that belongs to this player."""
        key, games = name_key(name), self._store.contents.games
        # Plain letters are stored as they are spelt, which rules out most games unread.
        word = max(re.findall("[a-z0-9]+", key), key=len, default="")

        def may_be_theirs(game_id: str) -> bool:
            is_corrected = not self._fact(game_id).keys().isdisjoint(("credits", "renamed"))
            return is_corrected or word in games[game_id].text.casefold()

        entries = map(self.entry, filter(may_be_theirs, games))
        return [entry for entry in entries if key in map(name_key, entry.players)]

    def todays_name(self, name: str) -> str:
        """What somebody who played lately under this name is called now."""
        for game_id in islice(reversed(self._store.contents.games), _MOST_LOOKED_BACK):
            if new := self._fact(game_id).get("renamed", {}).get(name):
                return new
        return name

    def file_renamed(self, entry: Entry) -> None:
        """Stores an entry's `renamed`. The wounds that were noted for it follow their owners."""
        before, wounds = self.entry(entry.kept.id), self._fact(entry.kept.id).get("wounds")
        names = dict(zip(before.players, entry.players, strict=True))
        if wounds:
            dealt = {names.get(name, name): cards for name, cards in wounds["dealt"].items()}
            healed = [names.get(name, name) for name in wounds["healed"]]
            wounds = wounds | {"dealt": dealt, "healed": healed}
        self.file(entry.kept.id, renamed=dict(entry.renamed) or None, wounds=wounds)

    def latest_seconds(self, count: int) -> list[int]:
        """How long the latest timed duels took."""
        latest = islice(reversed(self._store.contents.games), _MOST_LOOKED_BACK)
        times = (self._fact(game_id).get("seconds") for game_id in latest)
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
