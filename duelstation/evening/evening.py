"""Tonight's roster and queue, and the history of all evenings."""

from collections.abc import Mapping
from typing import Any

from duelstation.errors import RuleError
from duelstation.evening.adventure import Adventure
from duelstation.evening.brackets import is_bout
from duelstation.evening.entry import Entry
from duelstation.evening.evening_fact import Billing, EveningFact
from duelstation.evening.history import History
from duelstation.evening.packs import Packs
from duelstation.evening.pictures import Pictures
from duelstation.evening.queue import Queue
from duelstation.evening.result_cache import ResultCache
from duelstation.evening.roster import Roster
from duelstation.evening.showdowns import Showdown
from duelstation.journal import EVENING, GAME, PLAYER, FactStore, OfflineStore


class Evening:
    """Tonight. Evenings are numbered from 1, since a Pi with no network does not know the date.

    Its parts can be changed directly only on a draft, which `changes` then stores.
    """

    def __init__(
        self, store: FactStore, results: ResultCache | None = None, history: History | None = None
    ) -> None:
        self.store = store
        self.results = results or ResultCache()
        self.reload(history)

    def reload(self, history: History | None = None) -> None:
        """Starts afresh from what is stored, as after a backup is restored."""
        self.roster = Roster(self.store)
        self.packs = Packs(self.store)
        self.pictures = Pictures(self.store)
        self.adventure = Adventure(self.store)
        self.history = history or History(self.store, self.results)
        self._find_tonight()

    def copy(self, number: int | None = None) -> "Evening":
        """This moment, for another thread to read: with one evening's games, or with all."""
        with self.store.together():
            if number is None:
                contents = self.store.contents.copy()
            else:
                contents = self.store.contents.part(self.history.ids(number), [number, self.number])
        store = OfflineStore(contents)
        history = self.history.copy_for(store, is_part=number is not None)
        return Evening(store, self.results, history)

    @property
    def revision(self) -> int:
        """A number that rises whenever anything stored changes."""
        return self.store.contents.revision

    def set_facts(self, kind: str, facts: Mapping[str, Any]) -> None:
        """Stores facts of any kind, and keeps the roster, history and queue in step."""
        if kind == GAME:
            for game_id, fact in facts.items():
                self.history.refile(game_id, fact)
        elif kind == PLAYER:
            self.roster.set_facts(facts)
        else:
            self.store.set_facts(kind, facts)
            if kind == EVENING:
                self._find_tonight()

    def queue_of(self, number: int) -> Queue:
        return Queue(EveningFact(self.store, number), self.history, self.adventure)

    def billing(self, number: int | None = None) -> Billing:
        """Tonight's, or another evening's."""
        fact = EveningFact(self.store, number or self.number)
        return Billing(fact.get("title") or "", fact.get("date") or "")

    def showdowns(self, number: int | None = None) -> list[Showdown]:
        """One evening's showdowns, or all, oldest first."""
        numbers = range(1, self.number + 1) if number is None else [number]
        return [showdown for one in numbers for showdown in self.queue_of(one).showdowns.all()]

    def stage_of(self, entry: Entry) -> str:
        """Such as "Final", if the game was fought for a bout that its two players still have."""
        if not is_bout(entry.challenge):
            return ""
        for showdown in self.showdowns(entry.evening):
            for place, bout in showdown.bracket.bouts():
                if bout.id == entry.challenge and bout.is_between(entry.duellists):
                    return showdown.bracket.round_name(place)
        return ""

    def begin_next(self) -> None:
        """Begins the next evening, with the same roster and an empty queue and standings."""
        if not (self.history.ids(self.number) or self.queue.waiting):
            raise RuleError("Nothing has happened yet this evening.")
        self.set_facts(EVENING, {str(self.number + 1): {}})

    def check_number(self, number: int) -> int:
        if not 1 <= number <= self.number:
            raise RuleError(f"There is no evening {number}; tonight is evening {self.number}.")
        return number

    def _find_tonight(self) -> None:
        self.number = self.store.contents.tonight
        self.queue = self.queue_of(self.number)
