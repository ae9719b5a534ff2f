"""Players' requests for a duel. They change nothing, and wait in memory for the organiser."""

from collections.abc import Callable
from typing import NamedTuple

from duelstation.errors import RuleError
from duelstation.evening import Challenge, Evening

MOST_REQUESTS = 30
_LAPSE_SECONDS = 1800


class Request(NamedTuple):
    left: str  # who asks
    right: str
    made_at: float

    def is_met_by(self, challenges: list[Challenge]) -> bool:
        return any(challenge.is_between((self.left, self.right)) for challenge in challenges)


class Requests:
    """A request is accepted by putting its pair in the queue, in any way."""

    def __init__(self, evening: Evening, clock: Callable[[], float]) -> None:
        self._evening = evening
        self._clock = clock
        self._pending: tuple[Request, ...] = ()
        self._checked: object = None

    @property
    def pending(self) -> tuple[Request, ...]:
        moment = self._evening.revision, self._clock() // 60
        if self._pending and moment != self._checked:
            self._pending = tuple(filter(self._still_stands, self._pending))
            self._checked = moment
        return self._pending

    def ask(self, name: str, opponent: str) -> None:
        left, right = (self._evening.roster.require(one).name for one in (name, opponent))
        request = Request(left, right, self._clock())
        if left == right:
            raise RuleError("A duel needs two different players.")
        if request.is_met_by(self._evening.queue.waiting):
            raise RuleError("That duel is already in the queue.")
        if any(one.left == left or (one.right, one.left) == (left, right) for one in self.pending):
            raise RuleError("You already have a request that the organiser has not answered.")
        if len(self.pending) >= MOST_REQUESTS:
            raise RuleError(f"{MOST_REQUESTS} requests are waiting, which is the limit.")
        self._pending += (request,)

    def decline(self, name: str) -> None:
        self._pending = tuple(request for request in self._pending if request.left != name)

    def _still_stands(self, request: Request) -> bool:
        is_fresh = self._clock() - request.made_at < _LAPSE_SECONDS
        are_here = all(map(self._evening.roster.find, (request.left, request.right)))
        return is_fresh and are_here and not request.is_met_by(self._evening.queue.waiting)
