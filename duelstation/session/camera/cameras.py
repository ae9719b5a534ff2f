"""Runs recognition on its own thread, on whichever camera is asked for."""

import logging
import threading
import time
from collections import deque
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple, Protocol

import cv2

from duelstation.cards import Card
from duelstation.devices.feed import Feed, Frame, fitted
from duelstation.session.camera.mirror_check import MirrorCheck
from duelstation.session.camera.other_stand import OtherStand
from duelstation.system.threads import StoppableThread
from duelstation.vision import (
    ORDINARY,
    WAITING_HINT,
    Array,
    CardReader,
    LiveReader,
    Locked,
    Pack,
    Reading,
    Wanted,
    teaching,
)

_POLL_SECONDS = 0.005
_REST_SECONDS = 0.06
_WHOLE_HAND_HINTS = "hold still", "spread wider", "same card twice"
_NO_HAND_HINTS = "", "too dark", "same as last", WAITING_HINT
_log = logging.getLogger(__name__)


class Source(Protocol):
    """What recognition needs of a `Feed`, or of anything else that has frames."""

    @property
    def latest(self) -> Frame | None: ...

    def latest_since(self, moment: float) -> Frame | None: ...

    def hurry(self) -> None: ...


class CameraRequest(NamedTuple):
    """What a camera is asked, at the moment that `token` names. With no cards, it only looks."""

    source: Source
    token: Hashable = None
    wanted: Wanted | None = None
    pack: Pack = ORDINARY
    checks_mirror: bool = False
    learns: str = ""  # the name of a card that is to be learnt for that pack, and not read


class Sight(NamedTuple):
    """What a camera last saw for a request, and the hand that it proposes, if any."""

    request: CameraRequest
    frame: Array
    reading: Reading
    hint: str
    brightness: float
    locked: Locked | None
    is_mirrored: bool | None = None  # None unless it was asked, and the cards have told
    lesson: teaching.Lesson = teaching.Lesson()
    is_hand_at_other_stand: bool = False  # and none at this one

    @property
    def has_whole_hand(self) -> bool:
        return self.hint in _WHOLE_HAND_HINTS


class Cameras:
    """The cameras and their reader. Setting `request` and looking at `sight` never wait."""

    def __init__(self, feeds: Sequence[Feed], is_reading: bool = True) -> None:
        self._feeds = list(feeds)
        self._asked: tuple[CameraRequest | None, float] = None, 0.0  # what and when, set as one
        self.sight: Sight | None = None
        self.other_stand: Feed | None = None  # to be glanced at while a hand is wanted
        self.problem: str | None = None
        self.reads = 0
        # With no camera nothing takes these, and only the latest can matter.
        self._dismissals: deque[Collection[Card]] = deque(maxlen=16)
        self._readers: dict[Source, LiveReader] = {}
        self._thread = StoppableThread("recognition", self._run, patience=5) if is_reading else None

    @property
    def feeds(self) -> list[Feed]:
        """The cameras that the station has, left first."""
        return fitted(self._feeds)

    @property
    def request(self) -> CameraRequest | None:
        """What is being asked. No frame that was exposed before it was set answers it."""
        request, _ = self._asked
        return request

    @request.setter
    def request(self, request: CameraRequest | None) -> None:
        if request != self.request:
            self._asked = request, time.monotonic()

    def working(self, side: int = 0) -> Feed | None:
        """The working camera for a side: its own, or else whichever there is."""
        feeds = self.feeds[side : side + 1] + self.feeds
        return next((feed for feed in feeds if feed.latest is not None), None)

    def answer_to(self, request: CameraRequest | None) -> Sight | None:
        """The latest sight, unless it answers an older request."""
        sight = self.sight
        return sight if sight and sight.request == request else None

    def dismiss(self, cards: Collection[Card] = ()) -> None:
        """Has every camera ignore these cards until they leave; with none named, all in view."""
        self._dismissals.append(cards)

    def forget(self, source: Source) -> None:
        self._readers.pop(source, None)

    def close(self) -> None:
        if self._thread:
            self._thread.close()

    def _run(self, stopping: threading.Event) -> None:
        cv2.setNumThreads(1)  # the other cores are for the screen and the camera
        while not stopping.is_set():
            try:
                self._watch(CardReader(), stopping)
            except Exception as error:  # a frame of garbage must not end recognition for the night
                if str(error) != self.problem:
                    _log.warning("Recognition failed. %s", error)
                self.problem = str(error)
                stopping.wait(1)

    def _watch(self, reader: CardReader, stopping: threading.Event) -> None:
        watched = last_number = None  # the source that is followed without a break, and its frame
        self._readers.clear()
        teacher = teaching.Teacher(reader)
        while not stopping.is_set():
            request, asked_at = self._asked
            if request is None:
                self.problem = None  # the model has loaded, and the frame that failed is gone
                watched = None
                stopping.wait(_REST_SECONDS)
                continue
            source = request.source
            source.hurry()
            if source.latest is None:
                watched = None
            frame = source.latest_since(asked_at)
            if frame is None or (source is watched and frame.number == last_number):
                stopping.wait(_POLL_SECONDS)
                continue
            live = self._readers[source] = self._readers.get(source) or LiveReader(reader)
            if source is not watched:
                live.resume()
            watched = source
            last_number = frame.number
            while self._dismissals:
                cards = self._dismissals.popleft()
                for each in list(self._readers.values()):
                    each.dismiss(cards)
            if request.learns:
                self.sight = self._learn(teacher, request, frame.picture)
            else:
                self.sight = self._look(reader, live, request, frame.picture)
            self.problem = None

    def _learn(self, teacher: teaching.Teacher, request: CameraRequest, frame: Array) -> Sight:
        before = self.answer_to(request)
        if before and before.lesson.card:  # it must not be gone before the main thread looks
            return before
        lesson = teacher.see(frame, request.learns, request.pack)
        return Sight(request, frame, Reading(), lesson.hint, 0, None, lesson=lesson)

    def _look(
        self, reader: CardReader, live: LiveReader, request: CameraRequest, frame: Array
    ) -> Sight:
        before = self.answer_to(request)
        if before is None:
            live.restart()
            self._mirror_check = MirrorCheck(reader)
            self._other_watch: OtherStand | None = None
        # The camera proposes one hand for each question.
        proposed = before.locked if before else None
        last_reading = live.reading
        locked = live.see(frame, None if proposed else request.wanted, request.pack)
        if live.reading is not last_reading:
            self.reads += 1
        sight = Sight(request, frame, live.reading, live.hint, live.brightness, proposed or locked)
        if request.checks_mirror:
            return sight._replace(is_mirrored=self._mirror_check.see(frame, live.reading))
        return sight._replace(is_hand_at_other_stand=self._glance(reader, sight))

    def _glance(self, reader: CardReader, sight: Sight) -> bool:
        """Whether a hand is waiting at the other stand. One at this stand is never kept waiting."""
        other = self.other_stand
        request = sight.request
        if other is None or other is request.source or request.wanted is None or sight.locked:
            return False
        watch = self._other_watch or OtherStand(reader, other, request.wanted, request.pack)
        self._other_watch = watch
        if sight.hint in _NO_HAND_HINTS:
            watch.glance()
        else:
            watch.note_cards_at_own_stand()
        return watch.has_hand
