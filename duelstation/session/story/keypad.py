"""Keys one card beside a story's board: its rank by stepping, and its suit with one press."""

from collections.abc import Callable, Sequence
from functools import partial

from duelstation.cards import BLACK_JOKER, JOKER, RED_JOKER, Card, suit_name
from duelstation.devices.buttons import Button
from duelstation.evening import KnownPack
from duelstation.session.modes import Control, Controls

_SUIT_BUTTONS = Button.HIT, Button.DODGE, Button.PLUS, Button.MINUS
_JOKERS = {RED_JOKER: "Red joker", BLACK_JOKER: "Black joker"}


class Keypad:
    """It offers only the `allowed` cards, and asks for no suit where there is only one."""

    def __init__(
        self, allowed: Sequence[Card], pack: KnownPack, accept: Callable[[Card], object]
    ) -> None:
        self.pack = pack
        self._allowed = allowed
        self._accept = accept
        self._ranks = sorted({card.rank for card in allowed})
        self._place = len(self._ranks) // 2
        self.is_on_suit = False

    @property
    def rank(self) -> int:
        return self._ranks[self._place]

    @property
    def cards(self) -> list[Card]:
        """Those that it could still be."""
        if self.rank == JOKER.rank and JOKER in self._allowed:
            return [JOKER]
        return [card for card in self._allowed if card.rank == self.rank]

    def controls(self) -> Controls:
        if not self.is_on_suit:
            return {
                Button.PLUS: Control("higher", partial(self._step, 1)),
                Button.MINUS: Control("lower", partial(self._step, -1)),
                Button.NEXT: Control("this rank", self._choose_rank),
            }
        suits = {}
        for card in self.cards:
            label = _JOKERS.get(card, suit_name(card.suit, self.pack.deck))
            suits[_SUIT_BUTTONS[card.suit]] = Control(label, partial(self._accept, card))
        return suits | {Button.BACK: Control("the rank", partial(self._step, 0))}

    def _step(self, step: int) -> None:
        self._place = (self._place + step) % len(self._ranks)
        self.is_on_suit = False

    def _choose_rank(self) -> None:
        if len(self.cards) == 1:
            self._accept(self.cards[0])
        else:
            self.is_on_suit = True
