"""Keeps the cache of results complete and saved, so that a season's standings come at once."""

import threading
from collections.abc import Callable

from duelstation.evening import ResultCache, entry_of
from duelstation.journal import GAME, Journal
from duelstation.system.threads import StoppableThread

_PAUSE_SECONDS = 2.0
_REST_SECONDS = 0.0005  # after each replay, for the main thread
_SAVED_EVERY = 500  # games


class ResultKeeper(StoppableThread):
    """Replays each game that the cache lacks, newest first, but only while the lane is quiet."""

    def __init__(self, journal: Journal, cache: ResultCache, is_busy: Callable[[], bool]) -> None:
        self._journal = journal
        self._cache = cache
        self._is_busy = is_busy
        super().__init__("results", self._fill_until)

    def close(self) -> None:
        super().close()
        self._cache.save()

    def _fill_until(self, stopping: threading.Event) -> None:
        done_at = None
        self._cache.load(self._journal.contents.tonight)  # so that the main thread need not
        while not stopping.is_set():
            revision = self._journal.contents.revision
            if revision != done_at and not self._is_busy() and self._fill():
                done_at = revision
            self._cache.save()
            stopping.wait(_PAUSE_SECONDS)

    def _fill(self) -> bool:
        """Whether it got to the end."""
        contents = self._journal.contents
        replayed = 0
        for kept in reversed(list(contents.games.values())):
            fact = contents.facts[GAME].get(kept.id, {})
            if not kept.closed or self._cache.has(fact.get("evening", 1), kept.id):
                continue
            if self._is_busy() or self.stopping.wait(_REST_SECONDS):
                return False
            _ = entry_of(kept, fact, self._cache).result  # which puts it in the cache
            replayed += 1
            if replayed % _SAVED_EVERY == 0:
                self._cache.save()
        return True
