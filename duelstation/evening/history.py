"""Every stored game, by evening."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import islice, takewhile
from typing import Any

from duelstation.errors import RuleError, quoted
from duelstation.evening.entry import Entry
from duelstation.evening.player import are_the_same, name_key
from duelstation.evening.result_cache import ResultCache
from duelstation.evening.wounds import Note, note_after_change, note_of, wounds_carried
from duelstation.journal import GAME, FactStore, KeptGame

_MOST_LOOKED_BACK = 500  # games, where only recent ones matter
_Lists = dict[int | str, tuple[str, ...]]  # games' ids by evening, and by the challenge answered


def entry_of(kept: KeptGame, fact: dict[str, Any], results: ResultCache) -> Entry:
    return Entry(
        kept,
        evening=fact.get("evening", 1),
        challenge=fact.get("challenge"),
        seconds=fact.get("seconds"),
        credits=tuple(map(tuple, fact.get("credits", ()))),
        renamed=tuple(fact.get("renamed", {}).items()),
        added=tuple(fact.get("added", ())),
        is_away="away" in fact,
        cache=results,
    )


class History:
    """The past games. One that was stored before there were evenings belongs to the first.

    A walkover or a healing that was undone is still stored, but is in no list.
    """

    def __init__(
        self, store: FactStore, results: ResultCache, lists: _Lists | None = None, listed: int = 0
    ) -> None:
        self._store = store
        self._results = results
        self._lists = dict(lists or {})
        self._listed = listed  # how many of the stored games have been put in the lists
        if lists is None:
            self._list_new_games()  # now, so that no look-up of tonight pays for earlier evenings

    def copy_for(self, store: FactStore, is_part: bool) -> "History":
        """The history of a copy of the store, or of a part, which lists its games when asked."""
        if is_part:
            return History(store, self._results, {})
        return History(store, self._results, self._lists, self._listed)

    def entry(self, game_id: str) -> Entry:
        kept = self._store.contents.games.get(game_id)
        if kept is None:
            raise RuleError(f"There is no game {quoted(game_id)}.")
        return entry_of(kept, self._fact(game_id), self._results)

    def has(self, game_id: str) -> bool:
        return game_id in self._store.contents.games and "undone" not in self._fact(game_id)

    def ids(self, evening: int | None = None) -> list[str]:
        """One evening's games, or all, oldest first."""
        if evening is None:
            return list(filter(self.has, self._store.contents.games))
        return list(self._list(evening))

    def entries(self, evening: int | None = None) -> list[Entry]:
        return [*map(self.entry, self.ids(evening))]

    def since(self, game_id: str | None) -> list[Entry]:
        """The games that began after that one, oldest first."""
        later = takewhile(lambda other: other != game_id, reversed(self._store.contents.games))
        return [*map(self.entry, filter(self.has, later))][::-1]

    @property
    def last_id(self) -> str | None:
        return next(reversed(self._store.contents.games), None)

    def answers(self, challenge: str) -> list[Entry]:
        """The games that were played for a challenge, oldest first."""
        return [*map(self.entry, self._list(challenge))]

    def duels_for(self, challenge: str, names: Collection[str] | None, status: str) -> list[Entry]:
        """Those of them that have this status, and still belong to any two who are named."""
        duels = []
        for entry in self.answers(challenge):
            result = entry.result
            is_given_up = status == "unfinished" and entry.kept.closed
            is_theirs = names is None or are_the_same(names, result.names)
            if result.status == status and is_theirs and not is_given_up:
                duels.append(entry)
        return duels

    def games_of(self, name: str) -> list[Entry]:
        """Every game that belongs to this player."""
        key = name_key(name)
        games = self._store.contents.games
        # A name's words are stored as they are spelt, which rules out most games unread.
        words = re.compile(r"\W+".join(re.findall(r"\w+", key)) + r"(?!\w)")

        def may_be_theirs(game_id: str) -> bool:
            is_corrected = not self._fact(game_id).keys().isdisjoint(("credits", "renamed"))
            text = unicodedata.normalize("NFC", games[game_id].text).casefold()
            return is_corrected or words.search(text) is not None

        entries = map(self.entry, filter(self.has, filter(may_be_theirs, games)))
        return [entry for entry in entries if key in map(name_key, entry.players)]

    def latest_seconds(self, count: int) -> list[int]:
        """How long the latest timed duels took."""
        latest = islice(reversed(self._store.contents.games), _MOST_LOOKED_BACK)
        times = (self._fact(game_id).get("seconds") for game_id in latest)
        return list(islice(filter(None, times), count))

    def wounds(self, game_ids: Iterable[str]) -> Counter[str]:
        """What these games leave each fighter with, taken in order."""
        return wounds_carried(map(self._wounds_note, filter(self.has, game_ids)))

    def file(self, game_id: str, **details: Any) -> None:
        """Changes some of what is known of a game. A detail that is None is dropped."""
        self.refile(game_id, self._fact(game_id) | details)

    def refile(self, game_id: str, fact: dict[str, Any]) -> None:
        """Replaces all that is known of a game."""
        self._list_new_games()
        old = self._fact(game_id)
        games = self._store.contents.games
        fact = _without_none(fact)
        if "wounds" in old and fact.get("wounds") is old.get("wounds"):
            changed = entry_of(games[game_id], fact, self._results)
            note = note_after_change(old["wounds"], self.entry(game_id), changed)
            fact = _without_none(fact | {"wounds": note})
        self._store.set_facts(GAME, {game_id: fact})
        for name in _lists_for(old) - _lists_for(fact):
            self._lists[name] = tuple(one for one in self._lists[name] if one != game_id)
        for name in _lists_for(fact) - _lists_for(old):
            ids = *self._lists.get(name, ()), game_id
            self._lists[name] = tuple(sorted(ids, key=lambda one: games[one].number))

    def _wounds_note(self, game_id: str) -> Note:
        """The stored note if it is of the game as it now is, and otherwise a new one."""
        kept = self._store.contents.games[game_id]
        fact = self._fact(game_id)
        version = [len(kept.text), len(fact.get("credits", ()))]
        note: Note = fact.get("wounds", {})
        if note.get("version") != version:
            note = note_of(self.entry(game_id), version)
            if kept.closed:
                self.file(game_id, wounds=note)
        return note

    def _list(self, name: int | str) -> tuple[str, ...]:
        self._list_new_games()
        return self._lists.get(name, ())

    def _list_new_games(self) -> None:
        games = self._store.contents.games
        newest = list(islice(reversed(games), len(games) - self._listed))
        found = defaultdict(list)
        for game_id in reversed(newest):
            for name in _lists_for(self._fact(game_id)):
                found[name].append(game_id)
        for name, ids in found.items():
            self._lists[name] = *self._lists.get(name, ()), *ids
        self._listed += len(newest)

    def _fact(self, game_id: str) -> dict[str, Any]:
        return self._store.contents.facts[GAME].get(game_id) or {}


def _without_none(fact: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fact.items() if value is not None}


def _lists_for(fact: dict[str, Any]) -> set[int | str]:
    """Its evening, and any challenge."""
    if "undone" in fact:
        return set()
    return {name for name in (fact.get("evening", 1), fact.get("challenge")) if name}
