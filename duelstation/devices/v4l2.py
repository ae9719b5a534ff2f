"""Linux's video controls, numbered as in linux/videodev2.h and linux/v4l2-controls.h."""

import os
import struct
import sys
from enum import IntEnum
from typing import NamedTuple

# Neither structure holds a pointer, so these are the same on arm64, armhf and x86-64.
_QUERY = struct.Struct("II32siiiiI8x")
_VALUE = struct.Struct("Ii")
_VIDIOC_QUERYCTRL = 0xC0445624
_VIDIOC_S_CTRL = 0xC008561C
_DISABLED_OR_READ_ONLY = 0x1 | 0x4


class VideoControl(IntEnum):
    BRIGHTNESS = 0x00980900
    GAIN = 0x00980913
    POWER_LINE_FREQUENCY = 0x00980918
    EXPOSURE_AUTO = 0x009A0901
    EXPOSURE_ABSOLUTE = 0x009A0902
    EXPOSURE_AUTO_PRIORITY = 0x009A0903
    FOCUS_ABSOLUTE = 0x009A090A
    FOCUS_AUTO = 0x009A090C


class Range(NamedTuple):
    low: int
    high: int
    step: int
    default: int

    def nearest(self, value: float) -> int:
        steps = round((value - self.low) / self.step)
        most = (self.high - self.low) // self.step
        return self.low + self.step * max(0, min(most, steps))


def query(path: str, control: VideoControl) -> Range | None:
    """The control's range, unless the device lacks it or lets nobody set it."""
    answer = _ioctl(path, _VIDIOC_QUERYCTRL, _QUERY.pack(control, 0, b"", 0, 0, 0, 0, 0))
    if answer is None:
        return None
    _, _, _, low, high, step, default, flags = _QUERY.unpack(answer)
    if flags & _DISABLED_OR_READ_ONLY or low >= high:
        return None
    return Range(low, high, max(1, step), default)


def write(path: str, control: VideoControl, value: int) -> bool:
    """Sets a control, and says whether the device took the value."""
    return _ioctl(path, _VIDIOC_S_CTRL, _VALUE.pack(control, value)) is not None


def _ioctl(path: str, request: int, question: bytes) -> bytes | None:
    if sys.platform != "linux":
        return None
    import fcntl

    # A device that is streaming may be opened again for its controls.
    try:
        device = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        try:
            return fcntl.ioctl(device, request, question)
        finally:
            os.close(device)
    except OSError:
        return None
