"""The Pi's 40-pin header, and which of its pins each part takes."""

from collections.abc import Mapping
from typing import NamedTuple

from gpiozero.pins.pi import PiBoardInfo

from duelstation.devices.buttons import Button

_PI_4 = 0xC03111  # a revision code; the Pi 5 has the same header
HEADER: dict[int, str] = {
    pin.number: pin.name for pin in PiBoardInfo.from_revision(_PI_4).headers["J8"].pins.values()
}
POWER_KEY_GPIO = 3  # the only pin that can also wake a Pi 4
LAMP = "Left lamp"
RIGHT_LAMP = "Right lamp"
POWER_KEY = "Power key"


class Hookup(NamedTuple):
    """Physical positions on the header, 1 to 40."""

    pin: int
    ground: int


def positions_of(name: str) -> list[int]:
    return [position for position, pin in HEADER.items() if pin == name]


def hookups(
    pins: Mapping[Button, int], lamp_pin: int | None, right_lamp_pin: int | None = None
) -> dict[str, Hookup]:
    """A ground pin takes one jumper wire, and there are just enough if the lamps share one."""
    gpios = {button.name: pins[button] for button in Button}
    lamps = {LAMP: lamp_pin, RIGHT_LAMP: right_lamp_pin}
    gpios = {lamp: pin for lamp, pin in lamps.items() if pin is not None} | gpios
    if POWER_KEY_GPIO not in gpios.values():
        gpios = {POWER_KEY: POWER_KEY_GPIO} | gpios
    grounds = positions_of("GND")
    parts: dict[str, Hookup] = {}
    for part, gpio in gpios.items():
        [pin] = positions_of(f"GPIO{gpio}")
        if part == RIGHT_LAMP and LAMP in parts:
            ground = parts[LAMP].ground
        else:
            _, ground = min((abs(ground - pin), ground) for ground in grounds)
            grounds.remove(ground)
        parts[part] = Hookup(pin, ground)
    return parts
