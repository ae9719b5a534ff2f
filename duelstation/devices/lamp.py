"""The optional lamp that tells a player that the hand is locked."""

import warnings
from typing import Any

DEFAULT_LAMP_PIN = 26


class Lamp:
    """An LED from its pin to ground. With no pin or no GPIO it does nothing."""

    def __init__(self, pin: int | None = DEFAULT_LAMP_PIN) -> None:
        self.pin = pin
        self.problem: str | None = None
        self._led: Any = None
        self._lit = False
        if pin is None:
            return
        import gpiozero

        try:
            with warnings.catch_warnings(action="ignore"):
                self._led = gpiozero.LED(pin)
        except gpiozero.BadPinFactory:
            self.problem = "There is no GPIO for the lamp."
        except Exception as error:  # each pin library raises its own kinds
            self.problem = f"The lamp cannot use GPIO {pin}: {error}."

    def show(self, lit: bool) -> None:
        if self._led is not None and lit != self._lit:
            self._led.value = self._lit = lit

    def close(self) -> None:
        if self._led is not None:
            self._led.close()
