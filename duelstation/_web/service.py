"""The server's thread. It does the slow imports itself, so that the screen never waits for them."""

import logging
import threading
from collections.abc import Callable
from errno import EADDRINUSE, EADDRNOTAVAIL
from typing import TYPE_CHECKING

from duelstation._system.keys import Keys
from duelstation._web.errands import Errands

if TYPE_CHECKING:
    from duelstation._web.publisher import Publisher

_RETRY_SECONDS = 1.0
_JOIN_SECONDS = 5.0
_log = logging.getLogger(__name__)


class Service:
    """`publisher` is set while the pages are being served, and `problem` says why they are not."""

    def __init__(
        self,
        place: tuple[str, int],
        keys: Keys,
        clock: Callable[[], float],
        wake: Callable[[], object],
    ) -> None:
        self.place, self.keys, self.clock = place, keys, clock
        self.errands = Errands(wake)
        self.publisher: Publisher | None = None
        self.problem: str | None = None
        self.stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        self._thread.start()

    @property
    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self.stopping.set()

    def join(self) -> None:
        self._thread.join(_JOIN_SECONDS)

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                from duelstation._web.server import serve

                self.keys.load()
                serve(self)
            except Exception as error:  # whatever the cause, the games go on without the pages
                problem = self._explain(error)
                if problem != self.problem:
                    _log.warning("%s", problem)
                self.problem = problem
                self.stopping.wait(_RETRY_SECONDS)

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
