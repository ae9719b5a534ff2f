"""The folder of kept videos, which stays within its size by dropping the oldest."""

import logging
import re
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import cv2

from duelstation.devices.videos import frames_of
from duelstation.errors import CameraError
from duelstation.settings import Settings
from duelstation.system import sensors
from duelstation.vision import Array

FRAMES_A_SECOND = 10
_JPEG_QUALITY = 90
_NAME = re.compile(r"hand-([0-9]+)-.*\.mp4")
_log = logging.getLogger(__name__)


class KeptVideos:
    """Writes and deletes on a thread of its own. `count` is how many there are."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self._settings = settings
        self._writer = ThreadPoolExecutor(1, "videos")
        self.count = 0
        self.has_failed = False
        self._writer.submit(self._drop_oldest, self._limit)

    @property
    def _limit(self) -> int:
        return int(self._settings["video.limit_mb"]) * 10**6

    def keep(self, label: str, jpegs: Sequence[Future[Array]]) -> None:
        self._writer.submit(self._keep, label, jpegs)

    def delete_all(self) -> None:
        self._writer.submit(self._drop_oldest, -1)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each one's name and bytes. It reads the card, so it is not for the main thread."""
        for path in self._paths().values():
            with suppress(FileNotFoundError):  # it has just made room for a newer one
                yield path.name, path.read_bytes()

    def close(self) -> None:
        self._writer.shutdown()

    def _keep(self, label: str, jpegs: Sequence[Future[Array]]) -> None:
        draft = self._folder / "unfinished.mp4"
        try:
            free = sensors.free_megabytes(self._folder)
            if free is not None and free < 2 * sensors.LOW_SPACE_MB:
                raise OSError("the space that is left is for the games")
            self._folder.mkdir(exist_ok=True)
            _write_video(draft, [jpeg.result() for jpeg in jpegs])
            room = self._limit - draft.stat().st_size
            if room < 0:
                raise OSError("it is larger than video.limit_mb")
            number = max(self._paths(), default=0) + 1
            self._drop_oldest(room)
            draft.rename(self._folder / f"hand-{number:04}-{label}.mp4")
        except (OSError, UnicodeError, CameraError, cv2.error) as error:
            _log.warning("A video was not kept: %s", error)
            self.has_failed = True
            with suppress(OSError):
                draft.unlink()
        else:
            self.count += 1
            self.has_failed = False

    def _drop_oldest(self, room: int) -> None:
        """Leaves the newest that fit in so many bytes."""
        with suppress(OSError):
            for path in reversed(self._paths().values()):
                room -= path.stat().st_size
                if room < 0:
                    path.unlink()
        self.count = len(self._paths())

    def _paths(self) -> dict[int, Path]:
        """By number, oldest first."""
        names = ((_NAME.fullmatch(path.name), path) for path in self._folder.glob("hand-*"))
        return dict(sorted((int(name[1]), path) for name, path in names if name))


def jpeg_of(frame: Array) -> Array:
    _, jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return jpeg


def _write_video(path: Path, jpegs: list[Array]) -> None:
    height, width = cv2.imdecode(jpegs[-1], cv2.IMREAD_COLOR).shape[:2]
    codec = cv2.VideoWriter.fourcc(*"mp4v")
    name = str(path).encode().decode()  # OpenCV would crash on a name that is not UTF-8
    library = cv2.CAP_ANY if sys.platform == "darwin" else cv2.CAP_FFMPEG  # Intel Macs lack FFmpeg
    writer = cv2.VideoWriter(name, library, codec, FRAMES_A_SECOND, (width, height))
    try:
        for jpeg in jpegs:
            # A camera that was reopened may have changed its size.
            writer.write(cv2.resize(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), (width, height)))
    finally:
        writer.release()
    # The writer reports no fault of its own.
    with closing(frames_of(path)) as frames:
        next(frames)
