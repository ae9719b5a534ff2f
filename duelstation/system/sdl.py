"""What the screen and the sound share when they open SDL again."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# SDL counts its event system's users without a lock, and video and audio are both among them.
STARTING_OR_STOPPING = threading.Lock()
_FIRST_WAIT = 1.0
_LONGEST_WAIT = 10.0


class Retries:
    """When to try a device again: soon at first, and then less often."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._due_at = float("-inf")
        self._wait = _FIRST_WAIT

    def is_due(self, now: float) -> bool:
        return now >= self._due_at

    def note_attempt(self, now: float) -> None:
        self._due_at = now + self._wait
        self._wait = min(2 * self._wait, _LONGEST_WAIT)


@contextmanager
def variable(name: str, value: str | None) -> Iterator[None]:
    """Sets an environment variable for a while, which is how a driver or a card is chosen."""
    before = os.environ.get(name)
    if value is not None:
        os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = before
