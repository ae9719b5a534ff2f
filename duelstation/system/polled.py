"""A value that a thread keeps fresh, for a caller that must not wait for it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from duelstation.system.threads import StoppableThread, every

T = TypeVar("T")
POLL_SECONDS = 0.5


class Polled(StoppableThread, Generic[T]):
    """`latest` is what `read` last gave. Only the first reading is on the caller's thread."""

    def __init__(self, read: Callable[[], T], name: str) -> None:
        self._read = read
        self.latest = read()
        super().__init__(name, every(POLL_SECONDS, self._refresh))

    def _refresh(self) -> None:
        with suppress(OSError):  # a device's folder can go while it is being listed
            self.latest = self._read()
