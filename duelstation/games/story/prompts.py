"""What a story game needs next. Each prompt checks its own answer, which is one action."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from duelstation.cards import Card, format_cards
from duelstation.errors import RuleError, quoted
from duelstation.games.base import expect, read_number, read_text, shown_cards
from duelstation.record import Action


class Option(NamedTuple):
    """An answer to a choice. One that is not `listed` is legal, but left off the screen.

    `weight` is how often the simulator picks it. One that `is_rare` waits behind "more", and
    `button` names the one that it should have where each answer has its own. `short` is for
    that button, if a long name makes the label too wide.
    """

    word: str
    label: str
    note: str = ""
    weight: float = 1
    listed: bool = True
    is_rare: bool = False
    button: str = ""
    short: str = ""


def _word_among(options: Sequence[Option], word: str) -> str | None:
    words = [option.word for option in options]
    exact = [one for one in words if one == word]
    found = exact or [one for one in words if one.casefold() == word.casefold()]
    return found[0] if len(found) == 1 else None


@dataclass(frozen=True)
class Prompt:
    """A question, and the verb of the line that answers it."""

    verb: str
    question: str

    def read(self, action: Action) -> Any:
        """The answer in `action`; a DuelstationError if it is not a legal one."""
        if action.verb != self.verb:
            raise RuleError(f"The game is waiting for `{self.verb}`, not {quoted(action.verb)}.")
        return self._value(*expect(action, "ANSWER", 1))

    def _value(self, word: str) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Choice(Prompt):
    """One of some options. A line with a verb in `also` may come instead, and is passed on."""

    options: tuple[Option, ...]
    seconds: int = 0  # starts a clock on screen
    also: tuple[str, ...] = ()
    is_switches: bool = False  # it is asked again after each answer, so the cursor stays
    likely: str = ""  # the answer to start on, if that is not always the first
    is_pad: bool = False  # each answer has a button of its own, if there are few enough
    is_weighty: bool = False  # no answer is on NEXT, which is pressed from habit

    def read(self, action: Action) -> Any:
        return action if action.verb in self.also else super().read(action)

    def _value(self, word: str) -> str:
        found = _word_among(self.options, word)
        if found is None:
            words = ", ".join(option.word for option in self.options)
            raise RuleError(f"`{self.verb}` takes {words} here, not {quoted(word)}.")
        return found


@dataclass(frozen=True)
class Number(Prompt):
    allowed: range
    usual: int
    is_pad: bool = False  # it is keyed like a card, and not stepped to

    def _value(self, word: str) -> int:
        return read_number(word, self.allowed, "This question")


@dataclass(frozen=True)
class Text(Prompt):
    """A name or a phrase. There is always a suggestion, so nobody has to spell with buttons."""

    suggestions: tuple[str, ...]
    taken: tuple[str, ...] = ()
    is_person: bool = False  # a player's own name, which the roster may have

    def _value(self, word: str) -> str:
        text = read_text(word, "This question")
        if text.casefold() in map(str.casefold, self.taken):
            raise RuleError(f"{quoted(text)} is already taken.")
        return text


@dataclass(frozen=True)
class Draw(Prompt):
    """A card, from those `allowed`. The station may deal only from `stock`, if there is one.

    The `options` are answers that may be given in place of a card.
    """

    allowed: tuple[Card, ...]
    stock: tuple[Card, ...] = ()
    options: tuple[Option, ...] = ()
    drawer: str = ""  # by name, unless the whole table draws it

    def _value(self, word: str) -> Card | str:
        if other := _word_among(self.options, word):
            return other
        cards, _ = shown_cards([word])
        if len(cards) != 1 or cards[0] not in self.allowed:
            hint = f"; it is one of {format_cards(self.allowed)}" if len(self.allowed) < 14 else ""
            raise RuleError(f"{quoted(word)} cannot be this card{hint}.")
        return cards[0]


@dataclass(frozen=True)
class Roll(Prompt):
    sides: int

    def _value(self, word: str) -> int:
        return read_number(word, range(1, self.sides + 1), "This roll")
