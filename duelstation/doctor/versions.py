"""What this machine is, what runs on it, and what is plugged in."""

import os
import platform
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import cv2
import pygame

from duelstation.system import sensors

_PACKAGES = "duelstation numpy pillow gpiozero lgpio picamera2 aiohttp msgspec".split()
# Each of these is a line or two that the kernel or Raspberry Pi OS keeps. None is a serial number.
_HARDWARE = {
    "board": "/sys/firmware/devicetree/base/model",
    "image": "/etc/rpi-issue",
    "usb": "/sys/bus/usb/devices/*/product",
    "video": "/sys/class/video4linux/*/name",
    "sound": "/proc/asound/card[0-9]*/id",
    "screens": "/sys/class/drm/card*-*/status",
}


def versions() -> dict[str, object]:
    return {
        **{name: _version_of(name) for name in _PACKAGES},
        "python": platform.python_version(),
        "opencv": cv2.__version__,
        "pygame": pygame.version.ver,
        "sdl": ".".join(map(str, pygame.get_sdl_version())),
        "system": _system_name(),
        "kernel": platform.release(),
        "processor": f"{platform.machine()}, {os.cpu_count()} cores",
        "throttling": sensors.throttling(),
        "hardware": {kind: _readings(pattern) for kind, pattern in _HARDWARE.items()},
    }


def _version_of(package: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(package)
    return None


def _system_name() -> str:
    with suppress(OSError):
        return platform.freedesktop_os_release()["PRETTY_NAME"]
    return platform.system()


def _readings(pattern: str) -> list[str]:
    readings = []
    for path in sorted(Path("/").glob(pattern.lstrip("/"))):
        with suppress(OSError):
            text = path.read_text(errors="replace").strip("\0\n ")
            readings.append(f"{path.parent.name}: {text}" if "*" in pattern else text)
    return readings
