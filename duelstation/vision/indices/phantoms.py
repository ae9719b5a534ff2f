"""Marks that read well as indices, but by their place cannot be cards of their own."""

import math
from itertools import combinations

from duelstation.cards import JOKER
from duelstation.vision.seen.reading import SETTLED, UNO_INDICES, Corner, SeenCard

_DOUBTFUL = 0.8  # confidence
# In index heights.
_FAN_STEP = 2.2
_ONE_CARD_AWAY = 6


def is_phantom_corner(corner: Corner, corners: list[Corner]) -> bool:
    """Whether it is a scrap of a court's frame, showing between two larger indices of a fan."""
    larger = (
        c.pose for c in corners if c.pose.height > 1.3 * corner.pose.height and c.clarity > SETTLED
    )
    return sum(pose.distance_to(corner.pose) < 0.6 * pose.height for pose in larger) > 1


def is_phantom_card(card: SeenCard, cards: list[SeenCard]) -> bool:
    """A doubtful index in a fan is never one: it is a card with a thumb on its suit."""
    if len(card.corners) > 1:
        return False
    others = [other for other in cards if other.sure and other is not card]
    if any(_are_in_a_fan(card, other) for other in others if len(other.corners) == 1):
        return False
    whole = (other for other in others if len(other.corners) > 1)
    return any(_is_spoilt_corner(card, other) or _is_artwork(card, other) for other in whole)


def _are_in_a_fan(card: SeenCard, other: SeenCard) -> bool:
    return card.pose.alignment(other.pose) > 0.8 and other.gap_to(card) < _FAN_STEP


def _is_spoilt_corner(card: SeenCard, whole: SeenCard) -> bool:
    is_alike = card.confidence < _DOUBTFUL and card.card.rank == whole.card.rank
    return is_alike and card.gap_to(whole) < _ONE_CARD_AWAY


def _is_artwork(card: SeenCard, whole: SeenCard) -> bool:
    """Whether it lies well between a card's ends, as Uno's large sign or a jester's cards do."""
    is_its_sign = whole.corners[0].kind == UNO_INDICES and card.card == whole.card
    if not (is_its_sign or whole.card == JOKER):
        return False
    ends = [corner.pose for corner in whole.corners]
    one, other = max(combinations(ends, 2), key=lambda pair: pair[0].distance_to(pair[1]))
    middle = (one.x + other.x) / 2, (one.y + other.y) / 2
    return math.dist(card.pose.centre, middle) < 0.42 * one.distance_to(other)
