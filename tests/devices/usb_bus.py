"""Webcams on a Pi's USB bus, behind stand-ins for sysfs, the kernel's ioctls and OpenCV."""

import errno
import fcntl
import os
import shutil
import struct
import sys
import time
from collections import deque

import cv2
import numpy as np

from duelstation.devices import feed as feeds
from duelstation.devices import pi_camera, usb_camera
from duelstation.devices.webcams import Webcams

MJPG, YUYV = (cv2.VideoWriter.fourcc(*name) for name in ("MJPG", "YUYV"))
QUERYCTRL = 0xC0445624
S_CTRL = 0xC008561C
IDS = {
    "brightness": 0x980900,
    "gain": 0x980913,
    "mains": 0x980918,
    "auto_exposure": 0x9A0901,
    "exposure_time": 0x9A0902,
    "dynamic_framerate": 0x9A0903,
    "focus": 0x9A090A,
    "auto_focus": 0x9A090C,
}
# Minimum, maximum, step and default, as a Logitech webcam lists them.
CONTROLS = {
    "brightness": (0, 255, 1, 128),
    "gain": (0, 255, 1, 0),
    "mains": (0, 2, 1, 2),
    "auto_exposure": (0, 3, 1, 3),
    "exposure_time": (3, 2047, 1, 250),
    "dynamic_framerate": (0, 1, 1, 1),
    "focus": (0, 250, 5, 0),
    "auto_focus": (0, 1, 1, 1),
}


class Webcam:
    """It sees `scene`. `fits` says whether the bus has room for a format and a width."""

    def __init__(self, model="0825", controls=CONTROLS):
        self.model = model
        self.ranges = dict(controls)
        self.refused = set()
        self.values = {name: default for name, (*_, default) in controls.items()}
        self.scene = np.full((120, 160, 3), 128, np.uint8)
        self.is_mirrored = False
        self.has_jpeg = True
        self.has_stamps = True
        self.restart_interval = 10
        self.fits = lambda format, width: True
        self.spoil = lambda jpeg: jpeg
        self.is_plugged = False
        self.capture = None

    def ioctl(self, request, data):
        name = next(name for name in IDS if IDS[name] == struct.unpack_from("I", data)[0])
        if name not in self.ranges:
            raise OSError(errno.EINVAL, "Invalid argument")
        if request == QUERYCTRL:
            assert len(data) == 68
            return data[:40] + struct.pack("iiiiI8x", *self.ranges[name], 0)
        assert request == S_CTRL
        _, value = struct.unpack("Ii", data)
        low, high, step, _ = self.ranges[name]
        assert low <= value <= high and (value - low) % step == 0
        is_automatic = {
            "focus": self.values.get("auto_focus"),
            "exposure_time": self.values.get("auto_exposure") == 3,
        }
        if name in self.refused or is_automatic.get(name):
            raise OSError(errno.EACCES, "Permission denied")
        self.values[name] = value
        return data


