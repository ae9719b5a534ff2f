"""Cards, decks, and their written form."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from duelstation.errors import CardError, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
_NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk", "Jr", "Jb")
_CODES = {name.lower(): code for code, name in enumerate(_NAMES)} | {"joker": 52}
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_RANK_LABELS = (*"23456789", "10", *"JQKA")
_OTHER_RANKS = {
    "tarot": (*_RANK_LABELS[:9], "Page", "Queen", "King", "Ace"),
    "uno": (*"0123456789", "Skip", "Reverse", "Draw Two"),
}
_OTHER_SUITS = {
    "tarot": ("wands", "coins", "cups", "swords"),
    "uno": ("green", "yellow", "red", "blue"),
}


class Card(int):
    """A card, which is also its code: four times its rank plus its suit, then the jokers."""

    __slots__ = ()

    def __new__(cls, code: int) -> "Card":
        if not 0 <= code < len(_NAMES):
            raise CardError(f"No card has the code {code}.")
        return super().__new__(cls, code)

    @classmethod
    def of(cls, rank: int, suit: int) -> "Card":
        return cls(rank * 4 + suit)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `As`, `10d`, `A♠` or `Jk`, in any letter case."""
        code = _CODES.get(text.strip().lower().translate(_SUIT_SIGNS).replace("10", "t"))
        if code is None:
            raise CardError(f"{quoted(text)} is not a card; write cards like As, 10d, Q♥ or Jk.")
        return cls(code)

    @property
    def is_joker(self) -> bool:
        return self >= 52

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace; 13 for a joker."""
        return self >> 2

    @property
    def suit(self) -> int:
        """The place of the suit in SUITS. It means nothing for a joker."""
        return self & 3

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    def __bool__(self) -> bool:
        """The two of clubs is a card like any other, though its code is 0."""
        return True


DECK = tuple(Card(code) for code in range(52))
JOKER = Card(52)
RED_JOKER = Card(53)
BLACK_JOKER = Card(54)
MAX_DECKS = 8


class Wanted(NamedTuple):
    """The cards that a game waits for. Only the kind of hand matters, unless it says more."""

    cards: int
    decks: int = 1
    jokers: int = 0
    already_shown: tuple[Card, ...] = ()
    by_rank: bool = False  # a High Card's top rank matters too
    last_hand: tuple[Card, ...] = ()  # never taken for this one
    exact: bool = False  # every card matters


def split_cards(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces, commas or semicolons."""
    return tuple(map(Card.parse, split_cards(text)))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def rank_name(rank: int, deck: str = "off") -> str:
    """A rank as it is printed. `deck` is the house rule of that name: off, tarot or uno."""
    if rank == JOKER.rank:
        return "Wild" if deck == "uno" else "Joker"
    return _OTHER_RANKS.get(deck, _RANK_LABELS)[rank]


def suit_name(suit: int, deck: str = "off") -> str:
    return _OTHER_SUITS.get(deck, SUIT_NAMES)[suit].title()


def card_name(card: Card, deck: str = "off") -> str:
    rank = rank_name(card.rank, deck)
    if card.is_joker:
        return rank
    suit = suit_name(card.suit, deck)
    return f"{suit} {rank}" if deck == "uno" else f"{rank} of {suit}"


def check_twins(cards: Iterable[Card], decks: int = 1) -> None:
    """Refuse cards that so many decks cannot hold. Each deck has two jokers."""
    counts = Counter(cards)
    holder = "one deck holds" if decks == 1 else f"{decks} decks hold"
    jokers = sum(count for card, count in counts.items() if card.is_joker)
    if jokers > 2 * decks:
        raise CardError(f"There are {jokers} jokers, but {holder} only {2 * decks}.")
    for card, count in counts.items():
        if count > decks and card != JOKER:
            raise CardError(f"{card} appears {count} times, but {holder} only {decks}.")
