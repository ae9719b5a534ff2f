"""Slow work with the stick, on a thread of its own, and the mode that waits for it."""

import logging
import threading
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from duelstation.devices.buttons import Button
from duelstation.errors import DuelstationError
from duelstation.games.events import EventKind
from duelstation.games.spoken import Speech
from duelstation.session.modes import Controls, ModeStack, Page, TextPages, Wait

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Job(Wait, Generic[T]):
    """Waits for `work`, and gives its result to `then`. A refusal is shown as a page."""

    words = "Leave the stick in until this has finished."

    def __init__(self, title: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self.title = title
        self._then = then
        self.result: Future[T] = Future()
        self.is_seen = False
        # A daemon, so that a stick that hangs cannot keep the station from shutting down.
        threading.Thread(target=self._run, args=[work], name="stick", daemon=True).start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self.result.set_result(work())
        except Exception as error:
            self.result.set_exception(error)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return (self.words,)

    def controls(self) -> Controls:
        return {Button.BACK: self.back("leave it running", self._leave)}

    def _leave(self) -> None:
        self.stack.close(self.stack[-2])  # what began it: the stick's menu would open this again

    def tick(self) -> Hashable:
        if self.result.done():
            self.is_seen = True
            self.close()
            try:
                self._then(self.result.result())
            except DuelstationError as error:
                _log.warning("%s failed. %s", self.title, printable(str(error)))
                self.stack.open(_Outcome("That did not work", printable(str(error))))
        return None


class _Outcome(TextPages):
    """One page, which is read out in full when there is no screen."""

    def __init__(self, title: str, words: str) -> None:
        super().__init__([Page(title, words)])
        self.title = title
        self._words = words

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return (" ".join(self._words.split()),)


class Jobs:
    """The one job at a time. If it is left running, its outcome waits until someone comes back."""

    def __init__(self, modes: ModeStack) -> None:
        self._modes = modes
        self._last: Job[Any] | None = None

    @property
    def unseen(self) -> Job[Any] | None:
        return self._last if self._last and not self._last.is_seen else None

    def start(self, title: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._last = Job(title, work, then)
        self._modes.open(self._last)

    def save(self, title: str, work: Callable[[], str]) -> None:
        """Starts a job that ends by saying what it has put on the stick."""

        def tell(saved: str) -> None:
            self._modes.open(_Outcome("Saved", f"{saved}\n\nThe stick can be pulled out."))

        self.start(title, work, tell)

    def warnings(self) -> list[str]:
        job = self.unseen
        if job is None or job is self._modes.top:
            return []
        return ["See Station > USB stick" if job.result.done() else "Leave the USB stick in"]


def printable(text: str) -> str:
    """A file's name may hold bytes that are no letter, and that no font can draw."""
    return text.encode(errors="replace").decode()
