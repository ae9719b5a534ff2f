"""Short warnings for the status line, about whatever fails during play."""

import threading
import time
from pathlib import Path

from duelstation._doctor.camera import camera_names
from duelstation._system import sensors
from duelstation._ui.screen import Desk
from duelstation.devices.buttons import Button

POLL_SECONDS = 1.5  # the kernel's voltage alarm may stay up for only two
DIP_SHOWN_SECONDS = 30.0  # a dip is over before anyone looks up


class Monitor:
    """Keeps `warnings` up to date on a thread of its own."""

    def __init__(self, data: Path) -> None:
        self.warnings: tuple[str, ...] = ()
        self._data = data
        self._dip_shown_until = 0.0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="monitor", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(3)

    def _run(self) -> None:
        while not self._stop.is_set():
            self.warnings = self._poll()
            self._stop.wait(POLL_SECONDS)

    def _poll(self) -> tuple[str, ...]:
        if sensors.voltage_is_low():
            self._dip_shown_until = time.monotonic() + DIP_SHOWN_SECONDS
        heat, free = sensors.celsius(), sensors.free_megabytes(self._data)
        faults = {
            "Low voltage": time.monotonic() < self._dip_shown_until,
            "Too hot": heat is not None and heat >= sensors.HOT_CELSIUS,
            "Disk nearly full": free is not None and free < sensors.LOW_SPACE_MB,
        }
        return tuple(phrase for phrase, applies in faults.items() if applies)


def device_warnings(desk: Desk) -> list[str]:
    """Touches no device, so the screen's thread may ask on every turn."""
    warnings = [f"{button.name} is {fault}" for button, fault in desk.box.faults().items()]
    if len(desk.gpio.unclaimed) == len(Button):
        warnings.append("No buttons")
    else:
        warnings += [f"{button.name} has no pin" for button in desk.gpio.unclaimed]
    names = camera_names(desk.feeds)
    warnings += [f"{name} failed" for name, feed in names.items() if feed.has_failed]
    if desk.watcher.problem:
        warnings.append("Recognition failed")
    if desk.lamp.has_failed:
        warnings.append("Lamp failed")
    return warnings
