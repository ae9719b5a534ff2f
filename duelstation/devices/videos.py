"""Opens a video file, and refuses a bad one in one sentence."""

import os
import sys
from collections.abc import Generator
from pathlib import Path

import cv2

from duelstation.errors import CameraError
from duelstation.system.files import is_allowed
from duelstation.vision import Array

MAX_MEGAPIXELS = 36  # a frame of 8K video has 33


def open_video(path: Path) -> cv2.VideoCapture:
    _check_file(path)
    # Left alone, FFmpeg prints its own complaints about a bad file.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if sys.platform == "linux":
        # OpenCV takes some names for patterns, and crashes on any that is not UTF-8.
        with path.open("rb") as file:
            capture = cv2.VideoCapture(f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
    else:  # Windows has no /dev/fd, and an Intel Mac's OpenCV no FFmpeg
        capture = cv2.VideoCapture(str(path.absolute()))
    if not capture.isOpened():
        raise _unplayable(path)
    pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if pixels > MAX_MEGAPIXELS * 10**6:
        raise CameraError(f"{path} has frames over the limit of {MAX_MEGAPIXELS} megapixels.")
    return capture


def frames_of(path: Path) -> Generator[Array, None, None]:
    """Every frame in order, as BGR. Raises CameraError if there is none."""
    capture = open_video(path)
    try:
        ok, frame = capture.read()
        if not ok:
            raise _unplayable(path)
        while ok:
            yield frame
            ok, frame = capture.read()
    finally:
        capture.release()


def _unplayable(path: Path) -> CameraError:
    return CameraError(f"{path} is not a video that can be played.")


def _check_file(path: Path) -> None:
    if os.path.isdir(path):
        raise CameraError(f"{path} is a folder, not a video.")
    if not os.path.exists(path):
        raise CameraError(f"{path} does not exist.")
    if not is_allowed(path, os.R_OK):
        raise CameraError(f"{path} cannot be read: permission denied.")
    if not os.path.isfile(path):
        raise CameraError(f"{path} is not a video file.")
    if not path.stat().st_size:
        raise CameraError(f"{path} is empty.")
