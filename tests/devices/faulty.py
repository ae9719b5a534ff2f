"""A webcam that fails on demand, and stands in for every USB camera that the station opens."""

import threading
import time

import numpy as np

from duelstation.devices import cameras
from duelstation.devices import feed as feeds
from duelstation.devices.driver import CameraDriver
from duelstation.errors import CameraError

GREY = np.full((120, 160, 3), 128, np.uint8)
NOISE = np.random.default_rng(1).integers(0, 256, (540, 960, 3), np.uint8)
GARBAGE = {
    "none": None,
    "bytes": b"JFIF",
    "empty": np.zeros((0, 0, 3), np.uint8),
    "flat": np.zeros(3000, np.uint8),
    "four channels": np.zeros((48, 64, 4), np.uint8),
    "floats": np.zeros((48, 64, 3), np.float32),
    "noise": NOISE,
}


class Connection(CameraDriver):
    """One opening of the webcam."""

    is_live = True

    def __init__(self, webcam):
        self._webcam = webcam
        webcam.open()

    def read(self):
        return self._webcam.read()

    def close(self):
        self._webcam.close()


class Webcam:
    """`fault` is None, "unplugged", "hung", "repeating", or a name in GARBAGE."""

    def __init__(self, monkeypatch):
        self.scene = GREY
        self.fault = None
        self.opened = self.closed = self.reads = 0
        self.unhang = threading.Event()
        monkeypatch.setattr(cameras, "UsbCamera", lambda *_, **__: Connection(self))
        for name in ("RETRY", "GUARD", "BAD_FRAME", "REST"):
            monkeypatch.setattr(feeds, f"{name}_SECONDS", 0.01)
        monkeypatch.setattr(feeds, "FROZEN_SECONDS", 0.1)
        self._monkeypatch = monkeypatch
        self._others_threads = _camera_threads()

    def threads(self):
        return len(_camera_threads() - self._others_threads)

    def hang(self):
        """Only now is the time-out short, so that a busy machine is not taken for a hang."""
        self.fault = "hung"
        self._monkeypatch.setattr(feeds, "READ_SECONDS", 0.05)

    def mend(self):
        self._monkeypatch.setattr(feeds, "READ_SECONDS", 30)
        self.fault = None

    def open(self):
        if self.fault == "unplugged":
            raise CameraError("USB camera 0 is not connected.")
        self.opened += 1

    def close(self):
        self.closed += 1

    def read(self):
        fault = self.fault
        time.sleep(0.02)
        self.reads += 1
        if fault == "hung":
            self.unhang.wait()
            return np.zeros_like(self.scene)
        if fault == "unplugged":
            raise CameraError("The USB camera sends no frames; check its cable.")
        if fault in GARBAGE:
            return GARBAGE[fault]
        return self.scene if fault == "repeating" else self.scene ^ np.uint8(self.reads % 7)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not (answer := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return answer


def _camera_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("camera")}
