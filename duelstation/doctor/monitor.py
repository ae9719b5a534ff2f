"""Short warnings for the status line, about whatever fails during play."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from duelstation.devices.buttons import Button, ButtonBox, GpioButtons
from duelstation.devices.feed import Feed
from duelstation.devices.lamp import Lamp
from duelstation.devices.sound import Sound
from duelstation.doctor.camera import camera_names
from duelstation.system import sensors
from duelstation.system.threads import StoppableThread

POLL_SECONDS = 1.5  # the kernel's voltage alarm may stay up for only two
DIP_SHOWN_SECONDS = 30.0  # a dip is over before anyone looks up


class Monitor(StoppableThread):
    """The warnings about power, heat and space, kept up to date on a thread of its own."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.warnings: tuple[str, ...] = ()
        self._data = data
        self._clock = clock
        self._dip_shown_until = 0.0
        super().__init__("monitor", self._run)

    def _run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self.warnings = self.poll()
            stopping.wait(POLL_SECONDS)

    def poll(self) -> tuple[str, ...]:
        if sensors.voltage_is_low():
            self._dip_shown_until = self._clock() + DIP_SHOWN_SECONDS
        heat = sensors.celsius()
        free = sensors.free_megabytes(self._data)
        faults = {
            "Low voltage": self._clock() < self._dip_shown_until,
            "Too hot": heat is not None and heat >= sensors.HOT_CELSIUS,
            "Disk nearly full": free is not None and free < sensors.LOW_SPACE_MB,
        }
        return tuple(phrase for phrase, applies in faults.items() if applies)


class Devices(NamedTuple):
    """The devices that a running station has open."""

    box: ButtonBox
    gpio: GpioButtons
    lamp: Lamp
    right_lamp: Lamp
    sound: Sound
    feeds: list[Feed]

    def warnings(self, recognition_problem: str | None = None) -> list[str]:
        """What has failed. It touches no device, so the main thread may ask on every turn."""
        warnings = [f"{button.name} is {fault}" for button, fault in self.box.faults().items()]
        if len(self.gpio.unclaimed) == len(Button):
            warnings.append("No buttons")
        else:
            warnings += [f"{button.name} has no pin" for button in self.gpio.unclaimed]
        names = camera_names(self.feeds)
        warnings += [f"{name} failed" for name, feed in names.items() if feed.has_failed]
        if recognition_problem:
            warnings.append("Recognition failed")
        if self.lamp.has_failed or self.right_lamp.has_failed:
            warnings.append("Lamp failed")
        if self.sound.problem:
            warnings.append("No sound")
        return warnings
