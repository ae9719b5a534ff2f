"""Entering a number, cards or a name with the buttons or a keyboard."""

import math
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from duelstation.cards import JOKER, Card, Wanted, check_twins, suit_name
from duelstation.devices.buttons import Button
from duelstation.errors import CardError
from duelstation.evening import KnownPack
from duelstation.games import spoken
from duelstation.games.events import EventKind
from duelstation.games.huckster.limits import MAX_NAME
from duelstation.games.spoken import Speech
from duelstation.session.modes.mode import Control, Controls, Mode

TakeNumber = Callable[[int], object]
_PEEK_SECONDS = 2.0


def within(allowed: Sequence[int], value: int) -> int:
    """The allowed number nearest to this one."""
    return max(allowed[0], min(allowed[-1], value))


def number_controls(allowed: range, change: TakeNumber) -> Controls:
    """PLUS and MINUS step a number by one; on a long range, HIT and DODGE do by ten."""
    steps = {Button.PLUS: 1, Button.MINUS: -1}
    if len(allowed) > 20:
        steps |= {Button.HIT: 10, Button.DODGE: -10}
    return {button: Control(f"{step:+}", partial(change, step)) for button, step in steps.items()}


@dataclass
class Peek:
    """A look at a secret, which lasts a moment."""

    _clock: Callable[[], float]
    _until: float = -math.inf

    @property
    def is_open(self) -> bool:
        return self._clock() < self._until

    def added_to(self, control: Control) -> Control:
        """The control, with the look as what holding it does."""
        return control._replace(held=Control("peek", self._open))

    def _open(self) -> None:
        self._until = self._clock() + _PEEK_SECONDS


@dataclass(eq=False)
class NumberEntry(Mode):
    title: str = field()
    value: int
    _allowed: range
    _accept: TakeNumber
    note: str = ""
    _typed: str = ""

    takes_digits = True

    @property
    def shown(self) -> str:
        return str(self.value)

    def controls(self) -> Controls:
        steps = number_controls(self._allowed, self._step)
        return super().controls() | steps | {Button.NEXT: Control("accept", self._done)}

    def spoken_title(self) -> Speech:
        return ()  # the row that led here has just said it

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return spoken.number(self.value)

    def type(self, text: str) -> None:
        if text.isascii() and text.isdigit():
            longer = self._typed + text
            self._typed = longer if int(longer) <= self._allowed[-1] else text
            self.value = within(self._allowed, int(self._typed))

    def _step(self, step: int) -> None:
        self.value = within(self._allowed, self.value + step)
        self._typed = ""

    def _done(self) -> None:
        self.close()
        self._accept(self.value)


class SecretNumberEntry(NumberEntry):
    """A number that stays off the screen, unless the referee holds NEXT."""

    def on_open(self) -> None:
        self._peek = Peek(self.stack.clock)
        self._is_touched = False
        self.note = f"A secret. It starts at {self.value}: count your presses from there."

    @property
    def shown(self) -> str:
        return super().shown if self._peek.is_open else "?"

    def controls(self) -> Controls:
        controls = super().controls()
        return controls | {Button.NEXT: self._peek.added_to(controls[Button.NEXT])}

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return (self.note,)  # the players hear whatever is said

    def tick(self) -> Hashable:
        return self.shown

    def type(self, text: str) -> None:
        self._is_touched |= text.isdigit()
        super().type(text)

    def _step(self, step: int) -> None:
        self._is_touched = True
        super()._step(step)

    def _done(self) -> None:
        """Its start is not the present secret, which a mere look must not replace."""
        self.close()
        if self._is_touched:
            self._accept(self.value)


@dataclass(eq=False)
class CardEntry(Mode):
    """Cards, each keyed as a rank and then a suit. The screen draws so many `places` for them."""

    title: str = field()
    wanted: Wanted
    places: int
    pack: KnownPack
    _accept: Callable[[list[Card]], object]
    cards: list[Card] = field(default_factory=list)
    rank: int = 6  # an eight, in the middle
    suit: int = 0
    is_on_suit: bool = False

    @property
    def rank_count(self) -> int:
        return 14 if self.wanted.jokers else 13

    def controls(self) -> Controls:
        what = "suit" if self.is_on_suit else "rank"
        return {
            Button.PLUS: Control(f"next {what}", partial(self._step, 1)),
            Button.MINUS: Control(f"{what} before", partial(self._step, -1)),
            Button.NEXT: Control(f"this {what}", self._choose),
            Button.BACK: self.back(action=self._step_back),
        }

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        if self.is_on_suit:
            return (suit_name(self.suit, self.pack.deck),)
        return (spoken.rank(self.rank, self.pack.deck),)

    def choose_rank(self, rank: int) -> None:
        self.rank = rank
        self.is_on_suit = False
        self._choose()

    def choose_suit(self, suit: int) -> None:
        self.suit = suit
        self.is_on_suit = self.rank != JOKER.rank
        self._choose()

    def _step(self, step: int) -> None:
        if self.is_on_suit:
            self.suit = (self.suit + step) % 4
        else:
            self.rank = (self.rank + step) % self.rank_count

    def _choose(self) -> None:
        if not self.is_on_suit and self.rank != JOKER.rank:
            self.is_on_suit = True
            return
        cards = [*self.cards, JOKER if self.rank == JOKER.rank else Card.of(self.rank, self.suit)]
        if cards.count(JOKER) > self.wanted.jokers:
            raise CardError("This deck has no more jokers.")
        check_twins([card for card in cards if not card.is_joker], self.wanted.decks)
        self.cards = cards
        self.is_on_suit = False
        if len(cards) == self.wanted.cards:
            self.close()
            self._accept(cards)

    def _step_back(self) -> None:
        if self.is_on_suit:
            self.is_on_suit = False
        elif self.cards:
            self.cards.pop()
        else:
            self.close()


def _belongs_in_a_name(character: str) -> bool:
    """Persian, Indic scripts and emoji need the two joiners, which do not count as printable."""
    return character.isprintable() or character in "\u200c\u200d"


class NameEntry(Mode):
    """A name, or with a larger `longest` a whole paragraph."""

    takes_text = True

    def __init__(
        self,
        accept: Callable[[str], object],
        name: str = "",
        title: str = "Type it",
        longest: int = MAX_NAME,
    ) -> None:
        self._accept = accept
        self.name = name
        self.title = title
        self.longest = longest

    @property
    def is_paragraph(self) -> bool:
        return self.longest > MAX_NAME

    def controls(self) -> Controls:
        return super().controls() | {Button.NEXT: Control("accept", self._done)}

    def type(self, text: str) -> None:
        if text == "\b":
            self.name = self.name[:-1]
            return
        typed = self.name + "".join(filter(_belongs_in_a_name, text))
        self.name = typed[: self.longest]
        if len(typed) > self.longest:
            self.stack.tell(f"That is full: it holds {self.longest:,} characters.")

    def _done(self) -> None:
        self.close()
        if self.name.strip():
            self._accept(self.name.strip())
