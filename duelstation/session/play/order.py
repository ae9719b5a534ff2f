"""Remembers words that must not be missed, so that they can be said again if they are cut short."""

import math
from collections.abc import Sequence

from duelstation.games import spoken
from duelstation.games.events import Event
from duelstation.games.spoken import Speech

_LEAD_IN_SECONDS = 1.0  # for an effect, and a few words that come first


class Order:
    """The latest order. It is owed from when it is interrupted until it is repeated.

    Once the game has moved on, it would sound like a new one: start another `Order` then.
    """

    def __init__(self) -> None:
        self._words: Speech = ()
        self._ends_at = -math.inf
        self._is_owed = False

    def note(self, events: Sequence[Event], now: float) -> None:
        """Takes events that are about to be said, in place of whatever was being said."""
        self.interrupt(now)
        if words := tuple(part for event in events for part in event.order):
            self._begin(words, now)

    def interrupt(self, now: float) -> None:
        self._is_owed |= now < self._ends_at

    def repeat(self, now: float) -> Speech:
        """The words to say now, if any are owed."""
        if not self._is_owed:
            return ()
        self._begin(self._words, now)
        return self._words

    def _begin(self, words: Speech, now: float) -> None:
        self._words = words
        self._is_owed = False
        self._ends_at = now + _LEAD_IN_SECONDS + spoken.seconds(words)
