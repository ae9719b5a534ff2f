"""Keeps indices in sight from one frame to the next, and reads as few of them as it can."""

import math

from duelstation.cards import MAX_DECKS
from duelstation.vision.frames.follower import Follower, is_due_a_read
from duelstation.vision.frames.motion import ChangeDetector
from duelstation.vision.frames.picture import Picture
from duelstation.vision.indices.candidates import Candidate, gaps_in_fans, without_repeats
from duelstation.vision.indices.grouping import group_corners
from duelstation.vision.indices.search import (
    IndexSearch,
    needs_a_closer_look,
    needs_a_look,
    suits_careful_finder,
)
from duelstation.vision.seen.geometry import median_point
from duelstation.vision.seen.pose import Point, Pose
from duelstation.vision.seen.reading import Corner, Reading

TURNS = 3  # a glance, a look and a zoom
_MOST_CARRIED = 12.0  # pixels; an index that went further is read again
_REFUSED = 0.1  # presence
_MOST_REFUSED = 400  # places
# Where to zoom when nothing says where a hand is, as shares of the picture.
ZOOM_PLACES = [(0.5, 0.5), (0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]


class IndexWatch:
    def __init__(self, search: IndexSearch, kind: str) -> None:
        self._search = search
        self._kind = kind
        self._reading = Reading()
        self._corners: list[Corner] = []
        self._refused: list[Pose] = []

    def reading(self) -> Reading:
        """Ends a look. Twins are kept apart here, because one of them may be on the floor."""
        self._reading = group_corners(self._corners, MAX_DECKS, self._kind)
        return self._reading

    def note_change(self, motion: ChangeDetector) -> None:
        self._refused = motion.untouched(self._refused)

    def follow(self, picture: Picture, follower: Follower) -> None:
        cards = self._reading.everything
        corners = iter(follower.moved([corner for card in cards for corner in card.corners]))
        moved = [[next(corners) for _ in card.corners] for card in cards]
        # One corner speaks for a card that was read with no doubt; the others are only carried.
        speakers = self._read_again(picture, [corners[0] for corners in moved])
        carried: list[Corner] = []
        others: list[Corner] = []
        for card, speaker, (_, *rest) in zip(cards, speakers, moved, strict=True):
            agreement = speaker.presence * speaker.chances[card.card]
            is_confirmed = card.confidence > 0.99 and agreement > 0.9
            for corner in rest:
                is_near = corner.step is not None and math.hypot(*corner.step) < _MOST_CARRIED
                (carried if is_confirmed and is_near else others).append(corner)
        self._corners = speakers + carried + self._read_again(picture, others)

    def keep_unmoved(self, follower: Follower) -> None:
        corners = [corner for card in self._reading.everything for corner in card.corners]
        self._corners = follower.unmoved(corners)

    def find_more(
        self,
        picture: Picture,
        follower: Follower,
        searches: int,
        hand: list[Corner],
        change: Point | None,
    ) -> bool:
        """One more search, and whether it found an index. `change` is where things last moved."""
        found = self._next_search(picture, searches, hand, change)
        known = self._corners
        new = self._read_new(picture, found, known)
        has_found = any(corner.presence > 0.9 for corner in new)
        if has_found:
            new += self._read_new(picture, gaps_in_fans(known + new), known + new)
        self._corners = known + follower.trace_back([c for c in new if c.presence > 0.05])
        return has_found

    def _next_search(
        self, picture: Picture, searches: int, hand: list[Corner], change: Point | None
    ) -> list[Candidate]:
        """The searches take turns, so that no one frame takes long."""
        cycle, turn = divmod(searches, TURNS)
        # The quick finder is enough for most hands, and for a view with none.
        carefully = bool(hand) and searches > 1 and suits_careful_finder(self._kind)
        if turn == 0:
            return self._search.glance(picture, carefully)
        middle = median_point([corner.pose.centre for corner in hand]) if hand else change
        if turn == 2:
            # A crowd may always be moving, so the rest of the picture must have its turn.
            if middle is None or cycle % 3 == 2:
                across, down = ZOOM_PLACES[cycle % len(ZOOM_PLACES)]
                middle = across * picture.width, down * picture.height
            return self._search.zoom(picture, middle, carefully)
        if middle and needs_a_closer_look(picture, hand):
            return self._search.zoom(picture, middle, carefully)
        if not (hand and middle) or cycle % 2:
            return self._search.look(picture, carefully)
        if needs_a_look(picture, hand):
            return self._search.look_around(picture, middle, hand, carefully)
        return self._search.glance(picture, carefully)

    def _read_new(
        self, picture: Picture, found: list[Candidate], known: list[Corner]
    ) -> list[Corner]:
        """Reads candidates. Clutter is refused once, and not read again until it changes."""
        corners = self._search.read_new(picture, without_repeats(found, self._refused), known)
        self._refused += [corner.pose for corner in corners if corner.presence < _REFUSED]
        self._refused = self._refused[-_MOST_REFUSED:]
        return corners

    def _read_again(self, picture: Picture, corners: list[Corner]) -> list[Corner]:
        due = [place for place, corner in enumerate(corners) if is_due_a_read(corner)]
        candidates = [Candidate(corners[place].found, corners[place].pose) for place in due]
        fresh = self._search.read(picture, candidates, corners)
        corners = list(corners)
        for place, corner in zip(due, fresh, strict=True):
            corners[place] = corner._replace(step=corners[place].step, age=corners[place].age)
        return corners
