"""Remembers where indices have lain on the floor.

A finger that passes over one hides it, and then drags its optical flow along, so that it seems to
be a new card that trembles with the hand. Its place gives it away.
"""

from collections import defaultdict, deque

from duelstation.cards import Card
from duelstation.vision.inputs import Pose
from duelstation.vision.reading import SeenCard

_PLACES_A_CARD = 16  # four corners, a twin, and the same again after a knock
_NEAR = 0.5  # index heights


class Floor:
    def __init__(self) -> None:
        self._places: dict[Card, deque[Pose]] = defaultdict(lambda: deque(maxlen=_PLACES_A_CARD))

    def remember(self, seen: SeenCard) -> None:
        for corner in seen.corners:
            if not self._knows(seen.card, corner.pose):
                self._places[seen.card].append(corner.pose)

    def has(self, seen: SeenCard) -> bool:
        return all(self._knows(seen.card, corner.pose) for corner in seen.corners)

    def _knows(self, card: Card, pose: Pose) -> bool:
        return any(
            pose.distance_to(place) < _NEAR * place.height
            and pose.alignment(place) > 0.9
            and 0.75 < pose.height / place.height < 1.33
            for place in self._places[card]
        )
