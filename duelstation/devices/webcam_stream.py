"""A webcam's frames through OpenCV: in the best mode that starts, fresh, and quietly decoded."""

import io
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from duelstation.devices.driver import FRAME_SIZE
from duelstation.errors import CameraError
from duelstation.vision import Array

BANDWIDTH_FIX = "plug each straight into a blue USB socket, or use a Pi camera for one side"
_SILENT = "The USB camera sends no frames; check its cable."
_SELECT_TIMEOUT = 3  # whole seconds; some webcams take two over their first frame
_TRY_SECONDS, _TRIES = 2.0, 3
_BUFFERS = 4  # OpenCV asks the driver for so many, and may be given more
_STALE_SECONDS = 0.1
_LAG_SECONDS = 2 / 30  # a frame is stamped as it arrives, after its exposure and its readout


class BandwidthError(CameraError):
    """A webcam cannot start in any mode while another is running."""


class _Mode(NamedTuple):
    format: str
    size: tuple[int, int]
    rate: int = 30


_MODES = (
    _Mode("MJPG", FRAME_SIZE),  # uncompressed 720p does not fit through USB 2 at a useful rate
    _Mode("MJPG", (960, 540)),
    _Mode("MJPG", (640, 480)),
    _Mode("YUYV", (640, 480), 15),  # some webcams reserve their most for MJPG at any size
)


class WebcamStream:
    """One video node's frames. `has_rival` says whether another webcam is plugged in."""

    def __init__(self, node: int, name: str, has_rival: Callable[[], bool]) -> None:
        self.lacks_bandwidth = False
        self._node, self._name, self._has_rival = node, name, has_rival
        self._read_at: float | None = None  # None until the stream has started
        self._open(_MODES[0])

    def read(self) -> tuple[Array, float]:
        """The next BGR frame, and a moment on the monotonic clock before it was exposed."""
        deadline = time.monotonic() + _TRY_SECONDS
        if shot := self._try_to_read(deadline):
            return shot
        # OpenCV hides the driver's "no space left" for a full bus. It shows as a stream that
        # fails at once, where a silent camera uses up the time-out.
        if self._read_at is None and time.monotonic() < deadline and self._has_rival():
            return self._start_smaller()
        raise CameraError(_SILENT)

    def close(self) -> None:
        self._capture.release()

    def _open(self, mode: _Mode) -> None:
        is_linux = sys.platform == "linux"
        # Left alone, OpenCV waits ten seconds on a frozen camera.
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(_SELECT_TIMEOUT))
        capture = cv2.VideoCapture(self._node, cv2.CAP_V4L2 if is_linux else cv2.CAP_ANY)
        if not capture.isOpened():
            raise CameraError(f"{self._name} cannot be opened; it may be in use.")
        self._capture, self._mode = capture, mode
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*mode.format))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, mode.size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, mode.size[1])
        capture.set(cv2.CAP_PROP_FPS, mode.rate)
        # A camera without MJPG is given another format in silence, which OpenCV must convert.
        is_jpeg = self._property(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG")
        if is_linux and is_jpeg:
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        buffers = max(_BUFFERS, int(self._property(cv2.CAP_PROP_BUFFERSIZE)))
        self._emptied_at = deque([time.monotonic()] * buffers)

    def _start_smaller(self) -> tuple[Array, float]:
        for mode in _MODES[_MODES.index(self._mode) + 1 :]:
            self.close()
            self._open(mode)
            deadline = time.monotonic() + _TRY_SECONDS
            if shot := self._try_to_read(deadline):
                self.lacks_bandwidth = True
                return shot
            if self._read_at is not None or time.monotonic() >= deadline:
                raise CameraError(_SILENT)
        raise BandwidthError(f"Two webcams are too much for one USB bus: {BANDWIDTH_FIX}.")

    def _try_to_read(self, deadline: float) -> tuple[Array, float] | None:
        # One torn JPEG is not worth reconnecting for.
        for _ in range(_TRIES):
            with suppress(cv2.error, OSError):
                if shot := self._newest():
                    return _decoded(shot[0]), shot[1] - _LAG_SECONDS
            if time.monotonic() >= deadline:
                break
        return None

    def _newest(self) -> tuple[Array, float] | None:
        """A frame, still encoded, and when it arrived. Those queued during a rest are dropped."""
        now = time.monotonic()
        has_rested = self._read_at is not None and now - self._read_at > _STALE_SECONDS
        shot = self._next()
        for _ in range(len(self._emptied_at) if has_rested else 0):
            if shot is None or shot[1] >= now - _STALE_SECONDS:
                break
            shot = self._next()
        return shot

    def _next(self) -> tuple[Array, float] | None:
        """The oldest frame in the driver's queue, and the earliest that it can have arrived."""
        began = time.monotonic()
        ok, data = self._capture.read()
        if not ok:
            return None
        self._read_at = time.monotonic()
        # The buffers are filled in turn, so it came after its own was last emptied.
        arrived = self._emptied_at.popleft()
        self._emptied_at.append(began)
        stamp = self._property(cv2.CAP_PROP_POS_MSEC) / 1000
        is_on_our_clock = arrived <= stamp <= self._read_at
        return data, stamp if is_on_our_clock else arrived

    def _property(self, number: int) -> float:
        with suppress(AttributeError):  # a stand-in for OpenCV may only give frames
            return float(self._capture.get(number))
        return 0


def _decoded(data: Array) -> Array:
    """The picture in a row of JPEG bytes; anything else is one already. OSError if it is torn.

    OpenCV would let libjpeg print a line for each padded frame, and Pillow does not.
    """
    if np.ndim(data) not in (1, 2) or data.size != data.shape[-1]:
        return data
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data.tobytes()), formats=["JPEG"]) as picture:
            rgb = np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
    except (ValueError, Image.DecompressionBombError) as error:  # a garbled header
        raise OSError(error) from error
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
