"""`python -m hardware [SETTINGS]` writes the drawings, to match a settings.toml if given one."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from duelstation.devices.buttons import DEFAULT_PINS
from duelstation.devices.lamp import DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN
from duelstation.errors import DuelstationError
from duelstation.games.huckster import HouseRules
from duelstation.settings import Settings
from duelstation.system.text import read_text
from hardware.card import referee_card
from hardware.faces import faces_scad
from hardware.lane import lane_svg
from hardware.wiring import wiring_svg

_LIMIT_MB = 1


def standard_files() -> dict[str, str]:
    return {
        "wiring.svg": wiring_svg(DEFAULT_PINS, DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN),
        "referee-card.html": referee_card(HouseRules()),
        "lane.svg": lane_svg(),
        "button-faces.scad": faces_scad(),
    }


def _own_files(path: Path) -> tuple[dict[str, str], list[str]]:
    """What the station would make of this file, and what is wrong with it."""
    read_text(path, _LIMIT_MB)  # Settings would create a missing file, and pass over a bad one
    with closing(Settings(path)) as settings:
        wiring = wiring_svg(settings.button_pins, settings.lamp_pin, settings.right_lamp_pin)
        files = {"wiring.svg": wiring, "referee-card.html": referee_card(settings.house_rules)}
        return files, settings.problems


def _write(files: Mapping[str, str], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8", newline="\n")
            print(folder / name)
    except OSError as error:
        path = error.filename or folder
        raise DuelstationError(f"{path} cannot be written: {error.strerror}.") from None


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m hardware", description="Draw the wiring, the referee's card and the lane."
    )
    parser.add_argument(
        "settings", nargs="?", type=Path, help="a settings.toml for the wiring and card to match"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="where to write (default: hardware, or build/hardware with a settings file)",
    )
    options = parser.parse_args(arguments)
    problems: list[str] = []
    try:
        if options.settings:
            files, problems = _own_files(options.settings)
            _write(files, options.out or Path("build", "hardware"))
        else:
            _write(standard_files(), options.out or Path(__file__).parent)
    except DuelstationError as error:
        problems.append(str(error))
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
