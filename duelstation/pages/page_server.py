"""The pages, as the main thread sees them."""

from dataclasses import dataclass, field

from duelstation.pages.remote import Pictured
from duelstation.pages.server_thread import ServerThread
from duelstation.session import Callback, Session
from duelstation.system.keys import Keys


@dataclass
class PageServer:
    """Serves the pages while the settings say so. It calls `wake` when a phone is waiting."""

    session: Session
    keys: Keys
    screen: Pictured
    wake: Callback
    thread: ServerThread | None = None
    _stopping: list[ServerThread] = field(default_factory=list)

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
            self.thread = ServerThread(place, self.session, self.keys, self.screen, self.wake)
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
