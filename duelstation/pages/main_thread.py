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
ANSWER_SECONDS = 5  # how long the main thread is waited for
NOT_ANSWERING = "The station is not answering, so nothing was done."
T = TypeVar("T")


class MainThreadQueue:
    """The waiting work. Only what changes the lane or the evening goes through `attempt`."""

    def __init__(self, wake: Callback, attempt: Callable[[Callback], object]) -> None:
        self._wake = wake
        self._attempt = attempt
        self._waiting: deque[Callback] = deque()

    def submit(self, work: Callable[[], T], changes: bool) -> Future[T]:
        """Queues work, which never runs if its answer is cancelled in time."""
        if len(self._waiting) >= _MOST_WAITING:
            raise Refusal(503, NOT_ANSWERING)
        answer: Future[T] = Future()
        job = partial(_run, work, changes, answer)
        self._waiting.append(partial(self._attempt, job) if changes else job)
        self._wake()
        return answer

    def run(self) -> None:
        for _ in range(len(self._waiting)):
            job = self._waiting.popleft()
            job()


async def answer_of(job: Future[T]) -> T:
    """Waits for a job. If the main thread is stuck it is called off, and cannot happen later."""
    import asyncio  # slow to import, and the server has by now

    answer = asyncio.wrap_future(job)
    await asyncio.wait([answer], timeout=ANSWER_SECONDS)
    if job.cancel():
        raise Refusal(503, NOT_ANSWERING)
    return await answer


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
