"""The station's own dealer. It is seeded, so that an undo gives no second chance."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from duelstation.cards import DECK, Card
from duelstation.devices.feed import Frame
from duelstation.games.story import Draw, StoryPrompt, random_answer
from duelstation.record import Action
from duelstation.vision import Array

_FRAMES_A_SECOND = 10
_RAISING_SECONDS = 0.9


def deal_or_roll(game_id: str, prompt: StoryPrompt) -> Action:
    question = prompt.question
    assert question is not None
    if isinstance(question, Draw):
        question = replace(question, options=())
    return random_answer(question, random.Random(f"{game_id} {prompt.draws}"))


class PracticeCamera:
    """The practice duel's `Source` of frames: it sees drawn pictures of dealt hands."""

    def __init__(self, draw_hand: Callable[[Sequence[Card]], Array]) -> None:
        self._seed = random.getrandbits(32)
        self._draw_hand = draw_hand
        self._moment: object = None
        self._empty = self._picture = draw_hand([])
        self._since = 0.0

    def deal(self, deck_name: object, held: int, count: int) -> list[Card]:
        """The top cards of a deck that has so many left."""
        deck = random.Random(f"{self._seed} {deck_name}").sample(DECK, len(DECK))
        return [deck[(held - 1 - place) % len(deck)] for place in range(count)]

    def hold_up(self, moment: object, cards: Sequence[Card]) -> None:
        """Shows cards. At each new moment the view empties first, as between two real hands."""
        if moment != self._moment:
            self._moment = moment
            self._since = time.monotonic()
            self._picture = self._draw_hand(cards)

    @property
    def latest(self) -> Frame:
        now = time.monotonic()
        is_raised = now - self._since > _RAISING_SECONDS
        return Frame(int(now * _FRAMES_A_SECOND), self._picture if is_raised else self._empty)

    def latest_since(self, moment: float) -> Frame:
        return self.latest

    def hurry(self) -> None:
        """It never rests."""
