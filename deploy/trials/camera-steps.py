"""What camera.sh runs inside the root: our camera code on real picamera2 and libcamera.

Stood in for: the modules that only previews and raw files need, the Pi's DMA heap, and the
virtual camera's sensor modes and frame rate, which it does not have.
"""

import gc
import logging
import mmap
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

import cv2
import numpy as np

from duelstation.devices.cameras import open_camera
from duelstation.devices.driver import FRAME_SIZE, Optics
from duelstation.devices.feed import Feed
from duelstation.devices.pi_camera import PiCamera
from duelstation.errors import CameraError

_BLUE_GREEN_RED = np.array([(200, 30, 30), (30, 200, 30), (30, 30, 200)], np.uint8)
_VIRTUAL_CAMERA = """\
%YAML 1.1
---
"Virtual0":
  supported_formats:
  - width: {width}
    height: {height}
    frame_rates: [30, 30]
  frames:
    path: "{folder}"
  model: "Three bars"
"""


def make_virtual_camera(folder: str) -> None:
    bars = cv2.resize(_BLUE_GREEN_RED[None], FRAME_SIZE, interpolation=cv2.INTER_NEAREST)
    for shade in range(0, 10, 2):  # the station takes a picture that never changes for a fault
        cv2.imwrite(f"{folder}/bars-{shade}.jpg", bars + shade)
    settings = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
    settings.parent.mkdir(parents=True, exist_ok=True)
    width, height = FRAME_SIZE
    settings.write_text(_VIRTUAL_CAMERA.format(width=width, height=height, folder=folder))


def stand_in_for_the_pi() -> None:
    for name in ("kms", "pykms", "pidng", "pidng.camdefs", "pidng.core", "OpenEXR", "Imath"):
        sys.modules[name] = MagicMock()
    from picamera2 import CompletedRequest, Picamera2, dma_heap, picamera2
    from picamera2.allocators import dmaallocator

    class MemoryHeap:
        def alloc(self, name: str, size: int) -> Any:
            memory = os.memfd_create(name)
            os.ftruncate(memory, size + mmap.PAGESIZE)
            return dma_heap.UniqueFD(memory)

        def close(self) -> None:
            pass

    dmaallocator.DmaHeap = MemoryHeap
    dmaallocator.fcntl = MagicMock(**{"ioctl.return_value": 0})  # plain memory needs no sync
    Picamera2._get_raw_modes = lambda _: [{"format": "XBGR8888", "size": FRAME_SIZE}]
    Picamera2.sensor_modes = []

    # The virtual camera runs flat out, and crashes if a request is reused the instant it is done.
    def at_a_sensors_pace(*arguments: Any) -> Any:
        time.sleep(1 / 30)
        return CompletedRequest(*arguments)

    picamera2.CompletedRequest = at_a_sensors_pace


class Sensor:
    """libcamera's camera, with something else done to each request for a frame."""

    def __init__(self, camera: Any, queue_request: Callable[[Any], None]) -> None:
        self._camera = camera
        self.queue_request = queue_request

    def __getattr__(self, name: str) -> Any:
        return getattr(self._camera, name)


def break_sensor(camera: PiCamera, queue_request: Callable[[Any], None]) -> None:
    camera._camera.camera = Sensor(camera._camera.camera, queue_request)


def refusal(action: Callable[[], object]) -> str:
    try:
        action()
    except CameraError as error:
        return str(error)
    raise AssertionError("it was not refused")


def open_files() -> int:
    gc.collect()
    return len(os.listdir("/proc/self/fd"))


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def frames_have_the_right_colours() -> object:
    with closing(open_camera("auto")) as camera:
        assert isinstance(camera, PiCamera)
        camera.adjust(Optics(focus_cm=30, exposure=2, mains_hz=60))
        frame = [camera.read() for _ in range(30)][-1]
        given = camera._camera.camera_configuration()["main"]["format"]
    assert frame.shape == (FRAME_SIZE[1], FRAME_SIZE[0], 3)
    seen = frame[360, [200, 640, 1080]]
    assert np.abs(seen.astype(int) - _BLUE_GREEN_RED).max() < 30, seen
    return f"{given} gave {seen.tolist()}"


def a_silent_sensor_times_out_and_reopens() -> object:
    return fails_and_reopens(lambda request: None)


def a_failing_driver_is_reported_and_reopens() -> object:
    def fail(request: Any) -> None:
        raise RuntimeError("Failed to queue request: No such device")

    return fails_and_reopens(fail)


def fails_and_reopens(queue_request: Callable[[Any], None]) -> str:
    with closing(PiCamera()) as camera:
        camera.read()
        break_sensor(camera, queue_request)
        time.sleep(0.5)
        start = time.monotonic()
        message = refusal(lambda: [camera.read() for _ in range(20)])
    took = time.monotonic() - start
    with closing(PiCamera()) as camera:
        camera.read()
    return f"{message} ({took:.1f} s, with closing)"


def a_feed_reconnects_by_itself() -> object:
    opened: list[PiCamera] = []

    def opener(optics: Optics) -> PiCamera:
        opened.append(PiCamera(0, optics))
        return opened[-1]

    with closing(Feed("pi", opener, Optics())) as feed:
        wait_for(lambda: feed.latest)
        break_sensor(opened[0], lambda request: None)
        wait_for(lambda: feed.latest is None)
        wait_for(lambda: feed.latest)
    return f"opened {len(opened)} times"


def retries_keep_no_files() -> object:
    with closing(PiCamera()) as camera:
        before = open_files()
        messages = {refusal(partial(PiCamera, n % 2)) for n in range(40)}
        assert open_files() == before, (before, open_files())
        camera.read()
    before = open_files()
    for _ in range(10):
        with closing(PiCamera()) as camera:
            camera.read()
    assert open_files() <= before, (before, open_files())
    return sorted(messages)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as pictures:
        make_virtual_camera(pictures)
        stand_in_for_the_pi()
        logging.disable()  # the faults are made on purpose
        threading.excepthook = lambda fault: print(f"A thread ended: {fault.exc_value}")
        for step in (
            frames_have_the_right_colours,
            a_silent_sensor_times_out_and_reopens,
            a_failing_driver_is_reported_and_reopens,
            a_feed_reconnects_by_itself,
            retries_keep_no_files,
        ):
            print(f"== {step.__name__.replace('_', ' ')}: {step()}", flush=True)
    print("== All passed")
