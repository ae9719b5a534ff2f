"""The server's thread. It does the slow imports itself, so that the screen never waits for them."""

import logging
from errno import EADDRINUSE, EADDRNOTAVAIL
from functools import partial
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


class ServerThread(StoppableThread):
    """Runs the server. `publisher` is set while it serves, and `problem` says why it does not."""

    def __init__(
        self, place: tuple[str, int], session: Session, keys: Keys, screen: Pictured, wake: Callback
    ) -> None:
        self.place = place
        self.queue = MainThreadQueue(wake, session.attempt)
        self.publisher: Publisher | None = None
        self.problem: str | None = None
        super().__init__("pages", partial(self._keep_serving, session, keys, screen), patience=5)

    def _keep_serving(self, session: Session, keys: Keys, screen: Pictured, stop: Event) -> None:
        while not stop.is_set():
            try:
                from duelstation.pages.app import App

                keys.load()
                App(session, keys, screen, self.queue, stop).serve(*self.place, self._serving)
            except Exception as error:  # whatever the cause, the games go on without the pages
                problem = f"The phone pages cannot start: {_cause(error, *self.place)}."
                if problem != self.problem:
                    _log.warning("%s", problem)
                self.publisher = None
                self.problem = problem
                stop.wait(RETRY_SECONDS)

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
