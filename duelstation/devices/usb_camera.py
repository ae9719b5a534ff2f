"""A webcam's frames through OpenCV: in the best mode that starts, fresh, and quietly decoded."""

import os
import time
from collections import deque
from typing import NamedTuple

import cv2

from duelstation.devices import laptop_camera, webcam_jpeg
from duelstation.devices.driver import FRAME_SIZE, CameraDriver, Optics
from duelstation.devices.webcam_controls import WebcamControls
from duelstation.devices.webcams import Webcams
from duelstation.errors import CameraError
from duelstation.vision import Array

NODE_PREFIX = "/dev/video"
BANDWIDTH_FIX = "try another make of webcam, or a Pi camera for one side"
_SELECT_TIMEOUT = 3  # whole seconds; some webcams take two over their first frame
_TRY_SECONDS = 2.0
_TRIES_TO_START = 3
_MOST_LOST_FRAMES = 60  # in a row; the driver hands on torn and empty ones
_BUFFERS = 4  # OpenCV asks the driver for so many, and may be given more
_STALE_SECONDS = 0.1
# A frame is stamped as it arrives, after its exposure and its readout. Their time is an estimate.
_LAG_SECONDS = 2 / 30
webcams = Webcams()


class BandwidthError(CameraError):
    """A webcam cannot start in any mode while another is running."""


class _Mode(NamedTuple):
    format: str
    width: int
    height: int
    rate: int = 30


_MODES = (
    _Mode("MJPG", *FRAME_SIZE),  # uncompressed 720p does not fit through USB 2 at a useful rate
    _Mode("MJPG", 960, 540),
    _Mode("MJPG", 640, 480),
    _Mode("YUYV", 640, 480, 15),  # some webcams reserve their most for MJPG at any size
)


class UsbCamera(CameraDriver):
    """A webcam. `number` follows it through unplugging; with `is_node` it is /dev/video's own."""

    is_live = True

    def __init__(self, number: int, optics: Optics | None, *, is_node: bool = False) -> None:
        self._number = number
        self._node = number if laptop_camera.is_laptop() else _usable_node(number, is_node)
        self.identity = webcams.identity(self._node) or f"{NODE_PREFIX}{self._node}"
        self._read_at: float | None = None  # None until the stream has started
        self._open(_MODES[0])
        self._controls = WebcamControls(f"{NODE_PREFIX}{self._node}")
        self.knobs = self._controls.knobs
        self.adjust(optics or Optics())

    def adjust(self, optics: Optics) -> None:
        self._optics = optics
        self._controls.apply(optics)

    def read(self) -> Array:
        is_starting = self._read_at is None
        picture = self._read_in_a_mode_that_fits()
        if is_starting:
            self.adjust(self._optics)  # some webcams forget their controls as they start
        return picture

    def close(self) -> None:
        self._capture.release()

    def _open(self, mode: _Mode) -> None:
        self._mode = mode
        if laptop_camera.is_laptop():
            self._capture = laptop_camera.open_capture(self._number)
            buffers = 1
        else:
            self._capture = self._open_node(mode)
            buffers = max(_BUFFERS, int(self._capture.get(cv2.CAP_PROP_BUFFERSIZE)))
        self._emptied_at = deque([time.monotonic()] * buffers)

    def _open_node(self, mode: _Mode) -> cv2.VideoCapture:
        # Left alone, OpenCV waits ten seconds on a frozen camera.
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(_SELECT_TIMEOUT))
        capture = cv2.VideoCapture(self._node, cv2.CAP_V4L2)
        if not capture.isOpened():
            raise CameraError(f"USB camera {self._number} cannot be opened; it may be in use.")
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*mode.format))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, mode.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, mode.height)
        capture.set(cv2.CAP_PROP_FPS, mode.rate)
        # A camera without MJPG is given another format in silence, which OpenCV must convert.
        if capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG"):
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        return capture

    def _read_in_a_mode_that_fits(self) -> Array:
        for mode in _MODES[_MODES.index(self._mode) :]:
            if mode != self._mode:
                self.lacks_bandwidth = True
                self.close()
                self._open(mode)
            deadline = time.monotonic() + _TRY_SECONDS
            if (picture := self._try_to_read(deadline)) is not None:
                return picture
            if laptop_camera.is_laptop():
                raise laptop_camera.LaptopCameraError(self._number)
            # OpenCV hides the driver's "no space left" for a full bus. It shows as a stream that
            # fails at once, where a silent camera uses up the time-out.
            failed_at_once = self._read_at is None and time.monotonic() < deadline
            if not (failed_at_once and webcams.are_several()):
                raise CameraError("The USB camera sends no frames; check its cable.")
        raise BandwidthError(f"Two webcams are too much for one USB bus: {BANDWIDTH_FIX}.")

    def _try_to_read(self, deadline: float) -> Array | None:
        """A whole picture, or None if no frames come. Torn ones are not worth reconnecting for."""
        has_torn = False
        for tries in range(1, _MOST_LOST_FRAMES + 1):
            try:
                if (data := self._newest()) is not None:
                    return _decoded(data)
            except (cv2.error, OSError):
                if not has_torn:  # a first frame is often both late and torn
                    deadline = time.monotonic() + _TRY_SECONDS
                has_torn = True
            cannot_start = self._read_at is None and not has_torn and tries >= _TRIES_TO_START
            if cannot_start or time.monotonic() >= deadline:
                break
        if has_torn:
            raise CameraError("The USB camera sends only torn frames; check its cable and power.")
        return None

    def _newest(self) -> Array | None:
        """A frame, still encoded. Those queued during a rest are dropped."""
        stale_before = time.monotonic() - _STALE_SECONDS
        has_rested = self._read_at is not None and self._read_at < stale_before
        queued = len(self._emptied_at) if has_rested else 0
        for _ in range(1 + queued):
            data = self._next()
            if data is None or self.exposed_at + _LAG_SECONDS >= stale_before:
                break
        return data

    def _next(self) -> Array | None:
        """The oldest frame in the driver's queue. `exposed_at` is the earliest it can date from."""
        began = time.monotonic()
        ok, data = self._capture.read()
        if not ok:
            return None
        self._read_at = time.monotonic()
        # The buffers are filled in turn, so it came after its own was last emptied.
        arrived = self._emptied_at.popleft()
        self._emptied_at.append(began)
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        is_on_our_clock = arrived <= stamp <= self._read_at
        self.exposed_at = (stamp if is_on_our_clock else arrived) - _LAG_SECONDS
        return data


def _usable_node(number: int, is_node: bool) -> int:
    node = number if is_node else webcams.node(number)
    path = f"{NODE_PREFIX}{node}"
    if node is None or not os.path.exists(path):
        raise CameraError(f"USB camera {number} is not connected.")
    if not os.access(path, os.R_OK | os.W_OK):
        raise CameraError(f"USB camera {number} is only open to users in the group video.")
    return node


def _decoded(data: Array) -> Array:
    """The picture in a row of JPEG bytes; anything else is one already. OSError if it is torn."""
    is_row = data.ndim in (1, 2) and data.size == data.shape[-1]
    return webcam_jpeg.decode(data.tobytes()) if is_row else data
