"""Opens a camera on Windows or macOS, where it has only a number, and needs the user's leave."""

import os
import sys

import cv2

from duelstation.devices.driver import FRAME_SIZE
from duelstation.devices.quiet import quiet_stderr
from duelstation.errors import CameraError

_NO_SUCH_CAMERA = 99


class LaptopCameraError(CameraError):
    """It is missing, in use or forbidden, and OpenCV does not say which."""

    def __init__(self, number: int) -> None:
        allow = "allow desktop apps in Settings > Privacy & security > Camera"
        if sys.platform == "darwin":
            allow = "allow Terminal in System Settings > Privacy & Security > Camera"
        super().__init__(
            f"Camera {number} gives no picture: close any program that uses it, and {allow}."
        )


def is_laptop() -> bool:
    """Whether this is one of those two systems. Linux's cameras are the same on any machine."""
    return sys.platform != "linux"


def ask_permission() -> None:
    """Has macOS put its question, which it does only for the main thread. It does not wait."""
    if sys.platform == "darwin":
        # OpenCV asks before it looks for the camera, so none is started here.
        with quiet_stderr():
            cv2.VideoCapture(_NO_SUCH_CAMERA, cv2.CAP_AVFOUNDATION).release()
        os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] = "1"


def open_capture(number: int) -> cv2.VideoCapture:
    # Media Foundation can take ten seconds or more to start, so it serves only the cameras that
    # DirectShow cannot see.
    back_ends = [cv2.CAP_DSHOW, cv2.CAP_MSMF] if sys.platform == "win32" else [cv2.CAP_ANY]
    for back_end in back_ends:
        capture = cv2.VideoCapture(number, back_end)
        if capture.isOpened():
            width, height = FRAME_SIZE
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
            # Last, or DirectShow goes back to uncompressed frames, at ten a second.
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            return capture
    raise LaptopCameraError(number)
