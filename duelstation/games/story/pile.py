"""A tracked deck: every card is in exactly one place."""

from collections.abc import Iterable

from duelstation.cards import Card

STOCK, DISCARDS = "stock", "discards"


class Pile:
    def __init__(self, cards: Iterable[Card]) -> None:
        self.places = dict.fromkeys(cards, STOCK)

    def at(self, place: str) -> tuple[Card, ...]:
        return tuple(card for card, where in self.places.items() if where == place)

    def shuffle_in(self, *places: str) -> None:
        """Return the cards from these places to the stock; with none named, all cards."""
        for card, where in self.places.items():
            if not places or where in places:
                self.places[card] = STOCK
