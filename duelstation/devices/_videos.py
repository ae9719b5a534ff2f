"""Reads a video file once through, and refuses a bad one in one sentence."""

import os
from collections.abc import Generator
from pathlib import Path

import cv2

from duelstation.errors import CameraError
from duelstation.vision._inputs import Array

MAX_MEGAPIXELS = 36  # a frame of 8K video has 33


def frames_of(path: Path) -> Generator[Array, None, None]:
    """Every frame in order, as BGR. Raises CameraError if there is none."""
    _check_file(path)
    # Left alone, FFmpeg and OpenCV each print their own complaints about a bad file.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(0)
    # From the absolute path and with FFmpeg, so that no name is taken for an address or a pattern.
    capture = cv2.VideoCapture(os.fsencode(path.absolute()), cv2.CAP_FFMPEG)
    try:
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MAX_MEGAPIXELS * 10**6:
            raise CameraError(f"{path} has frames over the limit of {MAX_MEGAPIXELS} megapixels.")
        ok, frame = capture.read()
        # FFmpeg would play a text file, as a terminal shows it.
        if not ok or capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
            raise CameraError(f"{path} is not a video that can be played.")
        while ok:
            yield frame
            ok, frame = capture.read()
    finally:
        capture.release()


def _check_file(path: Path) -> None:
    if os.path.isdir(path):
        raise CameraError(f"{path} is a folder, not a video.")
    if not os.path.exists(path):
        raise CameraError(f"{path} does not exist.")
    if not os.access(path, os.R_OK):
        raise CameraError(f"{path} cannot be read: permission denied.")
    if not os.path.isfile(path):
        raise CameraError(f"{path} is not a video file.")
    if not path.stat().st_size:
        raise CameraError(f"{path} is empty.")
