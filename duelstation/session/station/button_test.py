"""Lets the referee press all six buttons, and shows which ones answer."""

from collections.abc import Callable, Hashable
from functools import partial

from duelstation.devices.buttons import Button, ButtonBox, GpioButtons
from duelstation.doctor.controls import bouncing
from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.screen.screen import Screen
from duelstation.session import Control, Controls

_PATIENCE_SECONDS = 20  # the way out when the buttons that lead out are the broken ones
Report = Callable[[set[Button], set[Button]], object]


class ButtonTest(Screen):
    """The test. As it closes, `report` gets the buttons that answered, and those that bounced."""

    def __init__(self, box: ButtonBox, gpio: GpioButtons, report: Report) -> None:
        self._box, self._gpio, self._report = box, gpio, report
        self._pressed: set[Button] = set()
        self._bounced: set[Button] = set()
        self._strokes = {button: box.wired_strokes(button) for button in Button}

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

    def _has_answered(self, button: Button) -> bool:
        """Whether the button works. Where there are wires, a key or a click does not count."""
        if self._gpio.is_absent:
            return button in self._pressed
        return self._box.wired_strokes(button) > self._strokes[button]

    def _state(self, button: Button) -> str:
        if button in self._gpio.unclaimed:
            return "no pin"
        if fault := self._box.faults().get(button):
            return fault
        if self._has_answered(button):
            return "works"
        return "key only" if button in self._pressed else "press it"

    @property
    def _seconds_left(self) -> int:
        return round(self._leaves_at - self.stack.clock())

    def tick(self) -> Hashable:
        self._bounced |= bouncing(self._box)
        if self._seconds_left <= 0:
            self.close()
        return self._seconds_left, tuple(map(self._state, Button))

    def on_close(self) -> None:
        self._report(set(filter(self._has_answered, Button)), self._bounced)

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Button test")
        body = canvas.body
        boxes = [box for row in body.strip(0, 276).rows(2, 10) for box in row.columns(3, 10)]
        for button, box in zip(Button, boxes, strict=True):
            state = self._state(button)
            colour = {"works": theme.SAGE, "press it": theme.CREAM}.get(state, theme.EMBER)
            canvas.panel(box, lit=state == "works")
            canvas.text(button.name, box.strip(14, 44), 34, theme.BRASS, theme.POSTER)
            canvas.text(state, box.strip(60, 34), 26, colour)
            canvas.text(f"GPIO {self._gpio.pins[button]}", box.strip(96, 22), 16, theme.DUST)
        note = f"Press each button once. This closes by itself in {self._seconds_left} s."
        canvas.text(note, body.strip(284, 32), 20)
