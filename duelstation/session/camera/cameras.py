"""Runs recognition on its own thread, on whichever camera is asked for."""

import logging
import threading
import time
from collections import deque
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple, Protocol

import cv2

from duelstation.cards import Card
from duelstation.devices.feed import Feed
from duelstation.session.camera.mirror_check import MirrorCheck
from duelstation.vision import Array, CardReader, LiveReader, Locked, Reading, Wanted

_POLL_SECONDS, _REST_SECONDS = 0.005, 0.06
_log = logging.getLogger(__name__)


class Source(Protocol):
    """A camera's feed, or a stand-in for one."""

    @property
    def latest(self) -> tuple[int, Array] | None: ...


class CameraRequest(NamedTuple):
    """What a camera is asked, at the moment that `token` names. With no cards, it only looks."""

    source: Source
    token: Hashable = None
    wanted: Wanted | None = None
    checks_mirror: bool = False


class Sight(NamedTuple):
    """What a camera last saw for a request, and the hand that it proposes, if any."""

    request: CameraRequest
    frame: Array
    reading: Reading
    hint: str
    brightness: float
    locked: Locked | None
    is_mirrored: bool | None = None  # None unless it was asked, and the cards have told


class Cameras:
    """The cameras and their reader. Setting `request` and looking at `sight` never wait."""

    def __init__(self, feeds: Sequence[Feed]) -> None:
        self._feeds = list(feeds)
        self._asked: tuple[CameraRequest | None, float] = None, 0.0
        self.sight: Sight | None = None
        self.problem: str | None = None
        self.reads = 0
        # With no camera nothing takes these, and only the latest can matter.
        self._dismissals: deque[Collection[Card]] = deque(maxlen=16)
        self._readers: dict[Source, LiveReader] = {}
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="recognition", daemon=True)
        self._thread.start()

    @property
    def feeds(self) -> list[Feed]:
        """The cameras that the station has, left first. A stand-in keeps its place."""
        if not all(isinstance(feed, Feed) for feed in self._feeds):
            return self._feeds
        return sorted((f for f in self._feeds if not f.is_absent), key=lambda feed: feed.side)

    @property
    def request(self) -> CameraRequest | None:
        """What is being asked. No frame that was exposed before it was set answers it."""
        return self._asked[0]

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
        self._stop.set()
        self._thread.join(5)

    def _run(self) -> None:
        cv2.setNumThreads(1)  # the other cores are for the screen and the camera
        while not self._stop.is_set():
            try:
                self._watch(CardReader())
            except Exception as error:  # a frame of garbage must not end recognition for the night
                if str(error) != self.problem:
                    _log.warning("Recognition failed. %s", error)
                self.problem = str(error)
                self._stop.wait(1)

    def _watch(self, reader: CardReader) -> None:
        last_frame = None
        self._readers.clear()
        while not self._stop.is_set():
            request, asked_at = self._asked
            if request is None:
                self.problem = None  # the model has loaded, and the frame that failed is gone
            elif isinstance(request.source, Feed):
                request.source.hurry()
            latest = request.source.latest if request else None
            if request is None or latest is None:
                last_frame = None
            elif isinstance(request.source, Feed):
                latest = request.source.latest_since(asked_at)
            if request is None or latest is None or (request.source, latest[0]) == last_frame:
                self._stop.wait(_POLL_SECONDS if request else _REST_SECONDS)
                continue
            live = self._readers.get(request.source) or LiveReader(reader)
            self._readers[request.source] = live
            if last_frame is None or last_frame[0] is not request.source:
                live.resume()
            last_frame = request.source, latest[0]
            while self._dismissals:
                cards = self._dismissals.popleft()
                for each in list(self._readers.values()):
                    each.dismiss(cards)
            self.sight, self.problem = self._look(reader, live, request, latest[1]), None

    def _look(
        self, reader: CardReader, live: LiveReader, request: CameraRequest, frame: Array
    ) -> Sight:
        before = self.sight if self.sight and self.sight.request == request else None
        if before is None:
            live.restart()
            self._mirror_check = MirrorCheck(reader)
        # The camera proposes one hand for each question.
        proposed, last_reading = before.locked if before else None, live.reading
        locked = live.see(frame, None if proposed else request.wanted)
        if live.reading is not last_reading:
            self.reads += 1
        sight = Sight(request, frame, live.reading, live.hint, live.brightness, proposed or locked)
        if request.checks_mirror:
            return sight._replace(is_mirrored=self._mirror_check.see(frame, live.reading))
        return sight
