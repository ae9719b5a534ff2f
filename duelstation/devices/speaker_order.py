"""Which sound card to open next, and when to go back to a better one."""

import math

SHORT_LIFE_SECONDS = 15.0
FIRST_STAY_SECONDS = 60.0
_MOST_SHORT_LIVES = 2  # one may be only a TV that was setting up its picture

Cards = list[str | None]


class SpeakerOrder:
    """The `cards`, best first. Each move costs a gap in the sound, so moves grow ever rarer."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self._opened_at = self._stay_until = -math.inf
        self._stay = FIRST_STAY_SECONDS
        self._short_lives = 0

    def note_opening(self, now: float) -> None:
        self._opened_at = now

    def after_loss_of(self, card: str | None, now: float) -> Cards:
        """The cards to try in turn. One that keeps failing as soon as it is open comes last."""
        was_short = now - self._opened_at < SHORT_LIFE_SECONDS
        self._opened_at = -math.inf
        self._short_lives = self._short_lives + 1 if was_short else 0
        if self._short_lives < _MOST_SHORT_LIVES or card not in self.cards:
            return self.cards
        self._short_lives = 0
        self._stay_until = max(self._stay_until, now + FIRST_STAY_SECONDS)
        place = self.cards.index(card) + 1
        return self.cards[place:] + self.cards[:place]

    def better_than(self, card: str | None, now: float) -> Cards:
        """The cards that would be worth a move just now, if they opened."""
        return self.cards[: self.cards.index(card)] if now >= self._stay_until else []

    def note_move(self, now: float) -> None:
        self._opened_at = -math.inf  # the card that is left has not failed
        self._stay_until = now + self._stay
        self._stay *= 4
