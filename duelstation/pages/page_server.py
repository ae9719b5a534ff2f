"""The pages, as the main thread sees them."""

from duelstation.pages.remote import Screen
from duelstation.pages.server_thread import ServerThread
from duelstation.session import Callback, Session
from duelstation.system.keys import Keys


class PageServer:
    """Serves the pages while the settings say so. It calls `wake` when a phone is waiting."""

    def __init__(self, session: Session, keys: Keys, screen: Screen, wake: Callback) -> None:
        self._session, self.keys, self._screen, self._wake = session, keys, screen, wake
        self.thread: ServerThread | None = None
        self._stopping: list[ServerThread] = []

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
        settings = self._session.settings
        place = (settings["web.listen"], settings["web.port"]) if settings["web.enabled"] else None
        if self.thread and self.thread.place != place:
            self._stop()
        if place and not self.thread:
            self.thread = ServerThread(place, self._session, self.keys, self._screen, self._wake)
        if self.thread:
            self.thread.queue.run(self._session.attempt)

    def publish(self) -> None:
        """Tells the pages what the session now shows."""
        if self.thread and (publisher := self.thread.publisher):
            publisher.publish()

    def close(self) -> None:
        self._stop()
        for thread in self._stopping:
            thread.join(5)

    def _stop(self) -> None:
        """Stops without waiting: a server that follows on the same port tries until it is free."""
        if self.thread:
            self.thread.stopping.set()
            self._stopping = [*(old for old in self._stopping if old.is_alive()), self.thread]
        self.thread = None
