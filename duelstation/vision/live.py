"""The live path, from a camera's frames to a locked hand. The station and `watch` both run it."""

from collections.abc import Collection

from duelstation.cards import MAX_DECKS, Card, Wanted
from duelstation.vision.candidates import Candidate, gaps_in_fans, without_repeats
from duelstation.vision.follower import Follower
from duelstation.vision.grouping import group_corners
from duelstation.vision.inputs import Array, Point, Pose
from duelstation.vision.lock import HandLock
from duelstation.vision.motion import ChangeDetector
from duelstation.vision.reader import CardReader
from duelstation.vision.reading import Corner, Reading
from duelstation.vision.search import Picture
from duelstation.vision.verdict import Locked

_LOOKS_AFTER_CHANGE = 6  # a still hand is given this many frames to gather its evidence
_MOST_SKIPPED = 3  # a crowd may keep the picture in a rush for ever
_FRAMES_BETWEEN_IDLE_SEARCHES = 5
_REFUSED = 0.1  # presence
_MOST_REFUSED = 400  # places
# Where to zoom when nothing says where a hand is, as shares of the picture.
_ZOOM_PLACES = [(0.5, 0.5), (0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
_IDLE_SEARCHES = 3 * (1 + len(_ZOOM_PLACES))


class LiveReader:
    """Reads one camera. Give `see` its frames in order; it returns the hand once that is certain.

    `reading` holds every card in view, `hint` says why no hand has locked, and `brightness`, from
    0 to 255, is of the picture's lightest parts. Cameras on one thread may share a `reader`.
    """

    def __init__(self, reader: CardReader | None = None) -> None:
        self.reading = Reading()
        self.brightness = 0.0
        self._search = (reader or CardReader()).search
        self._lock = HandLock()
        self._shape: tuple[int, ...] = ()  # of the frames; none until one is seen
        self._looks_left = self._skipped = self._searches = self._idle_searches = 0
        self._frames_since_search = 0
        self._is_search_due = True
        self._refused: list[Pose] = []

    @property
    def hint(self) -> str:
        return self._lock.hint

    def restart(self) -> None:
        """Drop the evidence gathered so far, but not what is known to be scenery."""
        self._lock.restart()
        self._look_afresh()

    def dismiss(self, cards: Collection[Card] = ()) -> None:
        """Ignore these cards until they leave the view; with none named, all that are in it."""
        self._lock.dismiss(cards)
        self.restart()

    def resume(self) -> None:
        """Starts looking again after frames have gone unseen, knowing nothing of new cards."""
        self._shape = ()

    def see(self, frame: Array, wanted: Wanted | None) -> Locked | None:
        """The hand, once it locks. With nothing `wanted`, it only follows the cards in view."""
        picture = Picture(frame)
        self._compare(picture)
        self.brightness = self._motion.brightness
        self._frames_since_search += 1
        if self._motion.has_changed:
            self._look_afresh()
            self._is_search_due = True
            self._refused = self._motion.untouched(self._refused)
        if self._motion.is_rushing and not self._lock.is_close and self._skipped < _MOST_SKIPPED:
            # Nothing can lock on a smeared frame, so its time is saved for a sharp one.
            self._skipped += 1
            self._searches = 0
            return None
        should_search = self._should_search()
        if not (should_search or self._looks_left):
            return None

        if self._skipped:
            corners = self._follower.keep_unmoved(self.reading)
        else:
            corners = self._follower.follow(self.reading, self._search)
        if should_search:
            corners += self._follower.trace_back(self._find_more(picture, corners))
        self._follower.count_look()
        self._looks_left = max(0, self._looks_left - 1)
        self._skipped = 0
        # Twins are kept apart here, because one of them may be on the floor.
        self.reading = group_corners(corners, MAX_DECKS)
        return self._lock.see(self.reading, wanted, min(frame.shape[:2]), self.brightness)

    def _look_afresh(self) -> None:
        self._looks_left = _LOOKS_AFTER_CHANGE
        self._idle_searches = 0

    def _compare(self, picture: Picture) -> None:
        if picture.image.shape == self._shape:
            self._motion.see(picture)
            self._follower.advance(picture, self._motion.gain)
        else:
            self._shape = picture.image.shape
            self._motion: ChangeDetector = ChangeDetector(picture)
            self._follower: Follower = Follower(picture)
            self.reading = Reading()
            self._skipped = self._searches = 0
            self._refused = []
            self._lock.tracker.begin_looking()

    def _should_search(self) -> bool:
        if self._lock.is_close and self._frames_since_search == 1:
            # One search may have missed a card too many. After a second, following is enough.
            return self._lock.looks_at_full_hand == 1
        if self._is_search_due:
            return True
        # A still picture is searched more closely bit by bit, and then left alone.
        wait = 1 if self._lock.is_half_full and self._looks_left else _FRAMES_BETWEEN_IDLE_SEARCHES
        return self._idle_searches < _IDLE_SEARCHES and self._frames_since_search >= wait

    def _find_more(self, picture: Picture, known: list[Corner]) -> list[Corner]:
        """New corners from one search. They take turns, so that no one frame takes long."""
        cycle, turn = divmod(self._searches, 3)
        if turn == 0:
            found = self._search.glance(picture)
        elif turn == 1:
            found = self._search.look(picture)
        else:
            found = self._search.zoom(picture, *self._zoom_place(picture, cycle))
        new = self._read_new(picture, found, known)
        if any(corner.presence > 0.9 for corner in new):
            new += self._read_new(picture, gaps_in_fans(known + new), known + new)
            self._looks_left = _LOOKS_AFTER_CHANGE
        self._searches += 1
        self._idle_searches += 1
        self._frames_since_search = 0
        self._is_search_due = False
        return new

    def _read_new(
        self, picture: Picture, found: list[Candidate], known: list[Corner]
    ) -> list[Corner]:
        """Reads candidates. Clutter is refused once, and not read again until it changes."""
        corners = self._search.read_new(picture, without_repeats(found, self._refused), known)
        self._refused += [corner.pose for corner in corners if corner.presence < _REFUSED]
        self._refused = self._refused[-_MOST_REFUSED:]
        return corners

    def _zoom_place(self, picture: Picture, cycle: int) -> Point:
        """By turns, where the hand seems to be and each part of the picture."""
        likely = self._lock.middle_of_hand() or self._motion.centre_of_change()
        if likely and cycle % 2 == 0:
            return likely
        across, down = _ZOOM_PLACES[cycle % len(_ZOOM_PLACES)]
        return across * picture.width, down * picture.height
