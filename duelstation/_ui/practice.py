"""A stand-in camera for the practice duel: it sees drawn pictures of dealt hands."""

import random
import time
from collections.abc import Sequence

from duelstation._look.fan import draw_fan
from duelstation.cards import DECK, Card
from duelstation.vision import Array

_FRAMES_A_SECOND = 10
_RAISING_SECONDS = 0.9


class PracticeCamera:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._moment: object = None
        self._empty = self._picture = draw_fan([])
        self._since = 0.0

    def deal(self, name: str, held: int, count: int) -> list[Card]:
        """The top cards of a deck with so many left: the same again after an undo."""
        deck = random.Random(f"{self._seed} {name}").sample(DECK, len(DECK))
        return [deck[(held - 1 - place) % len(deck)] for place in range(count)]

    def hold_up(self, moment: object, cards: Sequence[Card]) -> None:
        """At each new moment the view empties first, as it would between two real hands."""
        if moment != self._moment:
            self._moment, self._picture, self._since = moment, draw_fan(cards), time.monotonic()

    @property
    def latest(self) -> tuple[int, Array]:
        now = time.monotonic()
        raised = now - self._since > _RAISING_SECONDS
        return int(now * _FRAMES_A_SECOND), self._picture if raised else self._empty
