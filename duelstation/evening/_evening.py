"""Tonight's roster and queue, and the history of all evenings."""

from duelstation.errors import RuleError
from duelstation.evening._history import History
from duelstation.evening._queue import Queue
from duelstation.evening._roster import Roster
from duelstation.journal import EVENING, FactStore


class Evening:
    """Evenings are numbered from 1, since a Pi with no network does not know the date."""

    def __init__(self, store: FactStore) -> None:
        self._store = store
        self.number = store.contents.tonight
        self.roster, self.history = Roster(store), History(store)
        self.queue = Queue(store, self.history, self.number)

    @property
    def revision(self) -> int:
        """It rises whenever anything stored changes."""
        return self._store.contents.revision

    def begin_next(self) -> None:
        """The roster stays. The queue, showdown and standings start empty."""
        if not (self.history.ids(self.number) or self.queue.waiting):
            raise RuleError("Nothing has happened yet this evening.")
        self.number += 1
        self._store.set_facts(EVENING, {str(self.number): {}})
        self.queue = Queue(self._store, self.history, self.number)

    def check_number(self, number: int) -> int:
        if not 1 <= number <= self.number:
            raise RuleError(f"There is no evening {number}; tonight is evening {self.number}.")
        return number
