"""Glances at the stand whose turn it is not, for a hand that is held up there and never scored."""

from collections.abc import Collection

from duelstation.cards import Card, Wanted
from duelstation.devices.feed import Feed
from duelstation.vision import Array, CardReader, LiveReader, Pack

HELD_GLANCES = 8  # two seconds


class OtherStand:
    """One turn's watch. It takes only the few frames a second that a resting feed has anyway."""

    def __init__(self, reader: CardReader, feed: Feed, wanted: Wanted, pack: Pack) -> None:
        self._reader = reader
        self._feed = feed
        self._wanted = wanted
        self._pack = pack
        self._live = LiveReader(reader)
        self._last_number: int | None = None
        self._lying: set[Card] | None = None  # in view as the turn began
        self._hand: Collection[Card] = ()
        self._glances_held = 0

    @property
    def has_hand(self) -> bool:
        """Whether a whole hand came up there during this turn, and has waited to be read."""
        return self._glances_held >= HELD_GLANCES

    def note_cards_at_own_stand(self) -> None:
        self._glances_held = 0

    def glance(self) -> None:
        frame = self._feed.latest
        if frame and frame.number != self._last_number:
            self._last_number = frame.number
            self._see(frame.picture)

    def _see(self, picture: Array) -> None:
        if self._lying is None:
            self._lying = {seen.card for seen in self._reader.read(picture, pack=self._pack).seen}
        locked = self._live.see(picture, None if self._hand else self._wanted, self._pack)
        if locked and _has_most_of(self._lying, locked.cards):
            self._live.dismiss()
        elif locked:
            self._hand = locked.cards
        elif _has_most_of({seen.card for seen in self._live.reading.seen}, self._hand):
            self._glances_held += 1
        else:
            self._hand = ()
            self._glances_held = 0


def _has_most_of(cards: set[Card], hand: Collection[Card]) -> bool:
    return 2 * sum(card in cards for card in hand) > len(hand)
