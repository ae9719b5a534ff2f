"""Starts and stops the server's thread, as the settings say."""

import logging
from dataclasses import dataclass, field
from errno import EADDRINUSE, EADDRNOTAVAIL
from threading import Event
from typing import TYPE_CHECKING

from duelstation.pages.main_thread import MainThreadQueue
from duelstation.pages.remote import Pictured
from duelstation.session import Callback, Session
from duelstation.system.keys import Keys
from duelstation.system.threads import StoppableThread

if TYPE_CHECKING:
    from duelstation.pages.publisher import Publisher

RETRY_SECONDS = 1.0
_log = logging.getLogger(__name__)


@dataclass
class PageServer:
    """The pages, as the main thread sees them. It calls `wake` when a phone is waiting."""

    session: Session
    keys: Keys
    screen: Pictured
    wake: Callback
    thread: "ServerThread | None" = None
    _stopping: list["ServerThread"] = field(default_factory=list)

    @property
    def problem(self) -> str | None:
        return self.thread.problem if self.thread else None

    @property
    def is_serving(self) -> bool:
        return self.thread is not None and self.thread.publisher is not None

    def warnings(self) -> list[str]:
        return ["Phone pages are down"] if self.problem else []

    def take_requests(self) -> None:
        """Follows the settings, and carries out the phones' commands."""
        settings = self.session.settings
        place = (settings["web.listen"], settings["web.port"]) if settings["web.enabled"] else None
        if self.thread and self.thread.place != place:
            self._stop()
        if place and not self.thread:
            self.thread = ServerThread(self, place)
        if self.thread:
            self.thread.queue.run()

    def publish(self) -> None:
        """Tells the pages what the session now shows."""
        if self.thread and (publisher := self.thread.publisher):
            publisher.publish()

    def close(self) -> None:
        self._stop()
        for thread in self._stopping:
            thread.close()

    def _stop(self) -> None:
        """Stops without waiting: a server that follows on the same port tries until it is free."""
        if self.thread:
            self.thread.stopping.set()
            self._stopping = [*(old for old in self._stopping if old.is_alive()), self.thread]
        self.thread = None


class ServerThread(StoppableThread):
    """Runs the server. `publisher` is set while it serves, and `problem` says why it does not."""

    def __init__(self, pages: PageServer, place: tuple[str, int]) -> None:
        self._pages = pages
        self.place = place
        self.queue = MainThreadQueue(pages.wake, pages.session.attempt)
        self.publisher: Publisher | None = None
        self.problem: str | None = None
        super().__init__("pages", self._keep_serving, patience=5)

    def _keep_serving(self, stopping: Event) -> None:
        pages = self._pages
        while not stopping.is_set():
            try:
                from duelstation.pages.app import App  # here, so the screen never waits for it

                pages.keys.load()
                app = App(pages.session, pages.keys, pages.screen, self.queue, stopping)
                app.serve(*self.place, self._serving)
            except Exception as error:  # whatever the cause, the games go on without the pages
                problem = f"The phone pages cannot start: {_cause(error, *self.place)}."
                if problem != self.problem:
                    _log.warning("%s", problem)
                self.publisher = None
                self.problem = problem
                stopping.wait(RETRY_SECONDS)

    def _serving(self, publisher: "Publisher") -> None:
        self.publisher = publisher
        self.problem = None


def _cause(error: Exception, address: str, port: int) -> str:
    if isinstance(error, ImportError):
        return f"{error.name or error} is not installed"
    if isinstance(error, OSError) and error.errno == EADDRINUSE:
        return f"another program is using port {port}"
    if isinstance(error, OSError) and error.errno == EADDRNOTAVAIL:
        return f"this machine does not have the address {address}"
    return getattr(error, "strerror", None) or repr(error)
