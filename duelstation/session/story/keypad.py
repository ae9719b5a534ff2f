"""Keys a card or a number beside a story's board. Each press keeps a quarter of what is left."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Generic, TypeVar

from duelstation.cards import BLACK_JOKER, JOKER, RED_JOKER, Card, rank_name, suit_name
from duelstation.devices.buttons import Button
from duelstation.evening import KnownPack
from duelstation.session.modes import Control, Controls

T = TypeVar("T", bound=int)
_KEYS = Button.HIT, Button.DODGE, Button.PLUS, Button.MINUS
_JOKERS = {RED_JOKER: "Red joker", BLACK_JOKER: "Black joker"}


def _in_quarters(values: Sequence[int]) -> list[Sequence[int]]:
    size, larger = divmod(len(values), len(_KEYS))
    starts = [size * place + min(place, larger) for place in range(len(_KEYS) + 1)]
    return [values[start:end] for start, end in pairwise(starts) if start < end]


class Keypad(Generic[T]):
    """One of the `allowed` numbers."""

    def __init__(self, allowed: Sequence[T], accept: Callable[[T], object]) -> None:
        self._accept = accept
        self.allowed = list(allowed)
        self._steps = [self.allowed]  # what it could be at first, and after each press

    @property
    def is_begun(self) -> bool:
        return len(self._steps) > 1

    @property
    def left(self) -> list[T]:
        return self._steps[-1]

    @property
    def words(self) -> str:
        """What to press now."""
        return "Press the button that has the number."

    @property
    def keys(self) -> dict[Button, tuple[str, list[T]]]:
        """Each button's label, and what it leaves."""
        keys = {}
        for button, part in zip(_KEYS, _in_quarters(self.left), strict=False):
            label = f"{part[0]} to {part[-1]}" if len(part) > 2 else " or ".join(map(str, part))
            keys[button] = label, [value for value in self.left if value in part]
        return keys

    def controls(self) -> Controls:
        controls = {
            button: Control(label, partial(self._keep, part))
            for button, (label, part) in self.keys.items()
        }
        if self.is_begun:
            controls[Button.BACK] = Control("back", self._steps.pop)
        return controls

    def _keep(self, part: list[T]) -> None:
        if len(part) == 1:
            self._accept(part[0])
        else:
            self._steps.append(part)


class CardPad(Keypad[Card]):
    """The rank, and then the suit, which always has the same button."""

    def __init__(
        self, allowed: Sequence[Card], pack: KnownPack, accept: Callable[[Card], object]
    ) -> None:
        # A game that takes a plain joker asks for its colour, if that matters.
        cards = [card for card in allowed if card not in _JOKERS or JOKER not in allowed]
        super().__init__(sorted(cards), accept)
        self.pack = pack

    @property
    def _ranks(self) -> list[int]:
        return sorted({card.rank for card in self.left})

    @property
    def words(self) -> str:
        if len(self._ranks) == 1:
            return f"{self.rank_label(self.left[0])}: now press its suit."
        return "Now press its rank." if self.is_begun else "Press the button that has its rank."

    def rank_label(self, card: Card) -> str:
        return rank_name(card.rank, self.pack.deck)

    def suit_label(self, card: Card) -> str:
        return _JOKERS.get(card, suit_name(card.suit, self.pack.deck))

    @property
    def keys(self) -> dict[Button, tuple[str, list[Card]]]:
        if len(self._ranks) == 1:
            return {_KEYS[card.suit]: (self.suit_label(card), [card]) for card in self.left}
        keys = {}
        for button, ranks in zip(_KEYS, _in_quarters(self._ranks), strict=False):
            label = ", ".join(rank_name(rank, self.pack.deck) for rank in ranks)
            keys[button] = label, [card for card in self.left if card.rank in ranks]
        return keys
