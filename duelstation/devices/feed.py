"""Keeps a camera's newest frame at hand, on a thread of its own, and reopens it when it fails."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

import cv2
import numpy as np

from duelstation.devices import cameras, frame_checks, pair
from duelstation.devices.cameras import Camera, Optics, PiCamera, UsbCamera, open_camera
from duelstation.devices.webcam_stream import BANDWIDTH_FIX, BandwidthError
from duelstation.errors import CameraError
from duelstation.vision import Array

SECOND = "second"  # as a source after "auto": another camera, if there is one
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
    `identity` tells the camera from others, and is `name` for one that cannot say. `knobs` are
    the fields of `optics` that it obeys. While `is_mirrored`, its frames are flipped back.
    """

    def __init__(
        self,
        open_camera: Callable[[Optics], Camera],
        optics: Optics,
        *,
        side: int = 0,
        name: str = "camera",
    ) -> None:
        self.optics, self.side, self.is_mirrored = optics, side, False
        self.identity, self._name = "", name
        self.knobs: tuple[str, ...] = ()
        self.lacks_bandwidth = False  # so that its picture is small, or it has none
        self.is_absent = open_camera is pair.open_second  # until a second camera is found
        self.latest: tuple[int, Array] | None = None
        self.problem: str | None = None
        self.is_adjustable = self.is_live = self.is_repeating = False
        self._open, self.frames_taken = open_camera, 0
        self._has_opened = False
        self._sample: Array | None = None
        self._changed_at = self._hurry_until = self._exposed_at = 0.0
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
        is_auto = name.lower() == "auto" or opener is pair.open_first
        if self.problem is None or self.is_absent:
            return False
        return self._has_opened or not is_auto

    @property
    def advice(self) -> str:
        """What to do about a camera that works, but not as well as it could."""
        if self.lacks_bandwidth and not self.problem:
            return f"Two webcams on one USB bus make this picture small: {BANDWIDTH_FIX}."
        return ""

    def latest_since(self, moment: float) -> tuple[int, Array] | None:
        """`latest`, if it was exposed after this moment on the monotonic clock."""
        return self.latest if self._exposed_at >= moment else None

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
            optics = self.optics
            try:
                with closing(self._open(optics)) as camera:
                    self._capture(camera, optics, reader)
            except Exception as error:  # whatever a driver raises, the game goes on by buttons
                with self._publishing:
                    if reader.is_dismissed:
                        return
                    if not isinstance(error, pair.NoSecondCameraError):
                        self.is_absent = False
                    self.lacks_bandwidth = isinstance(error, BandwidthError)
                    self._fail(str(error) or f"The camera failed ({type(error).__name__}).")
                    reader.allow(RETRY_SECONDS + OPEN_SECONDS)
                self._stop.wait(RETRY_SECONDS)

    def _fail(self, problem: str) -> None:
        if problem != self.problem and not self.is_absent:
            _log.warning("No camera. %s", problem)
        self.latest, self.problem = None, problem

    def _capture(self, camera: Camera, applied: Optics, reader: _Reader) -> None:
        device = camera if isinstance(camera, PiCamera | UsbCamera) else None
        self.identity = (device._identity if device else "") or self._name
        self.knobs = device._knobs if device else ()
        self.is_live, self.is_adjustable = device is not None, bool(self.knobs)
        bad_frames, self._has_opened, self.is_absent = 0, True, False
        patience = 3 * READ_SECONDS  # for its first frame, a webcam may try several modes
        while self._goes_on(reader):
            reader.allow(patience)
            patience = READ_SECONDS
            if device and self.knobs and applied != self.optics:
                applied = self.optics
                device.adjust(applied)
            frame = camera.read()
            exposed_at = (device._exposed_at if device else None) or time.monotonic()
            if fault := self._fault(camera, frame):
                # One bad frame is dropped in silence.
                if (bad_frames := bad_frames + 1) >= _MOST_BAD_FRAMES:
                    raise CameraError(f"The camera sends {fault}; reseat or replace its cable.")
                self._stop.wait(BAD_FRAME_SECONDS)
                continue
            bad_frames = 0
            self.lacks_bandwidth = isinstance(camera, UsbCamera) and camera._lacks_bandwidth
            self._publish(cv2.flip(frame, 1) if self.is_mirrored else frame, exposed_at, reader)
            self._wake.clear()
            if time.monotonic() > self._hurry_until and not self._stop.is_set():
                self._wake.wait(REST_SECONDS)

    def _publish(self, frame: Array, exposed_at: float, reader: _Reader) -> None:
        with self._publishing:
            if not reader.is_dismissed:
                self.frames_taken += 1
                self.latest, self.problem = (self.frames_taken, frame), None
                self._exposed_at = exposed_at  # last, so that it never vouches for an older frame

    def _fault(self, camera: Camera, frame: Array) -> str | None:
        if not frame_checks.is_picture(frame):
            return "frames that are not pictures"
        is_recorded = isinstance(camera, cameras.FolderCamera | cameras.VideoCamera)
        if not is_recorded and frame_checks.is_noise(frame):
            return "only noise"
        if self.is_live and self._is_frozen(frame):
            return "the same picture over and over"
        return None

    def _is_frozen(self, frame: Array) -> bool:
        """Whether the picture has long been the same. Reopening the camera does not reset this."""
        sample, now = frame_checks.sample(frame), time.monotonic()
        is_same = self._sample is not None and np.array_equal(sample, self._sample)
        self.is_repeating = is_same and frame_checks.should_flicker(sample)
        if not self.is_repeating:
            self._sample, self._changed_at = sample, now
        return now - self._changed_at > FROZEN_SECONDS


def open_feeds(cameras: Sequence[str | Camera], optics: Optics) -> list[Feed]:
    """A running feed for each camera, given by its name or already open."""
    if [str(camera).lower() for camera in cameras] == ["auto", SECOND]:
        return [Feed(pair.open_first, optics), Feed(pair.open_second, optics, side=1)]

    def feed(place: int, camera: str | Camera) -> Feed:
        side = min(place, 1)
        if isinstance(camera, str):
            name = camera.encode(errors="replace").decode().strip()  # fit for the settings file
            return Feed(partial(open_camera, camera), optics, side=side, name=name)
        return Feed(lambda _: camera, optics, side=side, name=f"camera {place}")

    named = [camera for camera in cameras if str(camera).lower() not in ("", "none", SECOND)]
    return [feed(place, camera) for place, camera in enumerate(named)]
