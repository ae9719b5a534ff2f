"""The self-test, on the station's own buttons and with the devices that it has open."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from functools import cache, partial

from duelstation.cards import Card
from duelstation.devices.buttons import Button
from duelstation.doctor import controls, machine, storage
from duelstation.doctor.camera import NO_CAMERA, CameraProbe, camera_names
from duelstation.doctor.finding import Finding, Verdict, failed, unchecked
from duelstation.games.events import Event, EventKind
from duelstation.session.core import Core, CoreMenu
from duelstation.session.modes import Control, Controls, Row
from duelstation.session.station.button_test import ButtonTest
from duelstation.session.view import Glow, Glows
from duelstation.vision import Array

_LAMP_SECONDS = 2.0


@cache
def _test_picture(draw_hand: Callable[[Sequence[Card]], Array]) -> Array:
    """The hand that the reader is tried on. Only the main thread may draw with the fonts."""
    return draw_hand(machine.TEST_HAND)


class SelfTest(CoreMenu):
    """Every check as a row. Each is polled on every turn, and answers None until it knows."""

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._buttons_tried: Finding | None = None
        self._lamp_until = 0.0
        self._jobs: list[Future[Finding]] = []
        button_test = self.opener(ButtonTest, core.machine, self._note_buttons)
        self._tries = {
            "Buttons": Control("test them", button_test),
            "Lamp": Control("light it", self._light_lamp),
            "Sound": Control("play", partial(core.modes.announce, Event(EventKind.SAMPLED))),
        }
        self._start()

    def _start(self) -> None:
        self.on_close()
        devices = self.core.machine
        data = self.core.data
        later = self._in_background
        cameras = camera_names(devices.feeds).items()
        picture = _test_picture(devices.draw_hand)
        probes = {name: CameraProbe(feed).poll for name, feed in cameras}
        self._checks: dict[str, Callable[[], Finding | None]] = {
            "Buttons": self._check_buttons,
            **(probes or {"Camera": lambda: NO_CAMERA}),
            "Lamp": partial(controls.check_lamps, *devices.lamps),
            "Sound": devices.check_sound,
            "Screen": devices.check_screen,
            "Saving": partial(self._check_saving, later(partial(storage.check_storage, data))),
            "Free space": later(partial(storage.check_space, data)),
            "Settings": later(lambda: storage.check_settings(storage.read_settings(data))),
            "Power": later(machine.check_power),
            "Heat": later(machine.check_heat),
            "Card reader": later(partial(machine.check_model, picture)),
        }
        self.tick()

    def _check_buttons(self) -> Finding:
        devices = self.core.machine
        if self._buttons_tried and not (self._buttons_tried.ok and devices.box.faults()):
            return self._buttons_tried
        finding = controls.check_buttons(devices.box, devices.gpio)
        if finding.ok:  # a pin with no wire on it looks the same
            return unchecked("No button is stuck. Press NEXT to try each one.")
        return finding

    def _check_saving(self, poll: Callable[[], Finding | None]) -> Finding | None:
        finding = poll()
        if finding and finding.ok and self.core.games.is_failing:
            return failed("The journal takes no writes. Close any program that has it open.")
        return finding

    def _in_background(self, check: Callable[[], Finding]) -> Callable[[], Finding | None]:
        job = self.core.executor.submit(check)
        self._jobs.append(job)
        return lambda: job.result() if job.done() and not job.cancelled() else None

    def tick(self) -> Hashable:
        self.findings = {name: check() for name, check in self._checks.items()}
        failures = sum(f.verdict is Verdict.FAILED for f in self.findings.values() if f)
        outcome = f"{failures or 'none'} failed" if all(self.findings.values()) else "running"
        self.title = f"Self-test: {outcome}"
        return tuple(self.findings.values())

    def on_close(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def rows(self) -> Sequence[Row]:
        return [
            Row(name, self._next(name).action, finding.verdict.value if finding else "…")
            for name, finding in self.findings.items()
        ]

    def _next(self, name: str) -> Control:
        return self._tries.get(name, Control("check again", self._start))

    def controls(self) -> Controls:
        return super().controls() | {Button.NEXT: self._next(self.list.current.label)}

    def _note_buttons(self, finding: Finding) -> None:
        self._buttons_tried = finding

    def _light_lamp(self) -> None:
        self._lamp_until = self.stack.clock() + _LAMP_SECONDS

    def lamps(self) -> Glows | None:
        """The left lamp and then the right, so that a swapped pair shows."""
        seconds_left = self._lamp_until - self.stack.clock()
        if seconds_left <= 0:
            return None
        is_left = seconds_left > _LAMP_SECONDS / 2
        return (Glow.LOCKED, Glow.OFF) if is_left else (Glow.OFF, Glow.LOCKED)
