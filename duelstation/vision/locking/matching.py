"""Says which of a frame's cards are the cards that were seen before."""

import numpy as np

from duelstation.vision.locking.track import Role, Track
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import SeenCard

_ALIKE = 0.5
_IN_PLACE = 0.6  # index heights
_ON_THE_SPOT = 0.3  # index heights
LOOKS_TO_LOSE = 2


def match(tracks: list[Track], cards: list[SeenCard]) -> dict[Track, SeenCard]:
    """Each track's card: by place, or by what it reads if it jumped or the stand was knocked."""
    if not tracks or not cards:
        return {}
    likeness = np.sqrt([t.chances for t in tracks]) @ np.sqrt([c.chances for c in cards]).T
    gaps = _gaps(tracks, cards)
    places = np.argwhere((likeness > _ALIKE) | (gaps < _ON_THE_SPOT)).tolist()
    places.sort(key=lambda place: gaps[*place] - likeness[*place])
    pairs = [(tracks[t], cards[c], gaps[t, c], likeness[t, c]) for t, c in places]
    matches: dict[Track, SeenCard] = {}

    def is_free(track: Track, seen: SeenCard) -> bool:
        return track not in matches and seen not in matches.values()

    for track, seen, gap, alike in pairs:
        if is_free(track, seen) and _has_stayed(track, seen, gap, alike):
            matches[track] = seen
    stand_is_firm = any(track.role is Role.SCENERY for track in matches)
    for track, seen, _, alike in pairs:
        if alike > _ALIKE and is_free(track, seen) and _may_have_jumped(track, seen, stand_is_firm):
            matches[track] = seen
    return matches


def _has_stayed(track: Track, seen: SeenCard, gap: float, likeness: float) -> bool:
    if not _is_same_size(track, seen, 1.6):
        return False
    is_fresh = seen.corners[0].step is not None and not seen.age
    if track.has_settled and is_fresh and (likeness <= _ALIKE or _is_faint(track)):
        return False  # a card has come in front of something that lay there
    if likeness > _ALIKE:
        return gap < _IN_PLACE
    # Two sure readings of different ranks are two cards, one shown where the other was.
    is_another = track.latest.sure and seen.sure and track.latest.card.rank != seen.card.rank
    return track.missed <= LOOKS_TO_LOSE and not is_another


def _may_have_jumped(track: Track, seen: SeenCard, stand_is_firm: bool) -> bool:
    if track.missed > LOOKS_TO_LOSE or (track.has_settled and _is_faint(track)):
        return False
    if track.role is Role.DISMISSED and not track.has_settled:
        return _is_same_size(track, seen, 2)
    if track.role is not Role.SCENERY:
        return _is_same_size(track, seen, 1.5)
    is_parallel = abs(track.latest.pose.alignment(seen.pose)) > 0.9
    return not stand_is_firm and _is_same_size(track, seen, 1.25) and is_parallel


def _is_faint(track: Track) -> bool:
    return track.solidity < 0.7


def _is_same_size(track: Track, seen: SeenCard, ratio: float) -> bool:
    return 1 / ratio < track.latest.index_height / seen.index_height < ratio


def _gaps(tracks: list[Track], cards: list[SeenCard]) -> Array:
    """From each track to each card's place a frame ago: their nearest corners, in index heights."""
    old = np.array([corner.pose.centre for track in tracks for corner in track.latest.corners])
    new = np.array([corner.pose.centre for card in cards for corner in card.corners])
    new = new - [corner.step or (0, 0) for card in cards for corner in card.corners]
    gaps = np.linalg.norm(old[:, None] - new, axis=2)
    for axis, owners in enumerate([[track.latest for track in tracks], cards]):
        firsts = np.cumsum([0, *(len(owner.corners) for owner in owners[:-1])])
        gaps = np.minimum.reduceat(gaps, firsts, axis=axis)
    return gaps / [card.index_height for card in cards]
