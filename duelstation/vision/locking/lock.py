"""Takes one reading after another, and says when a hand is certain enough to lock."""

import statistics
from collections import Counter
from collections.abc import Collection

from duelstation.cards import Card, Wanted
from duelstation.vision.locking import hand_choice
from duelstation.vision.locking.matching import LOOKS_TO_LOSE
from duelstation.vision.locking.track import Role, Track
from duelstation.vision.locking.tracker import Tracker
from duelstation.vision.locking.verdict import Locked, is_spent, verdict
from duelstation.vision.seen.reading import Corner, Reading

WAITING_HINT = "lower last hand"
FOREIGN_HINT = "wrong pack"
ASIDE_HINT = "set card aside"
_STEADY_HINT = "hold still"
_DARK = 45
_SMALLEST_INDEX = 12.0  # pixels
# Something that may be one more card holds up the lock for a while; several do so for good.
_LOOKS_OF_DOUBT = 4
_MOST_DOUBT = 1.0
_LOOKS_NEW = 12


class HandLock:
    """The lock, which `see`s each frame's reading. `hint` says why nothing has locked."""

    def __init__(self) -> None:
        self.hint = ""
        self.tracker = Tracker()
        self._hand: list[Track] = []
        self._lately_in_hand: set[Track] = set()
        self.looks_at_full_hand = 0
        self.is_half_full = False

    def restart(self) -> None:
        """Drop the evidence gathered so far."""
        self.hint = ""
        for track in self.tracker.tracks:
            track.forget_readings()

    def dismiss(self, cards: Collection[Card] = ()) -> None:
        """Ignore these cards until they leave the view; with none named, all that are in it."""
        self.tracker.dismiss(self._hand, cards)
        self._hand = []
        self.restart()

    def see(
        self, reading: Reading, wanted: Wanted | None, frame_side: int, brightness: float = 255
    ) -> Locked | None:
        """The hand, once certain. `frame_side` is the shorter; `brightness` is from 0 to 255."""
        self.tracker.see(reading)
        discards = {*wanted.already_shown, *wanted.last_hand} if wanted else set()
        self._hand = hand_choice.choose_hand(self.tracker, frame_side, discards)
        self._lately_in_hand &= {t for t in self.tracker.tracks if 0 < t.missed <= LOOKS_TO_LOSE}
        self._lately_in_hand.update(t for t in self._hand if t.looks > 1 and t.solidity > 0.9)
        self.is_half_full = wanted is not None and 2 * len(self._hand) > wanted.cards
        if wanted is None:
            self.restart()
            return None
        hand = hand_choice.without_twins(self._hand, wanted.decks)
        hand.sort(key=lambda track: track.latest.x)
        self.hint = self._stray(reading, wanted) or self._fault(hand, wanted, brightness)
        if self.hint or not hand:
            self.looks_at_full_hand = 0
            return None
        self.looks_at_full_hand += 1
        is_steady = self._is_steady()
        locked = verdict([track.chances for track in hand], wanted) if is_steady else None
        if locked:
            self.tracker.set_aside_all_but(self._hand)
        elif is_steady and any(track.latest.is_too_covered for track in hand):
            self.hint = "spread wider"
        else:
            self.hint = "too dark" if brightness < _DARK else _STEADY_HINT
        return locked

    def _stray(self, reading: Reading, wanted: Wanted) -> str:
        """The hint for a card on show that is not in play, if there is one."""
        if any(track.latest.is_foreign for track in self._hand):
            return FOREIGN_HINT
        if any(track.latest.aside for track in self._hand):
            return ASIDE_HINT
        # An unknown card may be only the back of the deck, so it never holds up a full hand.
        newness = 1 if self._hand else _LOOKS_NEW
        has_come = any(mark.age < newness for mark in reading.unknown)
        return FOREIGN_HINT if has_come and len(self._hand) < wanted.cards else ""

    def _fault(self, hand: list[Track], wanted: Wanted, brightness: float) -> str:
        """What is wrong with the cards shown, if anything."""
        cards = [track.latest.card for track in hand]
        if not hand and self.tracker.in_sight(Role.DISMISSED):
            return WAITING_HINT
        in_play = {track.latest.card for track in self.tracker.in_sight(Role.IN_PLAY)}
        if not hand and len(wanted.last_hand) > 1 and in_play.issuperset(wanted.last_hand):
            return "same as last"  # these are not its discards, which lack the thrown card
        if not hand:
            return "too dark" if brightness < _DARK else ""
        if statistics.median(track.latest.index_height for track in hand) < _SMALLEST_INDEX:
            return "too far"
        if is_spent(cards, wanted.last_hand):
            return "same as last"
        if sum(card.is_joker for card in cards) > wanted.jokers:
            return "set joker aside"
        if len(hand) > wanted.cards:
            return "too many cards"
        if len(hand) < wanted.cards:
            return f"{len(hand)} of {wanted.cards} cards"
        copies = Counter(track.latest.card for track in hand if track.latest.sure)
        if any(count > wanted.decks for card, count in copies.items() if not card.is_joker):
            return "same card twice"
        return ""

    def _is_steady(self) -> bool:
        """Whether the hand is sharp and has stopped, with no card of it still coming or going."""
        hand = self._hand
        if not all(track.is_well_seen for track in hand):
            return False
        if 2 * sum(track.is_sliding for track in hand) >= len(hand):
            return False
        if any(track.missed and track.role is Role.IN_PLAY for track in self._lately_in_hand):
            return False
        if not hand_choice.is_held_or_laid(hand):
            return False
        doubt = hand_choice.doubtful_cards(hand, self.tracker.in_sight(Role.IN_PLAY))
        return not doubt or (doubt < _MOST_DOUBT and self.looks_at_full_hand > _LOOKS_OF_DOUBT)

    # The rest is for the live reader, which plans its searches by how the lock stands.

    @property
    def is_close(self) -> bool:
        """Whether the right number of cards is on show, and has only to be steady."""
        return self.hint == _STEADY_HINT

    @property
    def hand_corners(self) -> list[Corner]:
        return [corner for track in self._hand for corner in track.latest.corners]
