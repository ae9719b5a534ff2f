"""Our webcam code on the kernel's test camera, after `modprobe vivid node_types=1`.

vivid is no USB device and has no JPEGs, focus or exposure time, so those must be skipped. The last
step unplugs it: load the module again before another run.
"""

import fcntl
import math
import struct
import time
from collections.abc import Callable
from contextlib import closing
from typing import cast
from unittest.mock import patch

import cv2

from duelstation.devices import feed, usb_camera
from duelstation.devices.cameras import open_camera
from duelstation.devices.driver import Optics
from duelstation.devices.usb_camera import UsbCamera
from duelstation.errors import CameraError

_DEVICE = "/dev/video0"
_G_CTRL = 0xC008561B
_S_CTRL = 0xC008561C
_BRIGHTNESS = 0x00980900
_PERCENT_DROPPED = 0x00F0F040
_DISCONNECT = 0x00F0F041
_REFUSE_NEXT_START = 0x00F0F045


def control(request: int, number: int, value: int = 0) -> int:
    with open(_DEVICE, "rb") as device:
        answer = fcntl.ioctl(device, request, struct.pack("Ii", number, value))
    return int(struct.unpack("Ii", answer)[1])


def webcam(optics: Optics | None = None) -> "closing[UsbCamera]":
    return closing(cast(UsbCamera, open_camera(_DEVICE, optics)))


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def controls_are_set_or_skipped() -> object:
    with webcam(Optics(exposure=-4, mains_hz=60, webcam_focus=7)) as camera:
        assert camera.read().shape == (720, 1280, 3)
        assert camera.knobs == ("exposure",), camera.knobs
        levels = [control(_G_CTRL, _BRIGHTNESS)]
        for exposure in (4, 0):
            camera.adjust(Optics(exposure=exposure))
            levels.append(control(_G_CTRL, _BRIGHTNESS))
    assert levels == [64, 192, 128], levels
    return f"brightness {levels}"


def queued_frames_are_dropped() -> object:
    with webcam() as camera:
        camera.read()
        time.sleep(3)
        woken = time.monotonic()
        camera.read()
        stamp = camera._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000  # noqa: SLF001
        assert woken - 0.2 < stamp < time.monotonic(), (woken, stamp)
    return f"after a rest of 3 s, the frame's stamp is {stamp - woken:+.3f} s from the read"


def a_turn_starts_on_a_fresh_frame() -> object:
    (resting,) = feed.open_feeds([_DEVICE], Optics(exposure=-4))
    with closing(resting), patch.object(feed, "FROZEN_SECONDS", math.inf):
        wait_for(lambda: resting.frames_taken > 3)
        assert resting.latest
        dark = resting.latest.picture.mean()
        control(_S_CTRL, _BRIGHTNESS, 255)
        began = time.monotonic()
        resting.hurry()
        wait_for(lambda: resting.latest_since(began))
        took = time.monotonic() - began
        first = resting.latest.picture.mean()
    assert first > dark + 30, (dark, first)
    return f"brightness {dark:.0f} before and {first:.0f} in its first frame, {took:.2f} s later"


def a_refused_start_takes_a_smaller_mode() -> object:
    with patch.object(usb_camera.webcams, "are_several", lambda: True), webcam() as camera:
        control(_S_CTRL, _REFUSE_NEXT_START)
        height, width, _ = camera.read().shape
        assert camera.lacks_bandwidth and width < 1280, width
    return f"{width}x{height}"


def a_frozen_camera_is_reported() -> object:
    said = error_after(_PERCENT_DROPPED)
    control(_S_CTRL, _PERCENT_DROPPED, 0)
    return said


def an_unplugged_camera_is_reported() -> object:
    return error_after(_DISCONNECT)


def error_after(fault: int) -> str:
    with webcam() as camera:
        camera.read()
        control(_S_CTRL, fault, 100)
        for _ in range(20):
            start = time.monotonic()
            try:
                camera.read()
            except CameraError as error:
                assert "sends no frames" in str(error), error
                return f"{error} ({time.monotonic() - start:.1f} s)"
    raise AssertionError("frames kept coming")


if __name__ == "__main__":
    for step in (
        controls_are_set_or_skipped,
        queued_frames_are_dropped,
        a_turn_starts_on_a_fresh_frame,
        a_refused_start_takes_a_smaller_mode,
        a_frozen_camera_is_reported,
        an_unplugged_camera_is_reported,
    ):
        print(f"== {step.__name__.replace('_', ' ')}: {step()}", flush=True)
    print("== All passed")
