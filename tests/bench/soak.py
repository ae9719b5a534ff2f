"""A thousand duels with the camera on: memory stays flat, and no picture is kept."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gpiozero import Device

from tests.bench.frames import HANDS, camera_frame
from tests.bench.timing import verdict
from tests.station.driver import Driver, HeldUp
from tests.station.stored_files import pictures_in

_DUELS, _SAMPLE_EVERY = 1000, 100


def megabytes():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def play(data):
    """Every tenth duel waits for the camera to read its first hand; the camera sees them all."""
    chance, frames = random.Random(1), [camera_frame(hand, n) for n, hand in enumerate(HANDS)]
    camera = HeldUp(frames[0])
    station, memory = Driver(data, cameras=[camera]), []
    for duel in range(1, _DUELS + 1):
        camera.frame = frames[duel // 10 % 4] if duel % 10 == 0 else chance.choice(frames)[:, :300]
        station.press("HIT NEXT NEXT")
        if duel % 10 == 0:
            station.wait_for("at stake")
        while not station.fight.over:
            station.press(chance.choice(["PLUS PLUS HIT", "DODGE"]))
        station.press("NEXT", pause=5)
        for pin in Device.pin_factory.pins.values():
            pin.clear_states()  # a mock pin remembers every edge
        station.ear.sentences.clear()  # and the test's ear every word
        station.ear.phrases.clear()
        if duel % _SAMPLE_EVERY == 0:
            memory.append(megabytes())
    games = [entry.result.status for entry in station.session.evening.history.entries()]
    assert games == ["finished"] * _DUELS and not station.session.games.waiting
    print(json.dumps({"memory": memory, "reads": station.session.cameras.reads}))
    station.close()


def run():
    with tempfile.TemporaryDirectory() as home:
        # Whatever the station might write anywhere lands in this folder.
        places = {"HOME": home, "TMPDIR": home, "PYTHONPATH": os.getcwd()}
        command = [sys.executable, "-m", __name__, f"{home}/data"]
        found = json.loads(subprocess.check_output(command, env=os.environ | places, cwd=home))
        pictures = pictures_in(Path(home))
    memory = found["memory"]
    print(f"       MB after each 100 duels: {[round(mb) for mb in memory]}; {found['reads']} reads")
    yield verdict(
        f"memory after {_DUELS:,} duels, over that after {_SAMPLE_EVERY}",
        memory[-1] / memory[0],
        at_most=1.05,
    )
    yield verdict("pictures stored", len(pictures), at_most=0)


if __name__ == "__main__":
    play(Path(sys.argv[1]))
