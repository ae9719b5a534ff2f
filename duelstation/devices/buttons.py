"""The referee's six buttons: GPIO edges and key strokes in, presses and holds out."""

import queue
import time
import warnings
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

HOLD_SECONDS = 0.8
_REPEAT_LOCKOUT = 0.04  # shorter than any two real presses, longer than a contact's bounce
_STEADY_SECONDS = 0.02  # with lgpio, how long a level must last; much more swallows presses


class Button(Enum):
    HIT = auto()
    DODGE = auto()
    NEXT = auto()
    PLUS = auto()
    MINUS = auto()
    BACK = auto()


DEFAULT_PINS = {
    Button.HIT: 17,
    Button.DODGE: 27,
    Button.NEXT: 22,
    Button.PLUS: 23,
    Button.MINUS: 24,
    Button.BACK: 25,
}
_CAN_BE_HELD = (Button.DODGE, Button.BACK)


class Press(NamedTuple):
    button: Button
    held: bool = False


class ButtonBox:
    """Any thread may report an `edge`; the screen's thread collects the `presses`.

    DODGE and BACK can be held, so they act on release. A hold fires once and swallows its press.
    """

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        *,
        wake: Callable[[], object] | None = None,
    ) -> None:
        self._clock, self._wake = clock, wake
        self._edges: queue.SimpleQueue[tuple[Button, bool, float, bool]] = queue.SimpleQueue()
        self._down: dict[Button, float] = {}
        self._last_edge: dict[Button, float] = {}

    def edge(self, button: Button, down: bool, bounces: bool = False) -> None:
        self._edges.put((button, down, self._clock(), bounces))
        if self._wake:
            self._wake()

    def presses(self) -> list[Press]:
        presses, now = [], self._clock()
        while not self._edges.empty():
            button, down, when, bounces = self._edges.get()
            since_last = when - self._last_edge.get(button, -_REPEAT_LOCKOUT * 2 + when)
            self._last_edge[button] = when
            if down and not (bounces and since_last < _REPEAT_LOCKOUT):
                if button in _CAN_BE_HELD:
                    self._down.setdefault(button, when)
                else:
                    presses.append(Press(button))
            elif not down and button in self._down:
                presses.append(Press(button, when - self._down.pop(button) >= HOLD_SECONDS))
        for button, since in list(self._down.items()):
            if now - since >= HOLD_SECONDS:
                del self._down[button]
                presses.append(Press(button, held=True))
        return presses


class GpioButtons:
    """Buttons that switch their pins to ground. `problem` says why any are not working."""

    def __init__(self, box: ButtonBox, pins: Mapping[Button, int] = DEFAULT_PINS) -> None:
        self.problem: str | None = None
        self.unclaimed: list[Button] = []
        self._devices: list[Any] = []
        import gpiozero

        for button, pin in pins.items():
            try:
                with warnings.catch_warnings(action="ignore"):
                    device = gpiozero.Button(pin, bounce_time=_STEADY_SECONDS)
            except gpiozero.BadPinFactory:
                self.problem = "No GPIO buttons: use the keyboard or the screen."
                return
            except Exception as error:  # each pin library raises its own kinds
                self.problem = f"{button.name} cannot use GPIO {pin}: {error}."
                self.unclaimed.append(button)
                continue
            # All callbacks share one thread, which any exception would end, so they only enqueue.
            device.when_pressed = partial(_report, box, button, True)
            device.when_released = partial(_report, box, button, False)
            self._devices.append(device)

    def close(self) -> None:
        for device in self._devices:
            device.close()


def _report(box: ButtonBox, button: Button, down: bool) -> None:
    box.edge(button, down, bounces=True)
