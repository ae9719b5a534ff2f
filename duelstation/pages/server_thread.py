"""The server's thread. It does the slow imports itself, so that the screen never waits for them."""

import logging
import threading
from errno import EADDRINUSE, EADDRNOTAVAIL
from typing import TYPE_CHECKING

from duelstation.pages.main_thread import MainThreadQueue
from duelstation.pages.remote import Screen
from duelstation.session import Callback, Session
from duelstation.system.keys import Keys

if TYPE_CHECKING:
    from duelstation.pages.publisher import Publisher

RETRY_SECONDS = 1.0
_log = logging.getLogger(__name__)


class ServerThread(threading.Thread):
    """Runs the server. `publisher` is set while it serves, and `problem` says why it does not."""

    def __init__(
        self, place: tuple[str, int], session: Session, keys: Keys, screen: Screen, wake: Callback
    ) -> None:
        super().__init__(name="pages", daemon=True)
        self.place, self._session, self._keys, self._screen = place, session, keys, screen
        self.queue, self.stopping = MainThreadQueue(wake), threading.Event()
        self.publisher: Publisher | None = None
        self.problem: str | None = None
        self.start()

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                from duelstation.pages.app import App

                self._keys.load()
                app = App(self._session, self._keys, self._screen, self.queue, self.stopping)
                app.serve(self.place, self._serving)
            except Exception as error:  # whatever the cause, the games go on without the pages
                problem = self._explain(error)
                if problem != self.problem:
                    _log.warning("%s", problem)
                self.publisher, self.problem = None, problem
                self.stopping.wait(RETRY_SECONDS)

    def _serving(self, publisher: "Publisher") -> None:
        self.publisher, self.problem = publisher, None

    def _explain(self, error: Exception) -> str:
        address, port = self.place
        if isinstance(error, ImportError):
            cause = f"{error.name or error} is not installed"
        elif isinstance(error, OSError) and error.errno == EADDRINUSE:
            cause = f"another program is using port {port}"
        elif isinstance(error, OSError) and error.errno == EADDRNOTAVAIL:
            cause = f"this machine does not have the address {address}"
        else:
            cause = getattr(error, "strerror", None) or repr(error)
        return f"The phone pages cannot start: {cause}."
