"""Which /dev/video node a USB camera's number means, and what is plugged in there, on Linux."""

import re
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path

from duelstation.devices.board import is_pi

_MOST_CAMERAS = 2


class Webcams:
    """Numbers the cameras as they are first seen, and keeps each number to its socket.

    A Pi gives the first nodes to its own video hardware, so there the cameras are counted from 0
    in the order of their sockets. Elsewhere a camera's number is that of the node it first had.
    """

    def __init__(self, sysfs: Path = Path("/sys")) -> None:
        self._sysfs = sysfs
        self._sockets: dict[int, Path] = {}
        self._lock = threading.Lock()

    def node(self, number: int) -> int | None:
        with self._lock:
            nodes = self._number_new()
            if number in self._sockets:
                return nodes.get(self._sockets[number])
            if is_pi(self._sysfs) and number >= _MOST_CAMERAS and number in nodes.values():
                return number  # a stored usb:N may name its node
            return None if is_pi(self._sysfs) or number in nodes.values() else number

    def numbers(self) -> list[int]:
        """The number of each camera that has been seen, even if it is unplugged now."""
        with self._lock:
            self._number_new()
            # A laptop's infrared camera is a second part of the same USB device.
            devices: dict[str, int] = {}
            for number, socket in sorted(self._sockets.items()):
                devices.setdefault(_device(socket), number)
            return list(devices.values())

    def are_several(self) -> bool:
        return len(set(map(_device, self._plugged_in()))) > 1

    def identity(self, node: int) -> str:
        """Like "046d:0825:SERIAL @ xhci-hcd.0-1.2": a model and a socket. Empty if not on USB."""
        for socket, number in self._plugged_in().items():
            if number == node:
                details = (_detail(socket.parent / n) for n in ("idVendor", "idProduct", "serial"))
                return f"{':'.join(filter(None, details)) or 'webcam'} @ {_socket_name(socket)}"
        return ""

    def _number_new(self) -> dict[Path, int]:
        """Gives a number to each camera that has none, and returns every socket's node."""
        nodes = self._plugged_in()
        for socket in sorted(nodes.keys() - self._sockets.values()):
            # While a camera is missing, a new one is taken for it in another socket.
            vacant = [n for n, known in self._sockets.items() if known not in nodes]
            first = 0 if is_pi(self._sysfs) else nodes[socket]
            unused = (n for n in count(first) if n not in self._sockets)
            self._sockets[min(vacant) if vacant else next(unused)] = socket
        return nodes

    def _plugged_in(self) -> dict[Path, int]:
        nodes = {}
        for entry in self._sysfs.glob("class/video4linux/video*"):
            with suppress(OSError, ValueError):  # it may be unplugged as we look
                socket = (entry / "device").resolve(strict=True)
                is_usb = (socket / "subsystem").resolve().name == "usb"
                # A webcam's second node carries no pictures.
                if is_usb and int((entry / "index").read_text()) == 0:
                    nodes[socket] = int(entry.name.removeprefix("video"))
        return nodes


def _device(socket: Path) -> str:
    """The USB device, "1-1.2", of which "1-1.2:1.0" is a part."""
    return socket.name.partition(":")[0]


def _socket_name(socket: Path) -> str:
    """Names the controller rather than its bus, whose number can change from boot to boot."""
    for folder in socket.parents:
        if re.fullmatch(r"usb\d+", folder.name):
            return f"{folder.parent.name}-{_device(socket).partition('-')[2]}"
    return _device(socket)


def _detail(file: Path) -> str:
    """The file's text without spaces or odd signs; empty if it cannot be read."""
    with suppress(OSError):
        return re.sub(r"[^\w.-]", "", file.read_text("ascii", "ignore"))
    return ""
