"""Keeps a camera's newest frame at hand, on a thread of its own, and reopens it when it fails."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from duelstation.devices import cameras, frame_checks, laptop_camera
from duelstation.devices.driver import Camera, CameraDriver, Optics
from duelstation.devices.usb_camera import BANDWIDTH_FIX, BandwidthError
from duelstation.errors import CameraError
from duelstation.system.threads import StoppableThread, every
from duelstation.vision import Array

SECOND = "second"  # as a source after "auto": another camera, if there is one
RETRY_SECONDS = 3.0
# Windows and macOS can only be asked by opening the camera, which is dear and prints complaints.
_QUICK_LAPTOP_TRIES = 20
_SLOW_RETRY_SECONDS = 15.0
# Beyond these two, the driver has hung.
OPEN_SECONDS = 20.0
READ_SECONDS = 5.0
GUARD_SECONDS = 0.5
MOST_HUNG = 4
FROZEN_SECONDS = 5.0
_MOST_BAD_FRAMES = 10
BAD_FRAME_SECONDS = 0.05
REST_SECONDS = 0.25
HURRY_SECONDS = 2.0
_log = logging.getLogger(__name__)


class Frame(NamedTuple):
    """A camera's picture, and a `number` that differs from the last one's."""

    number: int
    picture: Array


class _Reader(StoppableThread):
    """Opens, reads and closes the camera, which no other thread touches."""

    def __init__(self, work: Callable[["_Reader"], None]) -> None:
        self.allow(OPEN_SECONDS)
        super().__init__("camera", lambda _: work(self))

    def allow(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds


class Feed:
    """A running camera, by the `name` that the user gave. `latest` is None while it has no frame.

    Decoding is costly, so only a few frames a second are taken unless someone calls `hurry`.
    `identity`, `knobs` and `is_live` are as its `CameraDriver` says. While `is_mirrored`, its
    frames are flipped back.
    """

    def __init__(
        self, name: str, opener: Callable[[Optics], CameraDriver], optics: Optics, side: int = 0
    ) -> None:
        self.name = name
        self._open = opener
        self.optics = optics
        self.side = side
        self.identity = ""
        self.knobs: tuple[str, ...] = ()
        self.lacks_bandwidth = False  # so that its picture is small, or it has none
        self.is_absent = name == SECOND  # until a second camera is found
        self.latest: Frame | None = None
        self.problem: str | None = None
        self.is_mirrored = self.is_live = self.is_repeating = False
        self.frames_taken = 0
        self._sample: Array | None = None
        self._changed_at = self._hurry_until = self._exposed_at = 0.0
        self._wake = threading.Event()
        self._laptop_tries = 0
        self._publishing = threading.Lock()
        self._hung: list[_Reader] = []
        self._reader = _Reader(self._run)
        self._guard = StoppableThread("camera guard", every(GUARD_SECONDS, self._keep_guard))

    @property
    def has_failed(self) -> bool:
        """Whether it is at fault. "auto" that has never found a camera is not: many have none."""
        is_still_looking = self.name.lower() == "auto" and not self.identity
        return self.problem is not None and not (self.is_absent or is_still_looking)

    @property
    def advice(self) -> str:
        """What to do about a camera that works, but not as well as it could."""
        if self.lacks_bandwidth and not self.problem:
            return f"Two webcams on one USB bus make this picture small: {BANDWIDTH_FIX}."
        return ""

    @property
    def other_source(self) -> str:
        """The next camera to try on Windows or macOS, whose first may be a phone or virtual."""
        number = cameras.webcam_number(self.name)
        if number is None or not laptop_camera.is_laptop():
            return ""
        return "auto" if number and self.problem else f"usb:{number + 1}"

    def latest_since(self, moment: float) -> Frame | None:
        """`latest`, if it was exposed after this moment on the monotonic clock."""
        return self.latest if self._exposed_at >= moment else None

    def hurry(self) -> None:
        """Take every frame for the next moments."""
        self._hurry_until = time.monotonic() + HURRY_SECONDS
        self._wake.set()

    def switch_to(self, name: str) -> None:
        """Lets go of this camera, and opens another."""
        with self._publishing:
            self._reader.stopping.set()
            self.name = name
            self._open = partial(cameras.open_camera, name)
            self.latest = self.problem = None
            self._laptop_tries = 0
            self._reader.allow(0)  # so that the guard replaces it
        self._wake.set()

    def close(self) -> None:
        self._guard.close()
        if not self._reader.stopping.is_set():  # or else it has hung, and is not waited for
            self._reader.stopping.set()  # first, so that it does not wake to read once more
            self.hurry()  # which ends its rest
            self._reader.close()

    def _keep_guard(self) -> None:
        """Replaces a reader that hangs in a driver. That cannot be ended, so a few may be left."""
        if time.monotonic() < self._reader.deadline:
            return
        if not self._reader.stopping.is_set():
            with self._publishing:
                self._reader.stopping.set()
                self._fail("The camera hangs; reseat its cable, or restart the station.")
            self._hung.append(self._reader)
            self._reader.allow(RETRY_SECONDS)
            return
        self._hung = [reader for reader in self._hung if reader.is_alive()]
        if len(self._hung) < MOST_HUNG:
            self._reader = _Reader(self._run)

    def _run(self, reader: _Reader) -> None:
        while not reader.stopping.is_set():
            reader.allow(OPEN_SECONDS)
            optics = self.optics
            try:
                with closing(self._open(optics)) as camera:
                    self._capture(camera, optics, reader)
            except Exception as error:  # whatever a driver raises, the game goes on by buttons
                with self._publishing:
                    if reader.stopping.is_set():
                        return
                    self.is_absent &= isinstance(error, cameras.NoSecondCameraError)
                    self.lacks_bandwidth = isinstance(error, BandwidthError)
                    self._fail(str(error) or f"The camera failed ({type(error).__name__}).")
                    self._laptop_tries += isinstance(error, laptop_camera.LaptopCameraError)
                    is_slow = self._laptop_tries > _QUICK_LAPTOP_TRIES
                    pause = _SLOW_RETRY_SECONDS if is_slow else RETRY_SECONDS
                    reader.allow(pause + OPEN_SECONDS)
                reader.stopping.wait(pause)

    def _fail(self, problem: str) -> None:
        if problem != self.problem and not self.is_absent:
            _log.warning("No camera. %s", problem)
        self.latest = None
        self.problem = problem

    def _capture(self, camera: CameraDriver, applied: Optics, reader: _Reader) -> None:
        # The identity must be fit for the settings file.
        self.identity = camera.identity or self.name.encode(errors="replace").decode().strip()
        self.knobs = camera.knobs
        self.is_live = camera.is_live
        self.is_absent = False
        bad_frames = 0
        patience = 3 * READ_SECONDS  # for its first frame, a webcam may try several modes
        while not reader.stopping.is_set():
            reader.allow(patience)
            patience = READ_SECONDS
            if self.knobs and applied != self.optics:
                applied = self.optics
                camera.adjust(applied)
            picture = camera.read()
            exposed_at = camera.exposed_at or time.monotonic()
            if fault := self._fault(camera, picture):
                bad_frames += 1  # the first few are dropped in silence
                if bad_frames >= _MOST_BAD_FRAMES:
                    raise CameraError(f"The camera sends {fault}; reseat or replace its cable.")
                reader.stopping.wait(BAD_FRAME_SECONDS)
                continue
            bad_frames = 0
            self.lacks_bandwidth = camera.lacks_bandwidth
            self._publish(cv2.flip(picture, 1) if self.is_mirrored else picture, exposed_at, reader)
            self._wake.clear()
            if time.monotonic() > self._hurry_until:
                self._wake.wait(REST_SECONDS)

    def _publish(self, picture: Array, exposed_at: float, reader: _Reader) -> None:
        with self._publishing:
            if not reader.stopping.is_set():
                self.frames_taken += 1
                self._laptop_tries = 0
                self.latest = Frame(self.frames_taken, picture)
                self.problem = None
                self._exposed_at = exposed_at  # last, so that it never vouches for an older frame

    def _fault(self, camera: CameraDriver, picture: Array) -> str | None:
        if not frame_checks.is_picture(picture):
            return "frames that are not pictures"
        if not camera.is_recorded and frame_checks.is_noise(picture):
            return "only noise"
        if camera.is_live and self._is_frozen(picture):
            return "the same picture over and over"
        return None

    def _is_frozen(self, picture: Array) -> bool:
        """Whether the picture has long been the same. Reopening the camera does not reset this."""
        sample = frame_checks.sample(picture)
        is_same = self._sample is not None and np.array_equal(sample, self._sample)
        self.is_repeating = is_same and frame_checks.should_flicker(sample)
        if not self.is_repeating:
            self._sample = sample
            self._changed_at = time.monotonic()
        return time.monotonic() - self._changed_at > FROZEN_SECONDS


def fitted(feeds: Sequence[Feed]) -> list[Feed]:
    """The cameras that the station has, left first."""
    return sorted((feed for feed in feeds if not feed.is_absent), key=lambda feed: feed.side)


def open_feeds(sources: Sequence[str | Camera], optics: Optics) -> list[Feed]:
    """A running feed for each camera, given by its name or already open."""
    names = (source for source in sources if isinstance(source, str))
    if any(cameras.webcam_number(name) is not None for name in names):
        laptop_camera.ask_permission()
    if [str(source).lower() for source in sources] == ["auto", SECOND]:
        first = Feed("auto", cameras.open_first, optics)
        return [first, Feed(SECOND, cameras.open_second, optics, side=1)]

    def feed(place: int, source: str | Camera) -> Feed:
        side = min(place, 1)
        if isinstance(source, str):
            return Feed(source, partial(cameras.open_camera, source), optics, side)
        camera = source if isinstance(source, CameraDriver) else cameras.OwnCamera(source)
        return Feed(f"camera {place}", lambda _: camera, optics, side)

    named = [source for source in sources if str(source).lower() not in ("", "none", SECOND)]
    return [feed(place, source) for place, source in enumerate(named)]
