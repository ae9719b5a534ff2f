"""Tries a newly built station on a copy of the data, before the installer switches to it."""

import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

# The station that is running keeps the screen, the speaker and the pins.
os.environ.update(
    SDL_VIDEODRIVER="dummy",
    SDL_AUDIODRIVER="dummy",
    GPIOZERO_PIN_FACTORY="mock",
    PYGAME_HIDE_SUPPORT_PROMPT="1",
)


def rehearse(data: Path) -> None:
    import numpy as np

    import duelstation
    from duelstation.station import Station
    from duelstation.vision import CardReader

    for module in pkgutil.walk_packages(duelstation.__path__, "duelstation."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    CardReader().read(np.zeros((720, 1280, 3), np.uint8))
    with Station(data, cameras=[]) as station:
        station.step()


if __name__ == "__main__":
    copy, original = sys.argv[1:]
    try:
        rehearse(Path(copy))
    except Exception as error:
        sys.exit((str(error) or repr(error)).replace(copy, original))
