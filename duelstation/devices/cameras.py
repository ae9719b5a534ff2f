"""Sources of frames: a Pi camera, a USB webcam, a video file, or a folder of pictures."""

import os
import re
import sys
from pathlib import Path
from typing import Protocol

from duelstation.devices.driver import FRAME_SIZE as FRAME_SIZE
from duelstation.devices.driver import Optics as Optics
from duelstation.devices.pi_camera import PiCamera as PiCamera
from duelstation.devices.recorded import FolderCamera as FolderCamera
from duelstation.devices.recorded import VideoCamera as VideoCamera
from duelstation.devices.webcam_controls import WebcamControls
from duelstation.devices.webcam_stream import WebcamStream
from duelstation.devices.webcams import Webcams
from duelstation.errors import CameraError
from duelstation.vision import SUFFIXES, Array

NODE_PREFIX = "/dev/video"
webcams = Webcams()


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
                return UsbCamera(0, optics)
            except CameraError as no_usb:
                raise CameraError(f"{no_pi} {no_usb}") from None
    if device := re.fullmatch(r"(?:(pi|usb):?|/dev/video|(?=\d))(\d{0,3})", source.lower()):
        number = int(device[2] or 0)
        if device[1] == "pi":
            return PiCamera(number, optics)
        return UsbCamera(number, optics, is_node=device[1] is None)
    path = Path(os.path.expanduser(source))
    if node := re.fullmatch(r"/dev/video(\d+)", os.path.realpath(path)):  # /dev/v4l/by-id/...
        return UsbCamera(int(node[1]), optics, is_node=True)
    if not os.path.exists(path):
        raise CameraError(f"The camera source {path} does not exist.")
    is_pictures = path.is_dir() or path.suffix.lower() in SUFFIXES
    return FolderCamera(path) if is_pictures else VideoCamera(path)


class UsbCamera:
    """A webcam. `number` follows it through unplugging; with `is_node` it is /dev/video's own."""

    _identity = ""
    _knobs: tuple[str, ...] = ()
    _exposed_at: float | None = None
    _lacks_bandwidth = False

    def __init__(
        self, number: int = 0, optics: Optics | None = None, *, is_node: bool = False
    ) -> None:
        node = _usable_node(number, is_node) if sys.platform == "linux" else number
        self._identity = webcams.identity(node) or f"{NODE_PREFIX}{node}"
        self._stream = WebcamStream(node, f"USB camera {number}", webcams.are_several)
        self._controls = WebcamControls(f"{NODE_PREFIX}{node}")
        self._knobs, self._has_started = self._controls.knobs, False
        self.adjust(optics or Optics())

    def adjust(self, optics: Optics) -> None:
        self._optics = optics
        self._controls.apply(optics)

    def read(self) -> Array:
        frame, self._exposed_at = self._stream.read()
        if not self._has_started:
            self._has_started, self._lacks_bandwidth = True, self._stream.lacks_bandwidth
            self.adjust(self._optics)  # some webcams forget their controls as they start
        return frame

    def close(self) -> None:
        self._stream.close()


def _usable_node(number: int, is_node: bool) -> int:
    node = number if is_node else webcams.node(number)
    if node is None or not os.path.exists(path := f"{NODE_PREFIX}{node}"):
        raise CameraError(f"USB camera {number} is not connected.")
    if not os.access(path, os.R_OK | os.W_OK):
        raise CameraError(f"USB camera {number} is only open to users in the group video.")
    return node
