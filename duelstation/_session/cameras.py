"""Runs recognition on its own thread, on whichever camera the screen asks about."""

import logging
import threading
from collections import deque
from collections.abc import Collection, Hashable
from typing import NamedTuple, Protocol

import cv2

from duelstation.cards import Card
from duelstation.devices.feed import Feed
from duelstation.vision import Array, CardReader, LiveReader, Locked, Reading, Wanted

_POLL_SECONDS, _REST_SECONDS = 0.005, 0.06
_log = logging.getLogger(__name__)


class Source(Protocol):
    @property
    def latest(self) -> tuple[int, Array] | None: ...


class Ask(NamedTuple):
    """`token` names the moment in the game; with nothing `wanted` the camera only looks."""

    source: Source
    token: Hashable = None
    wanted: Wanted | None = None


class Sight(NamedTuple):
    ask: Ask
    frame: Array
    reading: Reading
    hint: str
    brightness: float
    locked: Locked | None


class Watcher:
    """The screen sets `ask` (None to rest) and looks at `sight`; neither ever waits."""

    def __init__(self) -> None:
        self.ask: Ask | None = None
        self.sight: Sight | None = None
        self.problem: str | None = None
        self.reads = 0
        # With no camera nothing takes these, and only the latest can matter.
        self._dismissals: deque[Collection[Card]] = deque(maxlen=16)
        self._cameras: dict[Source, LiveReader] = {}
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="recognition", daemon=True)
        self._thread.start()

    def dismiss(self, cards: Collection[Card] = ()) -> None:
        """As LiveReader.dismiss, for every camera."""
        self._dismissals.append(cards)

    def forget(self, source: Source) -> None:
        self._cameras.pop(source, None)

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
        self._cameras.clear()
        while not self._stop.is_set():
            ask = self.ask
            if ask is None:
                self.problem = None  # the model has loaded, and the frame that failed is gone
            elif isinstance(ask.source, Feed):
                ask.source.hurry()
            latest = ask.source.latest if ask else None
            if ask is None or latest is None:
                last_frame = None
            if ask is None or latest is None or (ask.source, latest[0]) == last_frame:
                self._stop.wait(_POLL_SECONDS if ask else _REST_SECONDS)
                continue
            live = self._cameras.get(ask.source) or LiveReader(reader)
            self._cameras[ask.source] = live
            if last_frame is None or last_frame[0] is not ask.source:
                live.resume()
            last_frame = ask.source, latest[0]
            while self._dismissals:
                cards = self._dismissals.popleft()
                for camera in list(self._cameras.values()):
                    camera.dismiss(cards)
            self.sight, self.problem = self._look(live, ask, latest[1]), None

    def _look(self, live: LiveReader, ask: Ask, frame: Array) -> Sight:
        before = self.sight if self.sight and self.sight.ask == ask else None
        if before is None:
            live.restart()
        # The camera proposes one hand for each question.
        proposed, last_reading = before.locked if before else None, live.reading
        locked = live.see(frame, None if proposed else ask.wanted)
        self.reads += live.reading is not last_reading
        return Sight(ask, frame, live.reading, live.hint, live.brightness, proposed or locked)
