"""From a GPIO edge to the frame that shows its saved result, in the station's own loop."""

import queue
import random
import tempfile
import threading
import time
from contextlib import nullcontext
from itertools import cycle
from pathlib import Path

import numpy as np
from gpiozero import Device

from duelstation.devices.buttons import DEFAULT_PINS, Button
from duelstation.record import parse_line
from duelstation.station import Station
from tests.bench.frames import Restless
from tests.bench.timing import verdict

_PRESSES = 500
_OPENING = ["fighter A 52", "fighter B 52", "first A"]
_ROUND = [Button.PLUS, Button.HIT, Button.BACK, Button.BACK, Button.DODGE, Button.BACK]


def delays(cameras, size, presses=_PRESSES, meanwhile=nullcontext):
    """In milliseconds; and how many frames recognition read between each press and the next."""
    with (
        tempfile.TemporaryDirectory() as data,
        Station(Path(data), cameras=cameras, size=size) as station,
    ):
        session, display, frames = station.session, station.display, queue.SimpleQueue()
        match = session.games.begin("huckster", [*map(parse_line, _OPENING)])
        session.play(match)
        times, reads, refresh = [], [], display.refresh

        def timed_refresh(change):
            drawn = display.frames
            refresh(change)
            if display.frames != drawn:
                frames.put((time.perf_counter(), match.shown.position))

        def referee():
            try:
                with meanwhile(station):
                    time.sleep(2)
                    chance = random.Random(1)
                    for button, _ in zip(cycle(_ROUND), range(presses)):
                        time.sleep(chance.uniform(0.08, 0.2))
                        times.append(_press(button, match, frames))
                        reads.append(session.cameras.reads)
            finally:
                station.stop()

        display.refresh = timed_refresh
        threading.Thread(target=referee).start()
        station.run()
    assert len(times) == presses
    return 1000 * np.array(times), np.diff(reads)


def _press(button, match, frames):
    pin, position = Device.pin_factory.pin(DEFAULT_PINS[button]), match.latest.position
    acts_on_release = button in (Button.DODGE, Button.BACK)
    if acts_on_release:
        pin.drive_low()
        time.sleep(0.06)
    started = time.perf_counter()
    pin.drive_high() if acts_on_release else pin.drive_low()
    while (frame := frames.get(timeout=5))[1] <= position:
        pass
    time.sleep(0.03)
    pin.drive_high()
    return frame[0] - started


def run():
    quiet, _ = delays([], (1920, 1080))
    busy, reads = delays([Restless()], (1920, 1080))
    print(
        f"       {_PRESSES} presses at 1920x1080: median {np.median(busy):.0f} ms, and "
        f"{np.percentile(busy, 99) / np.percentile(quiet, 99):.2f} times the 99th percentile with "
        f"no camera; a read ended between {np.mean(reads > 0):.0%} of them"
    )
    yield verdict(
        "press to saved result on screen during recognition, 99th percentile in ms",
        np.percentile(busy, 99),
        at_most=50,
    )
