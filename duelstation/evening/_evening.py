"""Tonight's roster and queue, and the history of all evenings."""

from contextlib import AbstractContextManager

from duelstation.errors import RuleError
from duelstation.evening._history import History
from duelstation.evening._queue import Queue
from duelstation.evening._results import ResultCache
from duelstation.evening._roster import Roster
from duelstation.evening._showdowns import Showdown
from duelstation.journal import EVENING, FactStore


class Evening:
    """Tonight. Evenings are numbered from 1, since a Pi with no network does not know the date."""

    def __init__(self, store: FactStore, results: ResultCache | None = None) -> None:
        self._store, self.results = store, results or ResultCache()
        self.reload()

    def reload(self) -> None:
        """Starts afresh from what is stored, as after a backup is restored."""
        self.number = self._store.contents.tonight
        self.roster, self.history = Roster(self._store), History(self._store, self.results)
        self.queue = self.queue_of(self.number)

    @property
    def revision(self) -> int:
        """A number that rises whenever anything stored changes."""
        return self._store.contents.revision

    def together(self) -> AbstractContextManager[object]:
        """A block whose changes are saved as one."""
        return self._store.together()

    def todays_name(self, remembered: str) -> str:
        """A name from the settings, which a command cannot reach when it corrects one."""
        return remembered if self.roster.find(remembered) else self.history.todays_name(remembered)

    def queue_of(self, number: int) -> Queue:
        return Queue(self._store, self.history, number)

    def showdowns(self, number: int | None = None) -> list[Showdown]:
        """One evening's showdowns, or all, oldest first."""
        numbers = range(1, self.number + 1) if number is None else [number]
        return [showdown for one in numbers for showdown in self.queue_of(one).showdowns.all()]

    def begin_next(self) -> None:
        """Begins the next evening, with the same roster and an empty queue and standings."""
        if not (self.history.ids(self.number) or self.queue.waiting):
            raise RuleError("Nothing has happened yet this evening.")
        self.number += 1
        self._store.set_facts(EVENING, {str(self.number): {}})
        self.queue = self.queue_of(self.number)

    def check_number(self, number: int) -> int:
        if not 1 <= number <= self.number:
            raise RuleError(f"There is no evening {number}; tonight is evening {self.number}.")
        return number
