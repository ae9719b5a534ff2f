"""The kinds of poker hand, and their names."""

from enum import IntEnum

from duelstation.errors import CardError, quoted


class Hand(IntEnum):
    """The kinds of hand, weakest first. Kickers never matter."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIRS = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9
    ROYAL_FLUSH = 10

    @classmethod
    def parse(cls, text: str) -> "Hand":
        try:
            return cls[text.upper().replace("-", "_").replace(" ", "_")]
        except KeyError:
            names = ", ".join(hand.word for hand in cls)
            raise CardError(f"{quoted(text)} is not a hand; the hands are {names}.") from None

    @property
    def word(self) -> str:
        """The name in records and JSON: `two_pairs`."""
        return self.name.lower()

    @property
    def label(self) -> str:
        """The name on screen: `Two Pairs`."""
        return self.name.replace("_", " ").title().replace("Of A", "of a")

    @property
    def cards_needed(self) -> int:
        return (1, 2, 4, 3, 5, 5, 5, 4, 5, 5, 5)[self]
