"""How two cards in view can belong together: in a fan, in a row, or as corners of one card."""

from collections.abc import Callable
from itertools import product

from duelstation.cards import JOKER
from duelstation.vision.locking.track import Track
from duelstation.vision.seen.geometry import relation

_TABLE_REACH = 7.0  # index heights between the nearest indices of cards laid side by side

Link = Callable[[Track, Track], bool]


def grown(start: list[Track], others: list[Track], linked: Link) -> list[Track]:
    """`start`, with every one of `others` that a chain of links reaches."""
    group = list(start)
    for member in group:  # the list grows as it is walked
        group += [other for other in others if other not in group and linked(member, other)]
    return group


def linked_groups(tracks: list[Track], linked: Link) -> list[list[Track]]:
    groups: list[list[Track]] = []
    for track in tracks:
        if not any(track in group for group in groups):
            groups.append(grown([track], tracks, linked))
    return groups


def are_side_by_side(a: Track, b: Track) -> bool:
    """Near in the picture and alike in size, as two cards on one surface are."""
    small, large = sorted([a.latest, b.latest], key=lambda seen: seen.index_height)
    has_joker = small.card.is_joker or large.card.is_joker  # whose word is longer than an index
    is_alike = large.index_height < (2.5 if has_joker else 1.6) * small.index_height
    return is_alike and large.gap_to(small) < _TABLE_REACH


def are_in_one_row(a: Track, b: Track) -> bool:
    return _are_abreast(a, b, _TABLE_REACH, 1.0) or JOKER in (a.latest.card, b.latest.card)


def are_in_one_fan(a: Track, b: Track) -> bool:
    return _are_abreast(a, b, 2.2, 0.6)


def _are_abreast(a: Track, b: Track, reach: float, drop: float) -> bool:
    """Whether an index of one is alongside an index of the other, within so many index heights."""
    for one, other in product(a.latest.corners, b.latest.corners):
        right, down = one.pose.offset_to(other.pose)
        is_alike = 0.75 < other.pose.height / one.pose.height < 1.33
        is_parallel = one.pose.alignment(other.pose) > 0.85
        if is_alike and is_parallel and 0.25 < abs(right) < reach and abs(down) < drop:
            return True
    return False


def is_far_corner_of(index: Track, card: Track) -> bool:
    """Whether it is that card's far index, half covered, and so read as a card much like it."""
    if len(index.latest.corners) > 1 or index.born <= card.born or not card.has_settled:
        return False
    read, true = index.latest.card, card.latest.card
    if JOKER in (read, true) or (read.rank != true.rank and read.suit != true.suit):
        return False
    relations = [relation(corner.pose, index.latest.pose) for corner in card.latest.corners]
    return any(found and found.kind == "opposite" for found in relations)
