"""Tells how long ago a page last heard from the station, by the station's monotonic clock alone."""

import secrets
from collections.abc import Callable

from duelstation.pages.refusal import Refusal


class Stamps:
    """Stamps for the messages to a page, the latest of which comes back with each command."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._start = clock()
        self._run = secrets.token_hex(6)  # a stamp from before a restart is never good

    def now(self) -> str:
        return f"{self._run}-{self._milliseconds()}"

    def check(self, stamp: str, seconds: float) -> None:
        run, _, then = stamp.partition("-")
        is_ours = run == self._run and then.isascii() and then.isdigit()
        if not (is_ours and 0 <= self._milliseconds() - int(then) <= seconds * 1000):
            raise Refusal(409, "That reached the station too late, so nothing was done.")

    def _milliseconds(self) -> int:
        return round((self._clock() - self._start) * 1000)
