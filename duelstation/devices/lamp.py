"""An optional lamp on a camera stand."""

from contextlib import suppress
from typing import Any

from duelstation.devices.gpio import GpioError, NoGpioError, open_pins

DEFAULT_LAMP_PIN = 26
RIGHT_LAMP_PIN = 16  # where the wiring diagram has a second lamp
_NO_GPIO = "There is no GPIO for the lamp."


class Lamp:
    """An LED from its pin to ground. With no pin it does nothing. `problem` says why it is dark."""

    def __init__(self, pin: int | None = DEFAULT_LAMP_PIN) -> None:
        self.pin = pin
        self.problem: str | None = None
        self._led: Any = None
        self._lit = False
        if pin is None:
            return
        import gpiozero

        try:
            open_pins()
            self._led = gpiozero.LED(pin)
        except NoGpioError:
            self.problem = _NO_GPIO
        except GpioError as error:
            self.problem = str(error)
        except Exception as error:  # each pin library raises its own kinds
            self._fail(error)

    @property
    def has_failed(self) -> bool:
        """Whether it is at fault, which it is not on a machine with no GPIO."""
        return self.problem not in (None, _NO_GPIO)

    def show(self, lit: bool) -> None:
        if self._led is None or lit == self._lit:
            return
        self._lit = lit
        try:
            self._led.value = lit
        except Exception as error:  # the game goes on in the dark
            self._fail(error)
        else:
            self.problem = None

    def close(self) -> None:
        if self._led is not None:
            self.show(False)
            with suppress(Exception):
                self._led.close()

    def _fail(self, error: Exception) -> None:
        fix = "choose another under [lamp]"
        self.problem = f"The lamp cannot use GPIO {self.pin} ({error}): {fix}."
