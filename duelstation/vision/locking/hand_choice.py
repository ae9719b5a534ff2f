"""Tells the hand being shown from the other cards in view, by what came and what stayed.

Nothing here knows how many cards are due, so it can never pick a subset to fit.
"""

import statistics
from collections.abc import Collection

from duelstation.cards import Card
from duelstation.vision.locking import neighbours
from duelstation.vision.locking.neighbours import are_in_one_fan, are_side_by_side, grown
from duelstation.vision.locking.track import Role, Track
from duelstation.vision.locking.tracker import Tracker

# Solidity. Clutter is seldom of a card's size or in line with its fan, so it must prove more.
_VERY_CLEAR = 0.99
_CLEAR = 0.94
_CLEAR_IN_A_FAN = 0.7
_SUSPECTED = 0.3
# An index's share of the frame's shorter side. It counts only for cards that have never been seen
# in a hand and do not lie in a row: from further off than this, they were dropped.
_CLOSE_UP = 0.04
_DISCARDS = 3  # so many lying cards that were shown before are not a new hand


def choose_hand(tracker: Tracker, frame_side: int, discards: Collection[Card]) -> list[Track]:
    """The hand on show. `discards` are the cards that are spent."""
    tracks = tracker.in_sight(Role.IN_PLAY)
    clear = [track for track in tracks if track.solidity > _CLEAR]
    newest = [track for track in clear if not track.outstayed.intersection(clear)]
    newest = [track for track in newest if not _is_speck(track, newest)]
    if not newest:
        return []
    # Cards that trembled and have all stopped were put down, or else the stand was knocked.
    if _is_lying(newest):
        faint = [t for t in tracks if t.solidity > _CLEAR_IN_A_FAN and t not in clear]
        newest = grown(newest, faint, are_in_one_fan)  # a far fan trembles too little to see
        hand = _laid_hand(newest, clear, tracker.began, _CLOSE_UP * frame_side, discards)
    else:
        hand = [track for track in newest if not track.is_in_a_floor_place]
    # A card that moves with a fan is part of it, even if it was taken for one on the floor.
    if hand and all(track.is_held for track in hand):
        tracks += [track for track in tracker.in_sight(Role.SCENERY) if not track.is_still]
    # A fan may be built around the cut card, or hold one like it in just the same place.
    dismissed = tracker.in_sight(Role.DISMISSED)
    if len(dismissed) == 1 and len(hand) > 1:
        tracks += dismissed
    # The still or faint cards of a fan belong to it, but not a card on the floor behind it.
    in_reach = [t for t in tracks if t.solidity > _CLEAR_IN_A_FAN and not _is_left_behind(t, hand)]
    return grown(hand, in_reach, are_in_one_fan)


def is_held_or_laid(hand: list[Track]) -> bool:
    """Whether they are either. Cards that are neither may be falling, and are not yet a hand."""
    is_put_down = all(track.has_settled for track in hand)
    held = [track for track in hand if track.is_held]
    if is_put_down or 2 * len(held) <= len(hand):
        return _is_lying(hand)
    # A card that has not trembled with the rest may be one that a finger has just uncovered.
    return len(grown(held, hand, are_in_one_fan)) == len(hand)


def doubtful_cards(hand: list[Track], in_play: list[Track]) -> float:
    """How many more cards this hand may have, among the things that are too faint to count."""
    return sum(
        track.solidity
        for track in in_play
        if track not in hand and track.solidity > _SUSPECTED and not track.outstayed
        if _is_their_size(track, hand) and not _is_left_behind(track, hand)
        if not track.is_in_a_floor_place
    )


def _is_lying(cards: list[Track]) -> bool:
    return all(track.is_still or track.has_settled for track in cards)


def _laid_hand(
    newest: list[Track], clear: list[Track], began: int, close_up: float, discards: Collection[Card]
) -> list[Track]:
    """The hand among cards that do not tremble: those that look laid out, and not dropped."""

    def laid_together(a: Track, b: Track) -> bool:
        is_close_up = min(a.height, b.height) >= close_up
        # The other deck's twin of a discard may well be in this hand, but then it is in the row.
        may_lie_askew = is_close_up and not (a.latest.card in discards or b.latest.card in discards)
        return are_side_by_side(a, b) and (may_lie_askew or neighbours.are_in_one_row(a, b))

    def looks_laid_out(cards: list[Track]) -> bool:
        if sum(track.latest.card in discards for track in cards) >= _DISCARDS:
            return False
        is_row = len(cards) >= 3 and len(grown(cards[:1], cards, laid_together)) == len(cards)
        return is_row or statistics.median(track.height for track in cards) >= close_up

    laid = newest
    if any(track.born > began for track in newest):
        # A hand may be laid a card at a time, and its first may have been there from the start.
        earlier = [track for track in clear if len(newest) == 1 or track.born > began]
        laid = grown(newest, earlier, laid_together)
    laid = [track for track in laid if not any(neighbours.is_far_corner_of(track, c) for c in laid)]
    groups = neighbours.linked_groups(laid, are_side_by_side)
    return [track for group in groups if looks_laid_out(group) for track in group]


def _is_speck(track: Track, others: list[Track]) -> bool:
    """Whether it is far smaller than the rest, as part of a court's picture would be."""
    heights = [other.height for other in others if other is not track]
    share = 0.55 if track.solidity < _VERY_CLEAR else 0.4
    return track.height < share * min(heights, default=0)


def _is_their_size(track: Track, hand: list[Track]) -> bool:
    heights = [card.height for card in hand]
    return 0.7 * min(heights) < track.height < 1.6 * max(heights)


def _is_left_behind(track: Track, hand: list[Track]) -> bool:
    return track.is_at_rest and all(card.is_stirring for card in hand)


def without_twins(hand: list[Track], decks: int) -> list[Track]:
    """The hand without copies beyond what the decks hold, which are corners left unjoined.

    Twins in one fan are two cards, though, and one of them is misread or does not belong.
    """
    kept: list[Track] = []
    for track in sorted(hand, key=lambda track: -track.latest.confidence):
        twins = [other for other in kept if other.latest.card == track.latest.card]
        is_spare = len(twins) >= decks and not track.latest.card.is_joker
        if not is_spare or all(_is_further_along(track, twin, hand) for twin in twins):
            kept.append(track)
    return kept


def _is_further_along(track: Track, twin: Track, hand: list[Track]) -> bool:
    corners = track.latest.corners + twin.latest.corners
    are_left_corners = all(corner.on_right < 0.5 for corner in corners)
    are_same_way_up = track.latest.pose.alignment(twin.latest.pose) > 0
    return are_left_corners and are_same_way_up and twin in grown([track], hand, are_in_one_fan)
