"""Keeps the cache of results complete and saved, so that a season's standings come at once."""

import threading
from collections.abc import Callable

from duelstation.evening import ResultCache, entry_of
from duelstation.journal import GAME, Journal

_PAUSE_SECONDS = 2.0
_REST_SECONDS = 0.0005  # after each replay, for the main thread
_SAVED_EVERY = 500  # games


class ResultKeeper:
    """Replays each game that the cache lacks, newest first, but only while the lane is quiet."""

    def __init__(self, journal: Journal, cache: ResultCache, is_busy: Callable[[], bool]) -> None:
        self._journal, self._cache, self._is_busy = journal, cache, is_busy
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="results", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(3)
        self._cache.save()

    def _run(self) -> None:
        done_at = None
        self._cache.load(self._journal.contents.tonight)  # so that the main thread need not
        while not self._stop.is_set():
            revision = self._journal.contents.revision
            if revision != done_at and not self._is_busy() and self._fill():
                done_at = revision
            self._cache.save()
            self._stop.wait(_PAUSE_SECONDS)

    def _fill(self) -> bool:
        """Whether it got to the end."""
        contents, replayed = self._journal.contents, 0
        for kept in reversed(list(contents.games.values())):
            fact = contents.facts[GAME].get(kept.id, {})
            if not kept.closed or self._cache.has(fact.get("evening", 1), kept.id):
                continue
            if self._is_busy() or self._stop.wait(_REST_SECONDS):
                return False
            _ = entry_of(kept, fact, self._cache).result  # which puts it in the cache
            replayed += 1
            if replayed % _SAVED_EVERY == 0:
                self._cache.save()
        return True
