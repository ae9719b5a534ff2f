"""Work that the server's thread hands to the main one, which alone may touch the session."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from duelstation.errors import DuelstationError
from duelstation.pages.refusal import Refusal
from duelstation.session import Callback

_MOST_WAITING = 64
NOT_ANSWERING = "The station is not answering, so nothing was done."
T = TypeVar("T")


class MainThreadQueue:
    def __init__(self, wake: Callback) -> None:
        self._wake = wake
        self._waiting: deque[tuple[Callback, bool, Future[Any]]] = deque()

    def submit(self, work: Callable[[], T], changes: bool) -> Future[T]:
        """Queues work, which never runs if its answer is cancelled in time."""
        if len(self._waiting) >= _MOST_WAITING:
            raise Refusal(503, NOT_ANSWERING)
        answer: Future[T] = Future()
        self._waiting.append((work, changes, answer))
        self._wake()
        return answer

    def run(self, attempt: Callable[[Callback], object]) -> None:
        """Runs what is waiting. Only work that `changes` things goes through `attempt`."""
        for _ in range(len(self._waiting)):
            work, changes, answer = self._waiting.popleft()
            if changes:
                attempt(partial(_run, work, changes, answer))
            else:
                _run(work, changes, answer)


def _run(work: Callback, changes: bool, answer: Future[Any]) -> None:
    if not answer.set_running_or_notify_cancel():
        return
    try:
        answer.set_result(work())
    except Exception as error:
        answer.set_exception(error)
        # A phone's mistake is told to that phone. A fault may have left the modes in any state.
        if changes and not isinstance(error, DuelstationError):
            raise
