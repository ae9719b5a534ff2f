"""What arm.sh runs inside the root, with the installed station."""

import csv
import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", GPIOZERO_PIN_FACTORY="mock")

import numpy as np
from gpiozero import Device

from duelstation.cards import parse_cards
from duelstation.devices.buttons import DEFAULT_PINS, Button
from duelstation.look.fan import draw_fan
from duelstation.poker import evaluate
from duelstation.station import Station
from duelstation.vision import Array, load_image

_AT_HWCAP = 16
_NEWER_THAN_A_PI_4 = {"atomics": 8, "half-precision": 10, "dot product": 20}  # bits of AT_HWCAP
_DRAWN_HANDS = "Ks Kh Kd 4c 4s", "6s Th Qc Qs 3d", "2h 5h 8h Jh 9h"
_PATIENCE = 600  # seconds; the emulator is far slower than a Pi


def processor() -> str:
    features = ctypes.CDLL(None).getauxval(_AT_HWCAP)
    assert not any(features >> bit & 1 for bit in _NEWER_THAN_A_PI_4.values()), hex(features)
    return f"it has no {', no '.join(_NEWER_THAN_A_PI_4)}"


def self_test() -> str:
    command = "duelstation doctor --json --camera none --report /root/report.zip".split()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    with zipfile.ZipFile("/root/report.zip") as report:
        checks = {check["check"]: check for check in json.loads(report.read("checks.json"))}
        versions = json.loads(report.read("versions.json"))
    assert all(checks[name]["ok"] for name in ("storage", "space", "settings")), checks
    # The emulator may be too slow for the check to pass, but the hand must be read rightly.
    assert checks["model"]["detail"].startswith("Read a drawn hand rightly"), checks["model"]
    verdicts = ", ".join(f"{name} {check['verdict']}" for name, check in checks.items())
    return f"on OpenCV {versions['opencv']}: {verdicts}. {checks['model']['detail']}"


class Stand:
    """A camera that sees whichever picture is held up."""

    def __init__(self) -> None:
        self.picture: Array = np.full((720, 1280, 3), 60, np.uint8)

    def read(self) -> Array:
        time.sleep(0.1)
        return self.picture

    def close(self) -> None:
        pass


def hands(photos: Path) -> list[tuple[str, Array]]:
    """The first photograph of five cards from each source, however well it reads."""
    if not photos.exists():
        return [(cards, draw_fan(parse_cards(cards))) for cards in _DRAWN_HANDS]
    first: dict[str, tuple[str, Array]] = {}
    with (photos / "labels.tsv").open(encoding="utf-8") as labels:
        for row in csv.DictReader(labels, delimiter="\t"):
            if len(set(row["cards"].split()) - {"Jk"}) == 5 and row["source"] not in first:
                first[row["source"]] = row["cards"], load_image(photos / row["file"])
    return list(first.values())


class Referee:
    """Works the mock pins, on a clock of its own so that no slow press is taken for a hold."""

    now = 0.0
    station: Station

    def press(self, *buttons: Button) -> None:
        for button in buttons:
            pin = Device.pin_factory.pin(DEFAULT_PINS[button])
            for drive, seconds in (pin.drive_low, 0.05), (pin.drive_high, 2):
                drive()
                self.station.step()
                self.now += seconds
            self.station.session.games.journal.flush()
            self.station.step()

    def wait_for(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.station.display.window.canvas.words
            time.sleep(0.5)
            self.station.step()


def duel() -> str:
    stands = [Stand(), Stand()]
    referee = Referee()
    read = []
    data = Path(tempfile.mkdtemp())
    (data / "settings.toml").write_text("[duel]\nleft_cards = 30\nright_cards = 30\n")
    with Station(data, cameras=stands, clock=lambda: referee.now) as referee.station:
        session = referee.station.session
        referee.wait_for(lambda: all(feed.latest for feed in session.cameras.feeds))
        referee.press(Button.HIT, Button.NEXT, Button.NEXT)
        assert (game := session.game) is not None
        for cards, picture in cycle(hands(Path(sys.argv[1]))):
            if game.prompt.is_over:
                break
            if game.prompt.cards.cards == 5:
                stands[game.prompt.camera_side].picture = picture
                referee.wait_for(lambda: game.prompt.hand)
                assert game.prompt.hand.hand == evaluate(parse_cards(cards)), game.prompt.hand
                read.append(game.prompt.hand.hand.label)
            else:  # a deck's last few cards
                referee.press(Button.PLUS)
            referee.press(Button.HIT)
        assert session.failsafe.faults == 0
    history = subprocess.check_output(
        [sys.executable, "-m", "duelstation", "history", "--data", data]
    )
    assert b"won" in history, history
    return f"read {', '.join(read)}; {history.decode().strip()}"


if __name__ == "__main__":
    for step in processor, self_test, duel:
        start = time.monotonic()
        outcome = step()
        print(f"== {step.__name__} ({time.monotonic() - start:.0f} s): {outcome}", flush=True)
    print("== All passed")
