"""A tracked deck: every card is in exactly one place."""

from collections.abc import Iterable

from duelstation.cards import Card

STOCK = "stock"
DISCARDS = "discards"


class Pile:
    """`places` has where each card is: the stock, the discards, or a place that the game names."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.places = dict.fromkeys(cards, STOCK)

    def at(self, place: str) -> tuple[Card, ...]:
        return tuple(card for card, where in self.places.items() if where == place)

    @property
    def stock(self) -> tuple[Card, ...]:
        return self.at(STOCK)

    def move(self, card: Card, place: str = DISCARDS) -> None:
        self.places[card] = place

    def shuffle_in(self, *places: str) -> None:
        """Return the cards from these places to the stock; with none named, all cards."""
        for card, where in self.places.items():
            if not places or where in places:
                self.places[card] = STOCK
