"""The self-test, on the station's own buttons and with the devices that it has open."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor, Future
from functools import cache, partial
from pathlib import Path

from duelstation.devices.buttons import Button
from duelstation.doctor import controls, machine, storage
from duelstation.doctor.camera import NO_CAMERA, CameraProbe, camera_names
from duelstation.doctor.finding import Finding, Verdict, failed, unchecked
from duelstation.doctor.monitor import Devices
from duelstation.look import theme
from duelstation.look.fan import draw_fan
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.screen import Screen
from duelstation.session import Control, Controls, Glow, Glows, Menu, Row, StoredGames
from duelstation.session.station.button_test import ButtonTest
from duelstation.vision import Array

_LAMP_SECONDS = 2.0
_COLOURS = {Verdict.GOOD: theme.SAGE, Verdict.FAILED: theme.EMBER}


@cache
def _test_picture() -> Array:
    """The hand that the reader is tried on. Only the main thread may draw with the fonts."""
    return draw_fan(machine.TEST_HAND)


class SelfTest(Screen, Menu):
    """Every check as a row. Each is polled on every turn, and answers None until it knows."""

    def __init__(
        self, devices: Devices, data: Path, games: StoredGames, executor: Executor
    ) -> None:
        self._devices, self._data, self._games, self._executor = devices, data, games, executor
        self._pressed: set[Button] | None = None
        self._bounced: set[Button] = set()
        self._lamp_until = 0.0
        self._jobs: list[Future[Finding]] = []
        button_test = self.opener(ButtonTest, devices.box, devices.gpio, self._note_presses)
        self._tries = {
            "Buttons": Control("test them", button_test),
            "Lamp": Control("light it", self._light_lamp),
            "Sound": Control("play", partial(controls.play_sample, devices.sound)),
        }
        self._start()

    def _start(self) -> None:
        self.on_close()
        devices, data, later = self._devices, self._data, self._in_background
        cameras = camera_names(devices.feeds).items()
        probes = {name: CameraProbe(feed).poll for name, feed in cameras}
        self._checks: dict[str, Callable[[], Finding | None]] = {
            "Buttons": self._check_buttons,
            **(probes or {"Camera": lambda: NO_CAMERA}),
            "Lamp": partial(controls.check_lamps, devices.lamp, devices.right_lamp),
            "Sound": partial(controls.check_sound, devices.sound),
            "Screen": controls.check_screen,
            "Saving": partial(self._check_saving, later(partial(storage.check_storage, data))),
            "Free space": later(partial(storage.check_space, data)),
            "Settings": later(lambda: storage.check_settings(storage.read_settings(data))),
            "Power": later(machine.check_power),
            "Heat": later(machine.check_heat),
            "Card reader": later(partial(machine.check_model, _test_picture())),
        }
        self.tick()

    def _check_buttons(self) -> Finding:
        box, gpio = self._devices.box, self._devices.gpio
        finding = controls.check_buttons(box, gpio, self._pressed, self._bounced)
        if finding.ok and self._pressed is None:  # a pin with no wire on it looks the same
            return unchecked("No button is stuck. Press NEXT to try each one.")
        return finding

    def _check_saving(self, poll: Callable[[], Finding | None]) -> Finding | None:
        finding = poll()
        if finding and finding.ok and self._games.is_failing:
            return failed("The journal takes no writes. Close any program that has it open.")
        return finding

    def _in_background(self, check: Callable[[], Finding]) -> Callable[[], Finding | None]:
        job = self._executor.submit(check)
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

    def _note_presses(self, pressed: set[Button], bounced: set[Button]) -> None:
        self._pressed, self._bounced = pressed, bounced

    def _light_lamp(self) -> None:
        self._lamp_until = self.stack.clock() + _LAMP_SECONDS

    def lamps(self) -> Glows | None:
        """The left lamp and then the right, so that a swapped pair shows."""
        seconds_left = self._lamp_until - self.stack.clock()
        if seconds_left <= 0:
            return None
        return (
            (Glow.LOCKED, Glow.OFF) if seconds_left > _LAMP_SECONDS / 2 else (Glow.OFF, Glow.LOCKED)
        )

    def draw(self, canvas: Canvas) -> None:
        """Draws every row at once, unlike a menu, and gives the note the larger share."""
        canvas.title(self.title)
        body = canvas.body
        lines, aside = body.strip(0, body.h - 4).split(body.w * 0.45, 14)
        chosen, boxes = self.list.current.label, lines.rows(len(self.findings), 2)
        for place, (row, box) in enumerate(zip(self.rows(), boxes, strict=True)):
            canvas.panel(box, row.label == chosen)
            if row.label == chosen:
                canvas.pointer(box.x + 21, box.y + box.h / 2, 10)
            label, value = Box(box.x + 30, box.y, box.w - 42, box.h).split(box.w * 0.5)
            canvas.text(row.label, label, 18, align="left")
            canvas.text(row.value, value, 18, self._colour(row.label), align="right")
            canvas.on_click(box, partial(setattr, self.list, "place", place))
        canvas.panel(aside)
        canvas.text(chosen, aside.strip(10, 36), 28, self._colour(chosen), theme.POSTER)
        finding = self.findings[chosen]
        note = aside.inset(18).strip(54, aside.h - 64)
        canvas.paragraph(finding.detail if finding else "Checking…", note, 21, align="left")

    def _colour(self, name: str) -> theme.Colour:
        finding = self.findings[name]
        return _COLOURS.get(finding.verdict, theme.DUST) if finding else theme.DUST
