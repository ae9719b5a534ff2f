"""A Raspberry Pi camera, through picamera2."""

import gc
import math
import os
import threading
import time
from contextlib import suppress
from itertools import count
from typing import Any

import cv2

from duelstation.devices.driver import FRAME_SIZE, CameraDriver, Optics
from duelstation.errors import CameraError
from duelstation.vision import Array

# At 720p an index a metre away is 16 pixels high, and only half of hands lock.
_LARGE_FRAME_SIZE = 1920, 1080
BOOT_SECONDS = 60.0  # on the monotonic clock; until then the kernel may still be finding a sensor
_TIMEOUT = 2.0
# An estimate of a frame's exposure, readout, processing and wait in picamera2's queue of one.
_LAG_SECONDS = 4 / 30
_CLOSINGS_PER_COLLECTION = 25
_KNOBS = {"focus_cm": "LensPosition", "exposure": "ExposureValue"}
_TO_BGR = {  # libcamera's names list the bytes backwards
    "RGB888": None,
    "BGR888": cv2.COLOR_RGB2BGR,
    "XRGB8888": cv2.COLOR_BGRA2BGR,
    "XBGR8888": cv2.COLOR_RGBA2BGR,
}
_closings = count(1)
# picamera2 makes and drops its one camera manager with no lock, and each camera has a thread.
_picamera2_lock = threading.Lock()


class PiCamera(CameraDriver):
    """A camera on the Pi's ribbon socket `number`."""

    is_live = True

    def __init__(self, number: int = 0, optics: Optics | None = None) -> None:
        self.identity = f"pi:{number}"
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
        self.knobs = tuple(knob for knob, name in _KNOBS.items() if name in camera.camera_controls)
        self.adjust(optics)
        camera.start()

    def adjust(self, optics: Optics) -> None:
        controls = {
            "AfMode": 0,  # manual
            "LensPosition": 100 / optics.focus_cm,
            "ExposureValue": optics.exposure / 2,
            "AeExposureMode": 1,  # short: gain rises first, so that a held hand does not smear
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
        self.exposed_at = time.monotonic() - _LAG_SECONDS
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


class Ribbons:
    """Counts the Pi's cameras once, since listing them is dear and none is plugged in later."""

    def __init__(self) -> None:
        self._count = 0
        self._is_final = False
        self.problem = ""  # why they could not be listed

    def count(self) -> int:
        if not self._is_final:
            self._is_final = time.monotonic() > BOOT_SECONDS
            try:
                self._count = max(self._count, _count_listed())
                self.problem = ""
            except CameraError as error:
                self.problem = str(error)
        return self._count


ribbons = Ribbons()


def count_pi_cameras() -> int:
    with _picamera2_lock:
        return ribbons.count()


def _count_listed() -> int:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2

        listed = Picamera2.global_camera_info()
    except ModuleNotFoundError as error:
        raise CameraError(f"A Pi camera needs {error.name}, which is not installed.") from None
    except Exception as error:  # a numpy that does not match raises ValueError
        raise CameraError(f"picamera2 is installed but broken: {_cause(error)}.") from None
    # libcamera lists USB webcams too, after the Pi's own cameras.
    return sum("/usb" not in info["Id"] for info in listed)


def _open_picamera2(number: int) -> Any:
    # It is listed again, or the number of one that has gone would open a webcam.
    if number >= ribbons.count() or number >= _count_listed():
        raise CameraError(ribbons.problem or f"Pi camera {number} is not connected.")
    from picamera2 import Picamera2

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
        _, _, seen_width, _ = mode["crop_limits"]
        is_too_small = mode["size"][0] < FRAME_SIZE[0]
        return -math.ceil(seen_width / 64), is_too_small, mode["size"], -mode["bit_depth"]

    best = min(modes, key=drawbacks)
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}
