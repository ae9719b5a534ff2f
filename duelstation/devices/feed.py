"""Keeps a camera's newest frame at hand, on a thread of its own, and reopens it when it fails."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

import numpy as np

from duelstation.devices import _frames, cameras
from duelstation.devices.cameras import Camera, Optics, PiCamera, UsbCamera, open_camera
from duelstation.errors import CameraError
from duelstation.vision import Array

RETRY_SECONDS = 3.0
OPEN_SECONDS, READ_SECONDS = 20.0, 5.0  # beyond these, the driver has hung
GUARD_SECONDS = 0.5
MOST_HUNG = 4
FROZEN_SECONDS = 5.0
_MOST_BAD_FRAMES, BAD_FRAME_SECONDS = 10, 0.05
REST_SECONDS, HURRY_SECONDS = 0.25, 2.0
_log = logging.getLogger(__name__)


class _Reader(threading.Thread):
    """Opens, reads and closes the camera, which no other thread touches."""

    def __init__(self, work: Callable[["_Reader"], None]) -> None:
        super().__init__(target=work, args=[self], name="camera", daemon=True)
        self.is_dismissed = False
        self.allow(OPEN_SECONDS)

    def allow(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds


class Feed:
    """A running camera. `latest` is (a count of frames, the frame), or None while it has none.

    Decoding is costly, so only a few frames a second are taken unless someone calls `hurry`.
    """

    def __init__(self, open_camera: Callable[[Optics], Camera], optics: Optics) -> None:
        self.optics = optics
        self.latest: tuple[int, Array] | None = None
        self.problem: str | None = None
        self.is_adjustable = self.is_live = self.is_repeating = False
        self._open, self.frames_taken = open_camera, 0
        self._has_opened = False
        self._sample: Array | None = None
        self._changed_at = self._hurry_until = 0.0
        self._stop, self._wake = threading.Event(), threading.Event()
        self._publishing = threading.Lock()
        self._reader = self._start_reader()
        self._guard = threading.Thread(target=self._keep_guard, name="camera guard", daemon=True)
        self._guard.start()

    @property
    def has_failed(self) -> bool:
        """Whether it is at fault. "auto" that has never found a camera is not: many have none."""
        opener = self._open
        name = opener.args[0] if isinstance(opener, partial) and opener.func is open_camera else ""
        return self.problem is not None and (self._has_opened or name.lower() != "auto")

    def hurry(self) -> None:
        """Take every frame for the next moments."""
        self._hurry_until = time.monotonic() + HURRY_SECONDS
        self._wake.set()

    def close(self) -> None:
        self._stop.set()
        self._wake.set()
        self._guard.join()
        if not self._reader.is_dismissed:
            self._reader.join(3)

    def _start_reader(self) -> _Reader:
        reader = _Reader(self._run)
        reader.start()
        return reader

    def _keep_guard(self) -> None:
        """Replaces a reader that hangs in a driver. That cannot be ended, so a few may be left."""
        hung: list[_Reader] = []
        while not self._stop.wait(GUARD_SECONDS):
            reader = self._reader
            if time.monotonic() < reader.deadline:
                continue
            if not reader.is_dismissed:
                with self._publishing:
                    reader.is_dismissed = True
                    self._fail("The camera hangs; reseat its cable, or restart the station.")
                hung.append(reader)
                reader.allow(RETRY_SECONDS)
            elif len(hung := [thread for thread in hung if thread.is_alive()]) < MOST_HUNG:
                self._reader = self._start_reader()

    def _goes_on(self, reader: _Reader) -> bool:
        return not (self._stop.is_set() or reader.is_dismissed)

    def _run(self, reader: _Reader) -> None:
        while self._goes_on(reader):
            reader.allow(OPEN_SECONDS)
            try:
                with closing(self._open(self.optics)) as camera:
                    self._capture(camera, reader)
            except Exception as error:  # whatever a driver raises, the game goes on by buttons
                with self._publishing:
                    if reader.is_dismissed:
                        return
                    self._fail(str(error) or f"The camera failed ({type(error).__name__}).")
                    reader.allow(RETRY_SECONDS + OPEN_SECONDS)
                self._stop.wait(RETRY_SECONDS)

    def _fail(self, problem: str) -> None:
        if problem != self.problem:
            _log.warning("No camera. %s", problem)
        self.latest, self.problem = None, problem

    def _capture(self, camera: Camera, reader: _Reader) -> None:
        applied, bad_frames, self._has_opened = self.optics, 0, True
        self.is_adjustable = isinstance(camera, PiCamera)
        self.is_live = isinstance(camera, PiCamera | UsbCamera)
        while self._goes_on(reader):
            reader.allow(READ_SECONDS)
            if isinstance(camera, PiCamera) and applied != self.optics:
                applied = self.optics
                camera.adjust(applied)
            frame = camera.read()
            if fault := self._fault(camera, frame):
                # One bad frame is dropped in silence.
                if (bad_frames := bad_frames + 1) >= _MOST_BAD_FRAMES:
                    raise CameraError(f"The camera sends {fault}; reseat or replace its cable.")
                self._stop.wait(BAD_FRAME_SECONDS)
                continue
            bad_frames = 0
            with self._publishing:
                if not reader.is_dismissed:
                    self.frames_taken += 1
                    self.latest, self.problem = (self.frames_taken, frame), None
            self._wake.clear()
            if time.monotonic() > self._hurry_until and not self._stop.is_set():
                self._wake.wait(REST_SECONDS)

    def _fault(self, camera: Camera, frame: Array) -> str | None:
        if not _frames.is_picture(frame):
            return "frames that are not pictures"
        is_recorded = isinstance(camera, cameras.FolderCamera | cameras.VideoCamera)
        if not is_recorded and _frames.is_noise(frame):
            return "only noise"
        if self.is_live and self._is_frozen(frame):
            return "the same picture over and over"
        return None

    def _is_frozen(self, frame: Array) -> bool:
        """Whether the picture has long been the same. Reopening the camera does not reset this."""
        sample, now = _frames.sample(frame), time.monotonic()
        is_same = self._sample is not None and np.array_equal(sample, self._sample)
        self.is_repeating = is_same and _frames.should_flicker(sample)
        if not self.is_repeating:
            self._sample, self._changed_at = sample, now
        return now - self._changed_at > FROZEN_SECONDS


def open_feeds(cameras: Sequence[str | Camera], optics: Optics) -> list[Feed]:
    """A running feed for each camera, given by its name or already open."""

    def opener(camera: str | Camera) -> Callable[[Optics], Camera]:
        return partial(open_camera, camera) if isinstance(camera, str) else lambda _: camera

    named = [camera for camera in cameras if str(camera).lower() not in ("", "none")]
    return [Feed(opener(camera), optics) for camera in named]
