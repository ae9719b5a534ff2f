"""The station's end of the pages. Everything here runs on the screen's thread."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from duelstation._system.keys import KEYS_NAME, Keys
from duelstation._web.service import Service
from duelstation.devices.buttons import Press

if TYPE_CHECKING:
    from duelstation._ui.screen import Desk


class Link:
    """`wake` is called from the server's thread when a phone's command is waiting."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._place: tuple[str, int] | None = None
        self._service: Service | None = None
        self._stopping: list[Service] = []
        self.keys: Keys | None = None

    @property
    def problem(self) -> str | None:
        return self._service.problem if self._service else None

    @property
    def is_serving(self) -> bool:
        return self._service is not None and self._service.publisher is not None

    def requests(
        self, desk: "Desk", press: Callable[[Press], object]
    ) -> Iterator[Callable[[], object]]:
        """Follow the settings, and yield the phones' commands one by one."""
        settings = desk.settings
        place = (settings["web.listen"], settings["web.port"]) if settings["web.enabled"] else None
        if place != self._place:
            self._stop()
            if place:
                self.keys = self.keys or Keys(desk.data / KEYS_NAME)
                self._service = Service(place, self.keys, desk.clock, self._wake)
            self._place = place
        if self._service:
            yield from self._service.errands.take(desk, press)

    def publish(self, desk: "Desk", warning: str) -> None:
        """Tell the pages what the screen now shows."""
        if self._service and (publisher := self._service.publisher):
            publisher.publish(desk, warning)

    def close(self) -> None:
        self._stop()
        for service in self._stopping:
            service.join()
        if self.keys:
            self.keys.close()

    def _stop(self) -> None:
        """Without waiting: a server that follows on the same port keeps trying until it is free."""
        if self._service:
            self._service.stop()
            self._stopping = [*(old for old in self._stopping if old.is_alive), self._service]
        self._service = self._place = None
