"""Work that the server's thread hands to the screen's, which alone may touch the station."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from duelstation.devices.buttons import Press
from duelstation.errors import DuelstationError

if TYPE_CHECKING:
    from duelstation._ui.screen import Desk

_MOST_WAITING = 64
T = TypeVar("T")


class Refusal(DuelstationError):
    """A request that is turned down, with the HTTP status that says so."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Console(NamedTuple):
    """The station, as an errand finds it."""

    desk: "Desk"
    press: Callable[[Press], object]


class _Errand(NamedTuple):
    work: Callable[[Console], Any]
    changes: bool
    answer: Future[Any]


class Errands:
    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._waiting: deque[_Errand] = deque()

    def send(self, work: Callable[[Console], T], changes: bool) -> Future[T]:
        """An errand whose answer is cancelled in time is never run."""
        if len(self._waiting) >= _MOST_WAITING:
            raise Refusal(503, "The station is not answering, so nothing was done.")
        errand = _Errand(work, changes, Future())
        self._waiting.append(errand)
        self._wake()
        return errand.answer

    def take(
        self, desk: "Desk", press: Callable[[Press], object]
    ) -> Iterator[Callable[[], object]]:
        """Those that only read are run here, as they call for no redrawing."""
        for _ in range(len(self._waiting)):
            errand, console = self._waiting.popleft(), Console(desk, press)
            if errand.changes:
                yield partial(_run, errand, console)
            else:
                _run(errand, console)


def _run(errand: _Errand, console: Console) -> None:
    if not errand.answer.set_running_or_notify_cancel():
        return
    try:
        errand.answer.set_result(errand.work(console))
    except Exception as error:
        errand.answer.set_exception(error)
        # A phone's mistake is told to that phone. A fault may have left the screens in any state.
        if errand.changes and not isinstance(error, DuelstationError):
            raise
