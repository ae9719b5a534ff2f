"""Slow answers, worked out off the main thread."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Generic, TypeVar

T = TypeVar("T")


class BackgroundResult(Generic[T]):
    """The result of `work` for the latest arguments. `last` keeps the one before, meanwhile."""

    def __init__(self, executor: Executor, work: Callable[..., T]) -> None:
        self._executor = executor
        self._work = work
        self._arguments: tuple[object, ...] = ()
        self._job: Future[T] | None = None
        self.last: T | None = None

    def get(self, *arguments: object) -> T | None:
        """The result, or None until it is ready."""
        if self._job is None or arguments != self._arguments:
            if self._job:
                self._job.cancel()
            self._arguments = arguments
            self._job = self._executor.submit(self._work, *arguments)
        if not self._job.done():
            return None
        self.last = self._job.result()
        return self.last
