"""Keeps a track for every card in front of one camera, and knows which are no longer in play."""

from collections import defaultdict, deque
from collections.abc import Collection

from duelstation.cards import Card
from duelstation.vision.locking.matching import LOOKS_TO_LOSE, match
from duelstation.vision.locking.track import Role, Track
from duelstation.vision.seen.geometry import median_point
from duelstation.vision.seen.pose import Point, Pose
from duelstation.vision.seen.reading import Reading, SeenCard

_LOOKS_TO_REMEMBER = 200  # a hand or an arm may cover a lying card for a long time
_CLEAR = 0.7  # solidity
_WITNESSES = 3  # lying cards that must show a jolt, since a passing finger can drag one along
_PLACES_A_CARD = 16  # four corners, a twin, and the same again after a knock
_NEAR = 0.5  # index heights


class _Floor:
    """Remembers where indices have lain on the floor.

    A finger that passes over one hides it, and then drags its optical flow along, so that it seems
    to be a new card that trembles with the hand. Its place gives it away.
    """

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


class Tracker:
    """One camera's `tracks`. Give `see` each reading in turn."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._floor = _Floor()
        self._now = 0
        self.began = 1  # cards born by this look were there already, and nobody saw them come

    def begin_looking(self) -> None:
        self.began = self._now + 1

    def in_sight(self, *roles: Role) -> list[Track]:
        """The cards with these roles that the latest look found."""
        return [track for track in self.tracks if track.role in roles and not track.missed]

    def see(self, reading: Reading) -> None:
        self._now += 1
        cards = list(reading.everything)
        matches = self._without_leftovers(match(self.tracks, cards))
        jolt = _jolt(matches)
        for track in self.tracks:
            if track in matches:
                track.add(matches[track], jolt)
            else:
                track.missed += 1
        self.tracks = [track for track in self.tracks if _is_remembered(track)]
        # A card that was overlooked at first has been there for as long as its pixels have.
        new = (seen for seen in cards if seen not in matches.values())
        self.tracks += [Track(seen, born=self._now - seen.age, jolt=jolt) for seen in new]
        self._note_who_stayed()
        for track in self.in_sight(*Role):
            if track.has_lain_long and (track.outstayed or track.role is Role.SCENERY):
                self._floor.remember(track.latest)
            else:
                track.is_in_a_floor_place = self._floor.has(track.latest)

    def _without_leftovers(self, matches: dict[Track, SeenCard]) -> dict[Track, SeenCard]:
        """The matches, without those to a dismissed hand once most of that has gone."""
        dismissed = [track for track in self.tracks if track.role is Role.DISMISSED]
        if 2 * sum(track in matches for track in dismissed) > len(dismissed):
            return matches
        return {track: seen for track, seen in matches.items() if track not in dismissed}

    def _note_who_stayed(self) -> None:
        tracks = self.in_sight(Role.IN_PLAY)
        for track in tracks:
            track.outstayed.intersection_update(self.tracks)
            if track.is_at_rest:
                track.outstayed.update(other for other in tracks if self._outstays(track, other))

    def _outstays(self, lying: Track, other: Track) -> bool:
        if other is lying or other.solidity < _CLEAR or lying in other.outstayed:
            return False
        if other.born > max(self.began, lying.born + 1):
            return True
        # Of cards that came together, one may be still for a moment while the others turn about it.
        return other.is_stirring and (lying.born <= self.began or lying.has_settled)

    def set_aside_all_but(self, hand: list[Track]) -> None:
        """Makes scenery of whatever lies in view while this hand locks."""
        for track in self.tracks:
            if track not in hand and (track.has_settled or track.outstayed):
                track.role = Role.SCENERY

    def dismiss(self, hand: list[Track], cards: Collection[Card]) -> None:
        named = [track for track in hand if track.latest.card in cards]
        if not cards:
            self.set_aside_all_but(hand + [t for t in self.tracks if t.role is Role.DISMISSED])
            hand = hand + self.in_sight(Role.IN_PLAY)
        # With few of the named cards there, the next thrower may already be showing a hand.
        if not cards or 2 * len(named) > len(hand):
            for track in hand:
                track.role = Role.DISMISSED


def _jolt(matches: dict[Track, SeenCard]) -> Point:
    """How far the stand has moved the picture since the last look, as the scenery shows it."""
    scenery = [track for track in matches if track.role is Role.SCENERY and not track.missed]
    steps = list(filter(None, (track.step_to(matches[track]) for track in scenery)))
    return median_point(steps) if len(steps) >= _WITNESSES else (0.0, 0.0)


def _is_remembered(track: Track) -> bool:
    if track.role is Role.DISMISSED:
        return track.missed < LOOKS_TO_LOSE
    is_lying = track.role is Role.SCENERY or track.outstayed
    return track.missed <= (_LOOKS_TO_REMEMBER if is_lying else LOOKS_TO_LOSE)
