"""Runs recognition on its own thread, on whichever camera the screen asks about."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Collection, Hashable
from typing import NamedTuple, Protocol

import cv2

from duelstation.cards import MAX_DECKS, Card
from duelstation.devices._feed import Feed
from duelstation.vision import CardReader, HandLock, Locked, Reading, Wanted
from duelstation.vision._inputs import Array
from duelstation.vision._motion import MotionGate

_POLL_SECONDS = 0.015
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
        self._locks: dict[Source, HandLock] = defaultdict(HandLock)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="recognition", daemon=True)
        self._thread.start()

    def dismiss(self, cards: Collection[Card] = ()) -> None:
        """As HandLock.dismiss, for every camera."""
        self._dismissals.append(cards)

    def forget(self, source: Source) -> None:
        self._locks.pop(source, None)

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
        gate, last_frame = MotionGate(), None
        while not self._stop.is_set():
            ask = self.ask
            if ask is None:
                self.problem = None  # the model has loaded, and the frame that failed is gone
            elif isinstance(ask.source, Feed):
                ask.source.hurry()
            latest = ask.source.latest if ask else None
            if ask is None or latest is None or (ask.source, latest[0]) == last_frame:
                self._stop.wait(_POLL_SECONDS if ask else 4 * _POLL_SECONDS)
                continue
            last_frame = ask.source, latest[0]
            while self._dismissals:
                cards = self._dismissals.popleft()
                for lock in list(self._locks.values()):
                    lock.dismiss(cards)
            self.sight, self.problem = self._look(reader, gate, ask, latest[1]), None

    def _look(self, reader: CardReader, gate: MotionGate, ask: Ask, frame: Array) -> Sight:
        lock = self._locks[ask.source]
        before = self.sight if self.sight and self.sight.ask == ask else None
        if before is None:
            lock.restart()
            gate.wake()
        if not gate.should_read(frame) and before:
            return before._replace(frame=frame)
        # Twins are kept apart here, because one of them may be on the floor.
        reading = reader.read(frame, MAX_DECKS)
        self.reads += 1
        proposed = before.locked if before else None
        locked = lock.see(
            reading, None if proposed else ask.wanted, min(frame.shape[:2]), gate.brightness
        )
        return Sight(ask, frame, reading, lock.hint, gate.brightness, proposed or locked)
