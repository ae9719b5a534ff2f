"""The station's end of the pages. Everything here runs on the screen's thread."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from duelstation.devices.buttons import Press

if TYPE_CHECKING:
    from duelstation._ui.screen import Desk


class Link:
    """`wake` is called from another thread when a phone's command is waiting."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._pending: deque[Callable[[], object]] = deque()
        self.problem: str | None = None

    def requests(
        self, desk: "Desk", press: Callable[[Press], object]
    ) -> Iterator[Callable[[], object]]:
        """Follow the settings, and yield the phones' commands one by one."""
        while self._pending:
            yield self._pending.popleft()

    def publish(self, desk: "Desk", warning: str) -> None:
        """Tell the pages what the screen now shows."""

    def close(self) -> None:
        self._pending.clear()
