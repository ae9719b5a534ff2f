"""Sources of frames: a Pi camera, a USB webcam, a video file, or a folder of pictures."""

import gc
import math
import os
import re
import sys
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import cv2
import numpy as np

from duelstation.devices._webcams import Webcams
from duelstation.devices.videos import open_video
from duelstation.errors import CameraError, ImageError
from duelstation.vision import SUFFIXES, Array, load_image

FRAME_SIZE = 1280, 720
# At 720p an index a metre away is 16 pixels high, and only half of hands lock.
_LARGE_FRAME_SIZE = 1920, 1080
_TIMEOUT = 2.0
_USB_TIMEOUT = 3  # whole seconds; some webcams take two over their first frame
_USB_TRIES = 3
_CLOSINGS_PER_COLLECTION = 25
NODE_PREFIX = "/dev/video"
_TO_BGR = {  # libcamera's names list the bytes backwards
    "RGB888": None,
    "BGR888": cv2.COLOR_RGB2BGR,
    "XRGB8888": cv2.COLOR_BGRA2BGR,
    "XBGR8888": cv2.COLOR_RGBA2BGR,
}
webcams = Webcams()
_closings = count(1)
# picamera2 makes and drops its one camera manager with no lock, and each camera has a thread.
_picamera2_lock = threading.Lock()


class Optics(NamedTuple):
    """What a Pi camera is told about the lane. `exposure` is in half stops."""

    focus_cm: int = 65
    exposure: int = 0
    mains_hz: int = 50


class Camera(Protocol):
    def read(self) -> Array:
        """Wait for the next BGR frame; raises CameraError if none comes."""
        ...

    def close(self) -> None: ...


def open_camera(source: str, optics: Optics | None = None) -> Camera:
    """Opens auto, pi, pi:N, usb, usb:N, a /dev/video path, a video, a picture or a folder."""
    if source.lower() == "auto":
        try:
            return PiCamera(0, optics)
        except CameraError as no_pi:
            try:
                return UsbCamera(0)
            except CameraError as no_usb:
                raise CameraError(f"{no_pi} {no_usb}") from None
    if device := re.fullmatch(r"(?:(pi|usb):?|/dev/video|(?=\d))(\d{0,3})", source.lower()):
        number = int(device[2] or 0)
        if device[1] == "pi":
            return PiCamera(number, optics)
        return UsbCamera(number, is_node=device[1] is None)
    path = Path(os.path.expanduser(source))
    if node := re.fullmatch(r"/dev/video(\d+)", os.path.realpath(path)):  # /dev/v4l/by-id/...
        return UsbCamera(int(node[1]), is_node=True)
    if not os.path.exists(path):
        raise CameraError(f"The camera source {path} does not exist.")
    is_pictures = path.is_dir() or path.suffix.lower() in SUFFIXES
    return FolderCamera(path) if is_pictures else VideoCamera(path)


class PiCamera:
    def __init__(self, number: int = 0, optics: Optics | None = None) -> None:
        with _picamera2_lock:
            self._camera = _open_picamera2(number)
        try:
            self._start(optics or Optics())
        except Exception as error:
            self.close()
            raise CameraError(f"Pi camera {number} did not start: {_cause(error)}.") from None

    def _start(self, optics: Optics) -> None:
        camera = self._camera
        sensor = _widest_mode(camera.sensor_modes)
        has_detail = sensor and sensor["output_size"][0] >= _LARGE_FRAME_SIZE[0]
        for wanted in ("RGB888", "XBGR8888"):
            # The video configuration caps the exposure at 33 ms, which keeps a held card sharp.
            main = {"size": _LARGE_FRAME_SIZE if has_detail else FRAME_SIZE, "format": wanted}
            video = camera.create_video_configuration(main=main, sensor=sensor, buffer_count=3)
            camera.configure(video)
            # libcamera may change the format in silence.
            given = camera.camera_configuration()["main"]["format"]
            if given in _TO_BGR:
                break
        else:
            raise CameraError(f"its {given} frames are not supported")
        self._conversion = _TO_BGR[given]
        self.adjust(optics)
        camera.start()

    def adjust(self, optics: Optics) -> None:
        controls = {
            "AfMode": 0,  # manual
            "LensPosition": 100 / optics.focus_cm,
            "ExposureValue": optics.exposure / 2,
            "AeFlickerMode": int(optics.mains_hz > 0),  # 1 is manual
        }
        if optics.mains_hz:
            controls["AeFlickerPeriod"] = 500_000 // optics.mains_hz
        offered = self._camera.camera_controls
        self._camera.set_controls({name: controls[name] for name in controls if name in offered})

    def read(self) -> Array:
        try:
            frame = self._camera.capture_array("main", wait=_TIMEOUT)
        except TimeoutError:
            raise CameraError("The Pi camera sends no frames; check its ribbon cable.") from None
        except Exception as error:
            raise CameraError(f"The Pi camera failed: {_cause(error)}.") from None
        return frame if self._conversion is None else cv2.cvtColor(frame, self._conversion)

    def close(self) -> None:
        # stop() waits on picamera2's event thread, behind any capture that timed out. With both
        # gone first, it cannot hang.
        for step in ("cancel_all_and_flush", "stop_preview", "stop"):
            with suppress(Exception):
                getattr(self._camera, step)()
        with _picamera2_lock, suppress(Exception):
            self._camera.close()
        # picamera2 leaves two files open for the collector, which an idle station seldom runs.
        if next(_closings) % _CLOSINGS_PER_COLLECTION == 0:
            gc.collect()