class Capture:
    """OpenCV's V4L2 capture. `queue` holds the frames that arrived while nobody was reading."""

    def __init__(self, webcam):
        self.webcam = webcam
        webcam.capture = self
        self.properties = {cv2.CAP_PROP_CONVERT_RGB: 1, cv2.CAP_PROP_BUFFERSIZE: 4}
        self.queue = deque()
        self.frames = 0

    def isOpened(self):
        return True

    def set(self, number, value):
        is_missing = number == cv2.CAP_PROP_FOURCC and not self.webcam.has_jpeg
        self.properties[number] = YUYV if is_missing else value
        return True

    def get(self, number):
        return self.properties.get(number, 0)

    def fill_queue(self):
        self.queue.extend(self._expose() for _ in range(4 - len(self.queue)))

    def read(self):
        webcam = self.webcam
        format = self.get(cv2.CAP_PROP_FOURCC)
        if not (webcam.is_plugged and webcam.fits(format, self.get(cv2.CAP_PROP_FRAME_WIDTH))):
            return False, None
        if not self.queue:
            time.sleep(0.03)
        frame, stamp = self.queue.popleft() if self.queue else self._expose()
        self.properties[cv2.CAP_PROP_POS_MSEC] = stamp * 1000 if webcam.has_stamps else 0
        converts = self.get(cv2.CAP_PROP_CONVERT_RGB)
        if format != MJPG:
            return True, frame if converts else frame[..., :2]
        options = [cv2.IMWRITE_JPEG_RST_INTERVAL, webcam.restart_interval]
        jpeg = cv2.imencode(".jpg", frame, options)[1].tobytes()
        row = np.frombuffer(webcam.spoil(jpeg), np.uint8)[None]
        return True, cv2.imdecode(row, cv2.IMREAD_COLOR) if converts else row

    def release(self):
        pass

    def _expose(self):
        self.frames += 1
        frame = cv2.add(self.webcam.scene, (self.frames % 3,) * 3)  # a sensor's noise
        return cv2.flip(frame, 1) if self.webcam.is_mirrored else frame, time.monotonic()


class Bus:
    """As in Linux, a webcam takes the lowest free node. Every one has the same serial number."""

    def __init__(self, folder, monkeypatch):
        self._folder = folder
        self._monkeypatch = monkeypatch
        self._nodes = {}
        (folder / "dev").mkdir(parents=True)
        (folder / "firmware/devicetree/base").mkdir(parents=True)
        (folder / "firmware/devicetree/base/model").write_bytes(b"Raspberry Pi 5 Model B\0")
        self._real_ioctl = fcntl.ioctl
        monkeypatch.setitem(sys.modules, "picamera2", None)
        monkeypatch.setattr(pi_camera, "ribbons", pi_camera.Ribbons())
        monkeypatch.setattr(usb_camera, "NODE_PREFIX", str(folder / "dev/video"))
        monkeypatch.setattr(cv2, "VideoCapture", lambda node, _: Capture(self._nodes[node]))
        monkeypatch.setattr(fcntl, "ioctl", self._ioctl)
        monkeypatch.setattr(feeds, "RETRY_SECONDS", 0.02)
        self.reboot()

    def reboot(self):
        self._monkeypatch.setattr(usb_camera, "webcams", Webcams(self._folder))

    def plug(self, port, webcam=None, part=0):
        webcam = webcam or Webcam()
        node = min(set(range(9)) - set(self._nodes))
        self._nodes[node] = webcam
        webcam.is_plugged = True
        device = self._folder / f"devices/xhci-hcd.0/usb1/1-{port}"
        interface = device / f"1-{port}:1.{part}"
        interface.mkdir(parents=True, exist_ok=True)
        for name, text in {"idVendor": "046d", "idProduct": webcam.model, "serial": "01"}.items():
            (device / name).write_text(f"{text}\n")
        if not (interface / "subsystem").is_symlink():
            (interface / "subsystem").symlink_to(self._folder / "bus/usb")
        (self._folder / f"dev/video{node}").touch()
        entry = self._folder / f"class/video4linux/video{node}"
        entry.mkdir(parents=True)
        (entry / "index").write_text("0\n")
        (entry / "device").symlink_to(interface)
        return webcam

    def unplug(self, *webcams):
        for node in [node for node in self._nodes if self._nodes[node] in webcams]:
            shutil.rmtree(self._folder / f"class/video4linux/video{node}")
            (self._folder / f"dev/video{node}").unlink()
            self._nodes.pop(node).is_plugged = False

    def _ioctl(self, device, request, *arguments):
        if request not in (QUERYCTRL, S_CTRL):
            return self._real_ioctl(device, request, *arguments)
        node = os.readlink(f"/proc/self/fd/{device}").rpartition("video")[2]
        return self._nodes[int(node)].ioctl(request, *arguments)
