"""Finds a camera for each of two stands, where the settings name neither."""

from duelstation.devices import cameras
from duelstation.devices.cameras import Camera, Optics, PiCamera, UsbCamera, open_camera
from duelstation.devices.pi_camera import count_pi_cameras
from duelstation.errors import CameraError


class NoSecondCameraError(CameraError):
    """There is only one camera, or none."""


def open_first(optics: Optics) -> Camera:
    # "auto" passes over a Pi camera that fails, and would take the second stand's webcam.
    return PiCamera(0, optics) if count_pi_cameras() else open_camera("auto", optics)


def open_second(optics: Optics) -> Camera:
    pi_cameras = count_pi_cameras()
    if pi_cameras > 1:
        return PiCamera(1, optics)
    free = [number for number in cameras.webcams.numbers() if pi_cameras or number != 0]
    if not free:
        raise NoSecondCameraError("The second camera is not connected.")
    return UsbCamera(free[0], optics)
