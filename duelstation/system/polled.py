"""A value that a thread keeps fresh, for a caller that must not wait for it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")
POLL_SECONDS = 0.5


class Polled(Generic[T]):
    """`latest` is what `read` last gave. Only the first reading is on the caller's thread."""

    def __init__(self, read: Callable[[], T], name: str) -> None:
        self.latest, self._read = read(), read
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(3)

    def _run(self) -> None:
        while not self._stop.wait(POLL_SECONDS):
            with suppress(OSError):  # a device's folder can go while it is being listed
                self.latest = self._read()