def _open_picamera2(number: int) -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2

        listed = Picamera2.global_camera_info()
    except ModuleNotFoundError as error:
        raise CameraError(f"A Pi camera needs {error.name}, which is not installed.") from None
    except Exception as error:  # a numpy that does not match raises ValueError
        raise CameraError(f"picamera2 is installed but broken: {_cause(error)}.") from None
    # libcamera lists USB webcams too, after the Pi's own cameras.
    if number >= sum("/usb" not in info["Id"] for info in listed):
        raise CameraError(f"Pi camera {number} is not connected.")
    # Made in two steps, because a failed open keeps a pipe, and at one try every few seconds
    # the station would run out of files within the hour.
    camera = Picamera2.__new__(Picamera2)
    try:
        camera.__init__(number)
    except Exception as error:
        with suppress(Exception):
            camera.close()
        with suppress(AttributeError):
            if not camera.notifymeread.closed:
                camera.notifymeread.close()
                os.close(camera.notifyme_w)
        raise CameraError(f"Pi camera {number} cannot be opened: {_cause(error)}.") from None
    return camera


def _cause(error: BaseException) -> str:
    """The true fault, which picamera2 wraps in "Camera __init__ sequence did not complete"."""
    while error.__cause__:
        error = error.__cause__
    return str(error).rstrip(".") or type(error).__name__


def _widest_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest mode that uses the sensor's whole width; left alone, libcamera crops."""
    modes = [mode for mode in modes if "crop_limits" in mode]
    if not modes:
        return {}

    def drawbacks(mode: dict[str, Any]) -> tuple[Any, ...]:
        width, too_small = math.ceil(mode["crop_limits"][2] / 64), mode["size"][0] < FRAME_SIZE[0]
        return -width, too_small, mode["size"], -mode["bit_depth"]

    best = min(modes, key=drawbacks)
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}


class UsbCamera:
    """A webcam. `number` follows it through unplugging; with `is_node` it is /dev/video's own."""

    def __init__(self, number: int = 0, *, is_node: bool = False) -> None:
        node, backend = number, cv2.CAP_ANY
        if sys.platform == "linux":
            node, backend = _usable_node(number, is_node), cv2.CAP_V4L2
            # Left alone, OpenCV waits ten seconds on a frozen camera.
            os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(_USB_TIMEOUT))
        self._capture = cv2.VideoCapture(node, backend)
        if not self._capture.isOpened():
            raise CameraError(f"USB camera {number} cannot be opened; it may be in use.")
        # Uncompressed 720p does not fit through USB 2 at a useful frame rate.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, FRAME_SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, FRAME_SIZE[1])

    def read(self) -> Array:
        # One torn JPEG is not worth reconnecting for.
        deadline = time.monotonic() + _TIMEOUT
        for _ in range(_USB_TRIES):
            with suppress(cv2.error):
                ok, frame = self._capture.read()
                if ok:
                    return frame
            if time.monotonic() >= deadline:
                break
        raise CameraError("The USB camera sends no frames; check its cable.")

    def close(self) -> None:
        self._capture.release()


def _usable_node(number: int, is_node: bool) -> int:
    node = number if is_node else webcams.node(number)
    if node is None or not os.path.exists(path := f"{NODE_PREFIX}{node}"):
        raise CameraError(f"USB camera {number} is not connected.")
    if not os.access(path, os.R_OK | os.W_OK):
        raise CameraError(f"USB camera {number} is only open to users in the group video.")
    return node


class _Pace:
    """Makes a file give its frames at a camera's rate."""

    def __init__(self, frames_a_second: float) -> None:
        self._interval, self._due = 1 / frames_a_second, 0.0

    def wait(self) -> None:
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + self._interval


class VideoCamera:
    """Plays a video over and over."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._capture = open_video(path)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._pace = _Pace(rate if 1 <= rate <= 120 else 30)

    def read(self) -> Array:
        self._pace.wait()
        ok, frame = self._capture.read()
        if not ok:
            self._capture = open_video(self._path)
            ok, frame = self._capture.read()
        if not ok:
            raise CameraError(f"{self._path} has no frames that can be read.")
        return frame

    def close(self) -> None:
        self._capture.release()


class FolderCamera:
    """Holds up each picture in turn, in name order and over again, with an empty view between."""

    def __init__(self, path: Path, *, seconds: float = 2.5, gap: float = 0.5) -> None:
        self._path, self._seconds, self._gap = path, seconds, gap
        self._pace = _Pace(10)
        self._queue: list[Path] = []
        self._next_picture()

    def _next_picture(self) -> None:
        """Loads the next picture that can be read. The folder is listed afresh on each pass."""
        problem = f"{self._path} has no pictures in it."
        for fresh in (False, True):
            if fresh:
                files = self._path.iterdir() if self._path.is_dir() else [self._path]
                pictures = (file for file in files if file.suffix.lower() in SUFFIXES)
                self._queue = sorted(pictures, key=_name_order)
            while self._queue:
                try:
                    self._picture = load_image(self._queue.pop(0))
                except ImageError as error:
                    problem = str(error)
                else:
                    self._since = time.monotonic()
                    return
        raise CameraError(problem)

    def read(self) -> Array:
        self._pace.wait()
        shown_for = time.monotonic() - self._since
        if shown_for >= self._seconds + self._gap:
            self._next_picture()
        elif shown_for >= self._seconds:
            return np.full_like(self._picture, 60)
        return self._picture

    def close(self) -> None:
        self._queue = []


def _name_order(path: Path) -> str:
    """A sort key that puts 2.jpg before 10.jpg."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.name.lower())
