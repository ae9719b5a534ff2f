"""The live path, from a camera's frames to a locked hand. The station and `watch` both run it."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from duelstation.cards import MAX_DECKS, Card, Wanted
from duelstation.vision.faces import table
from duelstation.vision.faces.album import album_of
from duelstation.vision.faces.portrait import fills
from duelstation.vision.faces.watch import FaceWatch, anchor
from duelstation.vision.frames.follower import Follower
from duelstation.vision.frames.motion import ChangeDetector
from duelstation.vision.frames.picture import Picture
from duelstation.vision.indices.watch import TURNS, ZOOM_PLACES, IndexWatch
from duelstation.vision.locking.lock import HandLock
from duelstation.vision.locking.verdict import Locked
from duelstation.vision.pack import ORDINARY, Pack
from duelstation.vision.reader import CardReader
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import Corner, Reading

_LOOKS_AFTER_CHANGE = 6  # a still hand is given this many frames to gather its evidence
_MOST_SKIPPED = 3  # a crowd may keep the picture in a rush for ever
_FRAMES_BETWEEN_IDLE_SEARCHES = 5
_IDLE_SEARCHES = TURNS * (1 + len(ZOOM_PLACES))


class LiveReader:
    """Reads one camera. Give `see` its frames in order; it returns the hand once that is certain.

    `reading` holds every card in view, `hint` says why no hand has locked, and `brightness`, from
    0 to 255, is of the picture's lightest parts. Cameras on one thread may share a `reader`.
    """

    def __init__(self, reader: CardReader | None = None) -> None:
        self.reading = Reading()
        self.brightness = 0.0
        self._reader = reader or CardReader()
        self._lock = HandLock()
        self._pack = ORDINARY
        self._shape: tuple[int, ...] = ()  # of the frames; none until one is seen
        self._looks_left = self._skipped = self._searches = self._idle_searches = 0
        self._frames_since_search = 0
        self._searches_due = 1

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

    def see(self, frame: Array, wanted: Wanted | None, pack: Pack = ORDINARY) -> Locked | None:
        """The hand, once it locks. With nothing `wanted`, it only follows the cards in view."""
        picture = Picture(frame)
        if frame.shape == self._shape and pack is self._pack:
            self._motion.see(picture)
            self._follower.advance(picture, self._motion.gain)
        else:
            self._begin(picture, pack)
        self.brightness = self._motion.brightness
        self._frames_since_search += 1
        if self._motion.has_changed:
            self._look_afresh()
            # A far hand stirs few pixels, and only the last turn's search can find it.
            self._searches_due = TURNS if self._searches else 1
            if self._indices:
                self._indices.note_change(self._motion)
        if self._motion.is_rushing and not self._lock.is_close and self._skipped < _MOST_SKIPPED:
            # Nothing can lock on a smeared frame, so its time is saved for a sharp one.
            self._skipped += 1
            self._searches = 0
            return None
        should_search = self._should_search()
        if not (should_search or self._looks_left):
            return None
        self.reading = self._look(picture, should_search)
        return self._lock.see(self.reading, wanted, min(frame.shape[:2]), self.brightness)

    def _look_afresh(self) -> None:
        self._looks_left = _LOOKS_AFTER_CHANGE
        self._idle_searches = 0

    def _begin(self, picture: Picture, pack: Pack) -> None:
        self._shape = picture.image.shape
        self._pack = pack
        self._motion: ChangeDetector = ChangeDetector(picture)
        self._follower: Follower = Follower(picture)
        self._indices: IndexWatch | None = None
        self._faces: FaceWatch | None = None
        if pack.indices:
            self._indices = IndexWatch(self._reader.index_search, pack.indices)
        if any(not pack.indices or card.indices != pack.indices for card in pack.cards):
            self._faces = FaceWatch(self._reader.card_search, album_of(pack))
        self._unknown: tuple[Corner, ...] = ()
        self.reading = Reading()
        self._skipped = self._searches = 0
        self._lock.tracker.begin_looking()

    def _should_search(self) -> bool:
        if self._lock.is_close and self._frames_since_search == 1:
            # One search may have missed a card too many. After a second, following is enough.
            return self._lock.looks_at_full_hand == 1
        if self._searches_due:
            return True
        # A still picture is searched more closely bit by bit, and then left alone.
        wait = 1 if self._lock.is_half_full and self._looks_left else _FRAMES_BETWEEN_IDLE_SEARCHES
        return self._idle_searches < _IDLE_SEARCHES and self._frames_since_search >= wait

    def _look(self, picture: Picture, should_search: bool) -> Reading:
        watches: list[IndexWatch | FaceWatch | None] = [self._indices, self._faces]
        for watch in filter(None, watches):
            if self._skipped:
                watch.keep_unmoved(self._follower)
            else:
                watch.follow(picture, self._follower)
        if should_search:
            self._search(picture)
        self._follower.count_look()
        self._looks_left = max(0, self._looks_left - 1)
        self._skipped = 0
        reading = self._indices.reading() if self._indices else Reading()
        if self._faces:
            return table.reading_of(self._faces.faces(), reading, MAX_DECKS)
        return replace(reading, unknown=self._unknown)

    def _search(self, picture: Picture) -> None:
        has_found = False
        if self._indices:
            hand = self._lock.hand_corners
            change = self._motion.centre_of_change() if self._searches_due and not hand else None
            has_found = self._indices.find_more(
                picture, self._follower, self._searches, hand, change
            )
        if self._faces:
            has_found |= self._faces.find_more(picture, self._follower, self._searches)
        elif has_found or self._lock.hand_corners:
            self._unknown = ()
        elif self._searches % 6 == 3:
            self._unknown = self._cards_without_indices(picture)
        if has_found:
            self._looks_left = _LOOKS_AFTER_CHANGE
        self._searches += 1
        self._idle_searches += 1
        self._frames_since_search = 0
        self._searches_due = max(0, self._searches_due - 1)

    def _cards_without_indices(self, picture: Picture) -> tuple[Corner, ...]:
        """Marks on cards of some other pack, so that the hint can say why nothing is read."""
        fits = [
            fit for fit in self._reader.card_search.find(picture, []) if not fills(fit, picture)
        ]
        read = [np.array([card.pose.centre]) for card in self.reading.everything]
        bare = (fit for fit in fits if not any(fit.shows_at(index)[0] > 0.2 for index in read))
        marks = [anchor(picture, fit) for fit in bare if fit.is_plainly_a_card]
        return tuple(self._follower.trace_back(marks))
