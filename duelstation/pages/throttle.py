"""Slows guesses at the PIN, or requests, for each address and for all of them together."""

from collections.abc import Callable
from typing import NamedTuple


class Rate(NamedTuple):
    """So many tries at once, and then one in so many seconds."""

    burst: int
    seconds: float


EACH = Rate(5, 30)
ALL = Rate(20, 10)


class Throttle:
    """The waits between tries. Each adds to a debt of time, which the clock pays off."""

    def __init__(self, clock: Callable[[], float], each: Rate = EACH, every: Rate = ALL) -> None:
        self._clock = clock
        self._each = each
        self._every = every
        self._paid_at: dict[str, float] = {}

    def wait(self, address: str) -> float:
        """The seconds until this address may try again."""
        now = self._clock()
        debts = [(self._paid_at.get(key, now) - now, rate) for key, rate in self._accounts(address)]
        return max(0, *(debt - (rate.burst - 1) * rate.seconds for debt, rate in debts))

    def count(self, address: str) -> None:
        now = self._clock()
        self._paid_at = {key: when for key, when in self._paid_at.items() if when > now}
        for key, rate in self._accounts(address):
            self._paid_at[key] = self._paid_at.get(key, now) + rate.seconds

    def forgive(self) -> None:
        self._paid_at.clear()

    def _accounts(self, address: str) -> list[tuple[str, Rate]]:
        return [(f"from {address}", self._each), ("from anywhere", self._every)]
