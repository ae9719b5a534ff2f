"""Lets the referee press all six buttons, and shows which ones answer."""

from collections.abc import Callable, Hashable
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.doctor.controls import ButtonWatch
from duelstation.doctor.finding import Finding
from duelstation.session.core import Machine
from duelstation.session.modes import Control, Controls, Mode

_PATIENCE_SECONDS = 20  # the way out when the buttons that lead out are the broken ones


class ButtonTest(Mode):
    """The test. As it closes, `report` gets what it found."""

    def __init__(self, machine: Machine, report: Callable[[Finding], object]) -> None:
        self._box = machine.box
        self.gpio = machine.gpio
        self._report = report
        self._pressed: set[Button] = set()
        self.buttons = ButtonWatch(machine.box, machine.gpio)

    def on_open(self) -> None:
        self._leaves_at = self.stack.clock() + _PATIENCE_SECONDS

    def controls(self) -> Controls:
        def test(button: Button, held: Control | None = None) -> Control:
            return Control("test", partial(self._note, button), held)

        controls = {button: test(button) for button in Button}
        controls[Button.DODGE] = test(Button.DODGE, Control("done", self.close))
        controls[Button.BACK] = test(Button.BACK, self.back().held)
        if len(self._pressed) == len(Button):
            controls[Button.NEXT] = Control("done", self.close)
        return controls

    def _note(self, button: Button) -> None:
        if button not in self._pressed:
            self._pressed.add(button)
            self._leaves_at = self.stack.clock() + _PATIENCE_SECONDS

    def state(self, button: Button) -> str:
        if button in self.gpio.unclaimed and self.buttons.is_wired:
            return "no pin"
        if fault := self._box.faults().get(button):
            return fault
        if self.buttons.has_answered(button):
            return "works"
        return "key only" if button in self._pressed else "press it"

    @property
    def seconds_left(self) -> int:
        return round(self._leaves_at - self.stack.clock())

    def tick(self) -> Hashable:
        self.buttons.watch()
        if self.seconds_left <= 0:
            self.close()
        return self.seconds_left, tuple(map(self.state, Button))

    def on_close(self) -> None:
        self._report(self.buttons.finding())
