"""Long work on a worker's thread, which must leave the interpreter free for the main one."""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

from duelstation.evening import Entry, Evening

_WORK_SECONDS = 0.001
_REST_SECONDS = 0.0002


@dataclass
class PacedEntries:
    """An evening's games, or all, read with rests. Once `stopping` is set, `error` ends that.

    Without rests, the screen and the journal would wait for the interpreter after every call that
    lets go of it.
    """

    snapshot: Evening
    number: int | None
    stopping: threading.Event
    error: Exception

    def __iter__(self) -> Iterator[Entry]:
        history = self.snapshot.history
        rested = time.monotonic()
        for game_id in history.ids(self.number):
            yield history.entry(game_id)
            if time.monotonic() - rested > _WORK_SECONDS:
                if self.stopping.wait(_REST_SECONDS):
                    raise self.error
                rested = time.monotonic()
