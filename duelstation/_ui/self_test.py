"""The self-test, on the station's own buttons and with the devices that it has open."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from functools import cache, partial

from duelstation._doctor import controls, machine, storage
from duelstation._doctor.camera import NO_CAMERA, CameraProbe, camera_names
from duelstation._doctor.finding import Finding, Verdict, failed, unchecked
from duelstation._look import theme
from duelstation._look.fan import draw_fan
from duelstation._ui.button_test import ButtonTest
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.screen import Control, Controls, Desk
from duelstation._ui.widgets import Menu, Row
from duelstation.devices.buttons import Button
from duelstation.vision import Array

_LAMP_SECONDS = 2.0
_COLOURS = {Verdict.GOOD: theme.SAGE, Verdict.FAILED: theme.EMBER}


@cache
def _test_picture() -> Array:
    """Drawn on the screen's thread, which owns the fonts."""
    return draw_fan(machine.TEST_HAND)


class SelfTest(Menu):
    """Each row's check is polled on every turn, and answers None until it knows."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._pressed: set[Button] | None = None
        self._bounced: set[Button] = set()
        self._lamp_until = 0.0
        self._jobs: list[Future[Finding]] = []
        self._tries = {
            "Buttons": Control("test them", self._test_buttons),
            "Lamp": Control("light it", self._light_lamp),
            "Sound": Control("play", partial(controls.play_sample, desk.sound)),
        }
        self._start()

    def _start(self) -> None:
        self.on_close()
        desk = self.desk
        cameras = {name: CameraProbe(feed).poll for name, feed in camera_names(desk.feeds).items()}
        self._checks: dict[str, Callable[[], Finding | None]] = {
            "Buttons": self._check_buttons,
            **(cameras or {"Camera": lambda: NO_CAMERA}),
            "Lamp": partial(controls.check_lamp, desk.lamp),
            "Sound": partial(controls.check_sound, desk.sound),
            "Screen": controls.check_screen,
            "Saving": partial(
                self._check_saving, self._later(partial(storage.check_storage, desk.data))
            ),
            "Free space": self._later(partial(storage.check_space, desk.data)),
            "Settings": self._later(
                lambda: storage.check_settings(storage.read_settings(desk.data))
            ),
            "Power": self._later(machine.check_power),
            "Heat": self._later(machine.check_heat),
            "Card reader": self._later(partial(machine.check_model, _test_picture())),
        }
        self.tick()

    def _check_buttons(self) -> Finding:
        finding = controls.check_buttons(
            self.desk.box, self.desk.gpio, self._pressed, self._bounced
        )
        if finding.ok and self._pressed is None:  # a pin with no wire on it looks the same
            return unchecked("No button is stuck. Press NEXT to try each one.")
        return finding

    def _check_saving(self, poll: Callable[[], Finding | None]) -> Finding | None:
        finding = poll()
        if finding and finding.ok and self.desk.library.is_failing:
            return failed("The journal takes no writes. Close any program that has it open.")
        return finding

    def _later(self, check: Callable[[], Finding]) -> Callable[[], Finding | None]:
        job = self.desk.thinker.submit(check)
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

    def _test_buttons(self) -> None:
        self.desk.open(ButtonTest(self.desk, self._note_presses))

    def _note_presses(self, pressed: set[Button], bounced: set[Button]) -> None:
        self._pressed, self._bounced = pressed, bounced

    def _light_lamp(self) -> None:
        self._lamp_until = self.desk.clock() + _LAMP_SECONDS

    def lights_lamp(self) -> bool:
        return self.desk.clock() < self._lamp_until

    def draw(self, canvas: Canvas) -> None:
        """Unlike a menu's, every row shows at once, and the note has the larger share."""
        canvas.title(self.title)
        body = self.body(canvas)
        lines, aside = body.strip(0, body.h - 4).split(body.w * 0.45, 14)
        chosen = self.list.current.label
        for place, (row, box) in enumerate(
            zip(self.rows(), lines.rows(len(self.findings), 2), strict=True)
        ):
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
