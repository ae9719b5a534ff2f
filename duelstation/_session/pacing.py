"""Long work on a worker's thread, which must leave the interpreter free for the main one."""

import threading
import time
from collections.abc import Iterable, Iterator

from duelstation.evening import Entry

_WORK_SECONDS = 0.001
_REST_SECONDS = 0.0002


class PacedEntries(list[Entry]):
    """Games that are gone through with rests. Once `stopping` is set, `error` ends that.

    Without rests, the screen and the journal would wait for the interpreter after every call that
    lets go of it.
    """

    def __init__(
        self, entries: Iterable[Entry], stopping: threading.Event, error: Exception
    ) -> None:
        super().__init__(entries)
        self._stopping, self._error = stopping, error

    def __iter__(self) -> Iterator[Entry]:
        rested = time.monotonic()
        for entry in super().__iter__():
            yield entry
            if time.monotonic() - rested > _WORK_SECONDS:
                if self._stopping.wait(_REST_SECONDS):
                    raise self._error
                rested = time.monotonic()
