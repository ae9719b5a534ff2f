"""Recordings that play as a camera: a video file, or a folder of pictures."""

import re
import time
from pathlib import Path

import cv2
import numpy as np

from duelstation.devices.driver import CameraDriver
from duelstation.devices.videos import open_video
from duelstation.errors import CameraError, ImageError
from duelstation.vision import SUFFIXES, Array, load_image


class _Recording(CameraDriver):
    """Gives a file's frames at a camera's rate."""

    is_recorded = True
    _rate = 10.0  # frames a second
    _due = 0.0

    def _keep_pace(self) -> None:
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / self._rate


class VideoCamera(_Recording):
    """Plays a video over and over."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._capture = open_video(path)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 1 <= rate <= 120 else 30

    def read(self) -> Array:
        self._keep_pace()
        ok, frame = self._capture.read()
        if not ok:
            self._capture = open_video(self._path)
            ok, frame = self._capture.read()
        if not ok:
            raise CameraError(f"{self._path} has no frames that can be read.")
        return frame

    def close(self) -> None:
        self._capture.release()


class FolderCamera(_Recording):
    """Holds up each picture in turn, in name order and over again, with an empty view between."""

    def __init__(self, path: Path, *, seconds: float = 2.5, gap: float = 0.5) -> None:
        self._path = path
        self._seconds = seconds
        self._gap = gap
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
        self._keep_pace()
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
