"""What every game provides, and the helpers that they share for reading actions."""

import unicodedata
from collections.abc import Sequence
from typing import Any, Protocol, Self

from duelstation.cards import Card, split_cards
from duelstation.errors import RuleError, quoted
from duelstation.record import Action


class State(Protocol):
    """A moment in a game. It never changes, and holds no chance, clock or device."""

    @property
    def over(self) -> bool: ...

    def apply(self, action: Action) -> Self:
        """The state after `action`; a DuelstationError if the rules refuse it."""

    def report(self) -> dict[str, Any]:
        """What `replay --json` prints."""

    def summary(self) -> str:
        """What `replay` prints."""

    def folded(self) -> Self:
        """What to keep of a moment long past. Only a large state has anything to leave out."""
        return self

    def unfolded(self) -> Self:
        """The whole of a folded state again."""
        return self


def expect(action: Action, usage: str, least: int, most: int | None = None) -> tuple[str, ...]:
    """The action's arguments, if there are as many as its usage allows."""
    if not least <= len(action.args) <= (least if most is None else most):
        raise RuleError(f"Write this action as `{f'{action.verb} {usage}'.strip()}`.")
    return action.args


def whole_number(text: str, what: str, low: int, high: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and low <= int(text) <= high):
        raise RuleError(f"{what} must be a whole number from {low} to {high}, not {quoted(text)}.")
    return int(text)


def read_number(word: str, allowed: range, what: str) -> int:
    """A story's number, which unlike a fight's `whole_number` may have a sign."""
    digits = word[1:] if word.startswith(("+", "-")) else word
    if not (digits.isascii() and digits.isdigit() and len(word) < 10 and int(word) in allowed):
        limits = f"from {allowed[0]} to {allowed[-1]}"
        raise RuleError(f"{what} takes a whole number {limits}, not {quoted(word)}.")
    return int(word)


def read_text(word: str, what: str, longest: int = 100) -> str:
    text = word.strip()
    if not 0 < len(text) <= longest or any(unicodedata.category(c) == "Cc" for c in text):
        raise RuleError(f"{what} takes 1 to {longest:,} characters, and no control characters.")
    return text


def shown_cards(args: Sequence[str]) -> tuple[tuple[Card, ...], frozenset[int]]:
    """The cards of a `show`, and the places of those marked unsure with a `?`."""
    words = split_cards(" ".join(args))
    unsure = frozenset(place for place, word in enumerate(words) if word.endswith("?"))
    return tuple(Card.parse(word.removesuffix("?")) for word in words), unsure


def show_action(cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> Action:
    words = (f"{card}?" if place in unsure else card for place, card in enumerate(cards))
    return Action.of("show", *words)
