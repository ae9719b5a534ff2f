"""Checks the buttons and the lamps."""

from collections.abc import Collection, Iterable

from duelstation.devices.buttons import Button, ButtonBox, GpioButtons
from duelstation.devices.gpio import pins_are_mock
from duelstation.devices.lamp import Lamp
from duelstation.doctor.finding import Finding, failed, good, stand_in
from duelstation.errors import in_a_row

_MOCK_PINS = "The pins are gpiozero's mock ones. Unset GPIOZERO_PIN_FACTORY to use real ones."
_PIN_FIX = "Stop whatever else uses the pin, or choose another in the settings."
_KEY_FIX = "Check the device's battery, and learn its keys in Station > Keys."
_NO_WIRES = "No wired button was pressed: if one should have been, check the ground wire."
_CONTACT_FIXES = {
    "stuck": "free it, look for a short to ground, and wire the switch's NO terminal, not NC",
    "bouncing": "tighten its wires, twist them together, or replace the switch",
}


def check_buttons(
    box: ButtonBox,
    gpio: GpioButtons,
    pressed: Collection[Button] | None = None,
    bounced: Collection[Button] = (),
) -> Finding:
    """Checks the pins and contacts, and that each button was `pressed` if anyone was asked to.

    `bounced` holds those that bounced then, since that warning soon lapses.
    """

    def named(buttons: Iterable[Button]) -> str:
        return ", ".join(f"{button.name} (GPIO {gpio.pins[button]})" for button in buttons)

    if gpio.is_absent:
        return stand_in("This machine has no GPIO, so keys and the mouse stand in for the buttons.")
    problems = []
    if len(gpio.unclaimed) == len(gpio.pins):
        problems.append(f"No button works. {gpio.problem}")
    elif gpio.unclaimed:
        problems.append(f"No pin for {named(gpio.unclaimed)}. {gpio.problem} {_PIN_FIX}")
    faults = dict.fromkeys(bounced, "bouncing") | box.faults()
    for fault, fix in _CONTACT_FIXES.items():
        if buttons := [button for button in faults if faults[button] == fault]:
            problems.append(f"{fault.capitalize()}: {named(buttons)}; {fix}.")
    silent = [b for b in Button if b not in (*(pressed or ()), *faults, *gpio.unclaimed)]
    if pressed is not None and silent:
        problems.append(f"No press came from {named(silent)}: check the wires to pin and ground.")
    if problems:
        return failed(" ".join(problems))
    if pins_are_mock():
        return stand_in(_MOCK_PINS)
    if pressed is None:
        return good("All six pins are claimed and none is stuck. No press was asked for.")
    return good("All six buttons answered.")


class ButtonWatch:
    """Notes which buttons answer from now on.

    Once any wired button has shown itself, only the wires count. Until then, keys do.
    """

    def __init__(self, box: ButtonBox, gpio: GpioButtons) -> None:
        self._box = box
        self._gpio = gpio
        self._counts = {button: box.count(button) for button in Button}
        self._strokes = {button: box.wired_strokes(button) for button in Button}
        self._bounced: set[Button] = set()

    @property
    def is_wired(self) -> bool:
        return any(map(self._box.wired_strokes, Button)) or bool(self._box.faults())

    def watch(self) -> None:
        """Call it on every turn, since a warning of bouncing soon lapses."""
        self._bounced |= bouncing(self._box)

    def has_answered(self, button: Button) -> bool:
        if self.is_wired:
            return self._box.wired_strokes(button) > self._strokes[button]
        return self._box.count(button) > self._counts[button]

    def finding(self) -> Finding:
        answered = list(filter(self.has_answered, Button))
        if self.is_wired:
            return check_buttons(self._box, self._gpio, answered, self._bounced)
        no_wires = "" if self._gpio.is_absent else f" {self._gpio.problem or _NO_WIRES}"
        if silent := [button.name for button in Button if button not in answered]:
            return failed(f"No press came from {in_a_row(silent)}. {_KEY_FIX}{no_wires}")
        return good(f"All six buttons answered, as keys.{no_wires}")


def bouncing(box: ButtonBox) -> set[Button]:
    return {button for button, fault in box.faults().items() if fault == "bouncing"}


def check_lamps(*lamps: Lamp) -> Finding:
    wired = [lamp for lamp in lamps if lamp.pin is not None]
    if not wired:
        return good("No lamp is in use: lamp.pin is 0, or a button has its pin.")
    for lamp in wired:
        if lamp.problem:
            return failed(lamp.problem) if lamp.has_failed else stand_in(lamp.problem)
    if pins_are_mock():
        return stand_in(_MOCK_PINS)
    claimed = " ".join(f"GPIO {lamp.pin} is claimed." for lamp in wired)
    return good(f"{claimed} If a lamp never lights, turn its LED round.")
