"""The referee's six buttons: GPIO edges and key strokes in, presses and holds out."""

import queue
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from duelstation.devices.contact import STEADY_SECONDS, Contact, Stroke
from duelstation.devices.gpio import GpioError, NoGpioError, open_pins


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
    """Turns edges into presses. Any thread may report an `edge`; one collects the `presses`.

    DODGE and BACK can be held, so they act on release. A hold fires once and swallows its press.
    `wake` is called after each edge is queued, on the thread that reported it.
    """

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        *,
        wake: Callable[[], object] = lambda: None,
    ) -> None:
        self._clock = clock
        self._wake = wake
        self._edges: queue.SimpleQueue[tuple[Button, bool, float, bool]] = queue.SimpleQueue()
        # A button's key is kept apart from its wire, so that it works while the wire is stuck.
        switches = product(Button, (True, False))
        self._contacts = {(button, wired): Contact(bounces=wired) for button, wired in switches}
        self._whole_presses: list[Press] = []
        self._counts = Counter[Button]()
        self.let_be_held(())

    def edge(self, button: Button, down: bool, bounces: bool = False) -> None:
        self._edges.put((button, down, self._clock(), bounces))
        self._wake()

    def press(self, press: Press) -> None:
        """Takes a press that needs no timing, from the thread that collects them."""
        self._whole_presses.append(press)

    def begin_down(self, button: Button) -> None:
        """Notes a wired button that is down from the start, which is no press."""
        self._contacts[button, True].begin_closed()

    def let_be_held(self, buttons: Collection[Button]) -> None:
        """These can be held too, for as long as holding them means something."""
        for (button, _), contact in self._contacts.items():
            contact.can_be_held = button in _CAN_BE_HELD or button in buttons

    def presses(self) -> list[Press]:
        now = self._clock()
        strokes = []
        while not self._edges.empty():
            button, down, when, bounces = self._edges.get()
            strokes += self._wait(when)
            contact = self._contacts[button, bounces]
            strokes.append((button, contact.close(when) if down else contact.open(when)))
        strokes += self._wait(now)
        presses = [Press(button, stroke is Stroke.HOLD) for button, stroke in strokes if stroke]
        presses += self._whole_presses
        self._whole_presses = []
        self._counts.update(press.button for press in presses)
        return presses

    def faults(self) -> dict[Button, str]:
        """The wired buttons that are "stuck" or "bouncing", as of the last `presses`."""
        now = self._clock()
        faults = {button: self._contacts[button, True].fault(now) for button in Button}
        return {button: fault for button, fault in faults.items() if fault}

    def count(self, button: Button) -> int:
        """How often it has been pressed, by any means."""
        return self._counts[button]

    def wired_strokes(self, button: Button) -> int:
        """How often the button itself has gone down, rather than its key."""
        return self._contacts[button, True].strokes

    def _wait(self, now: float) -> list[tuple[Button, Stroke | None]]:
        return [(button, contact.wait(now)) for (button, _), contact in self._contacts.items()]


class GpioButtons:
    """Buttons that switch their pins to ground.

    `problem` says why any are not working. `unclaimed` lists them, unless the machine has no GPIO.
    """

    def __init__(self, box: ButtonBox, pins: Mapping[Button, int] = DEFAULT_PINS) -> None:
        self.pins = dict(pins)
        self.problem: str | None = None
        self.unclaimed: list[Button] = []
        self._devices: list[Any] = []
        try:
            open_pins()
        except NoGpioError:
            self.problem = "No GPIO buttons: use the keyboard or the screen."
            return
        except GpioError as error:
            self.problem = str(error)
            self.unclaimed = list(pins)
            return
        for button, pin in pins.items():
            try:
                self._connect(box, button, pin)
            except Exception as error:  # each pin library raises its own kinds
                self.problem = self.problem or f"{button.name} cannot use GPIO {pin}: {error}."
                self.unclaimed.append(button)

    @property
    def is_absent(self) -> bool:
        """Whether this machine has no GPIO at all."""
        return self.problem is not None and not self.unclaimed

    def close(self) -> None:
        for device in self._devices:
            device.close()

    def _connect(self, box: ButtonBox, button: Button, pin: int) -> None:
        import gpiozero

        # Not gpiozero.Button, which adds only a polling thread for holds that we time ourselves.
        device = gpiozero.DigitalInputDevice(pin, pull_up=True, bounce_time=STEADY_SECONDS)
        self._devices.append(device)
        if began_down := device.is_active:
            box.begin_down(button)
        # All callbacks share one thread, which any exception would end, so they only enqueue.
        device.when_activated = partial(_report, box, button, True)
        device.when_deactivated = partial(_report, box, button, False)
        if began_down and not device.is_active:  # let go before the callbacks were in place
            _report(box, button, False)


def _report(box: ButtonBox, button: Button, down: bool) -> None:
    with suppress(Exception):  # from `wake`; the edge is queued by then
        box.edge(button, down, bounces=True)
