"""Tonight's roster and queue, and the history of all evenings."""

from duelstation.errors import RuleError
from duelstation.evening._history import History
from duelstation.evening._queue import Queue
from duelstation.evening._roster import Roster
from duelstation.journal import EVENING, FactStore


class Evening:
    """Tonight. Evenings are numbered from 1, since a Pi with no network does not know the date."""

    def __init__(self, store: FactStore) -> None:
        self._store = store
        self.reload()

    def reload(self) -> None:
        """Starts afresh from what is stored, as after a backup is restored."""
        self.number = self._store.contents.tonight
        self.roster, self.history = Roster(self._store), History(self._store)
        self.queue = Queue(self._store, self.history, self.number)

    @property
    def revision(self) -> int:
        """A number that rises whenever anything stored changes."""
        return self._store.contents.revision

    def begin_next(self) -> None:
        """Begins the next evening, with the same roster and an empty queue and standings."""
        if not (self.history.ids(self.number) or self.queue.waiting):
            raise RuleError("Nothing has happened yet this evening.")
        self.number += 1
        self._store.set_facts(EVENING, {str(self.number): {}})
        self.queue = Queue(self._store, self.history, self.number)

    def check_number(self, number: int) -> int:
        if not 1 <= number <= self.number:
            raise RuleError(f"There is no evening {number}; tonight is evening {self.number}.")
        return number
