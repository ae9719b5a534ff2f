"""Opens gpiozero's pins, and says why when that fails."""

import os
import tempfile
import warnings
from contextlib import ExitStack, chdir

from duelstation.devices import board


class NoGpioError(Exception):
    """This machine has no pins, which is no fault."""


class GpioError(Exception):
    """This machine has pins, but they cannot be used. The message names the fix."""


def open_pins() -> None:
    import gpiozero

    if gpiozero.Device.pin_factory is not None:
        return
    if board.is_pi():
        # Left to choose, gpiozero hides lgpio's error and falls back to libraries that get no
        # edges from a current kernel.
        os.environ.setdefault("GPIOZERO_PIN_FACTORY", "lgpio")
    is_expected = "GPIOZERO_PIN_FACTORY" in os.environ
    try:
        with warnings.catch_warnings(action="ignore"), ExitStack() as elsewhere:
            if is_expected and not os.access(".", os.W_OK):
                # As it is imported, lgpio makes a pipe in the working directory.
                folder = elsewhere.enter_context(tempfile.TemporaryDirectory())
                elsewhere.enter_context(chdir(folder))
            gpiozero.Device.ensure_pin_factory()
    except Exception as error:  # each pin library raises its own kinds
        raise GpioError(_explained(error)) if is_expected else NoGpioError() from None


def pins_are_mock() -> bool:
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory

    return isinstance(Device.pin_factory, MockFactory)


def _explained(error: Exception) -> str:
    if "gpiochip" in str(error):
        # gpiozero 2.0.1 from PyPI insists on chip 4 on a Pi 5; the system's own is patched.
        fix = "add this user to the gpio group, and use Raspberry Pi OS's own python3-gpiozero"
    elif ".lgd-nfy" in str(error):
        fix = "start in a folder that can be written to"
    else:
        fix = "run the installer again, which adds python3-lgpio"
    return f"GPIO cannot be opened ({error}): {fix}."
