"""Opens a camera by its name: a Pi camera, a USB webcam, a video file, or a folder of pictures."""

import os
import re
from pathlib import Path

from duelstation.devices import board, usb_camera
from duelstation.devices.driver import Camera, CameraDriver, Optics
from duelstation.devices.pi_camera import PiCamera, count_pi_cameras
from duelstation.devices.recorded import FolderCamera, VideoCamera
from duelstation.devices.usb_camera import UsbCamera
from duelstation.errors import CameraError
from duelstation.vision import SUFFIXES, Array

_DEVICE = re.compile(r"(?:(?P<kind>pi|usb):?|/dev/video|(?=\d))(?P<number>\d{0,3})")


class NoSecondCameraError(CameraError):
    """There is only one camera, or none."""


def open_camera(source: str, optics: Optics | None = None) -> CameraDriver:
    """Opens auto, pi, pi:N, usb, usb:N, a /dev/video path, a video, a picture or a folder."""
    if source.lower() == "auto":
        try:
            return PiCamera(0, optics)
        except CameraError as no_pi:
            try:
                return UsbCamera(0, optics)
            except CameraError as no_usb:
                if not board.is_pi():
                    raise
                raise CameraError(f"{no_pi} {no_usb}") from None
    if device := _DEVICE.fullmatch(source.lower()):
        number = int(device["number"] or 0)
        if device["kind"] == "pi":
            return PiCamera(number, optics)
        return UsbCamera(number, optics, is_node=device["kind"] is None)
    path = Path(os.path.expanduser(source))
    if node := re.fullmatch(r"/dev/video(\d+)", os.path.realpath(path)):  # /dev/v4l/by-id/...
        return UsbCamera(int(node[1]), optics, is_node=True)
    if not os.path.exists(path):
        raise CameraError(f"The camera source {path} does not exist.")
    is_pictures = path.is_dir() or path.suffix.lower() in SUFFIXES
    return FolderCamera(path) if is_pictures else VideoCamera(path)


def webcam_number(source: str) -> int | None:
    """The number of the webcam that a source names, or that "auto" would open."""
    device = _DEVICE.fullmatch("usb" if source.lower() == "auto" else source.lower())
    return int(device["number"] or 0) if device and device["kind"] != "pi" else None


def open_first(optics: Optics) -> CameraDriver:
    """The camera for the first of two stands, where the settings name neither."""
    # "auto" passes over a Pi camera that fails, and would take the second stand's webcam.
    return PiCamera(0, optics) if count_pi_cameras() else open_camera("auto", optics)


def open_second(optics: Optics) -> CameraDriver:
    pi_cameras = count_pi_cameras()
    if pi_cameras > 1:
        return PiCamera(1, optics)
    free = [number for number in usb_camera.webcams.numbers() if pi_cameras or number != 0]
    if not free:
        raise NoSecondCameraError("The second camera is not connected.")
    return UsbCamera(free[0], optics)


class OwnCamera(CameraDriver):
    """A camera that another program hands to `Station`, and that can only `read` and `close`."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera

    def read(self) -> Array:
        return self._camera.read()

    def close(self) -> None:
        self._camera.close()
