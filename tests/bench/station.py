"""The peak memory of a real station that reads hands, with its screen and camera at 1920x1080."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from tests.bench.frames import HANDS, camera_frame
from tests.bench.timing import verdict

_PLAYER = """
import sys
from pathlib import Path
from tests.station.driver import Driver

station = Driver(Path(sys.argv[1]), cameras=[sys.argv[2]], size=(1920, 1080))
station.press("HIT NEXT NEXT")
for _ in range(6):
    station.wait_for("at stake")
    station.press("HIT NEXT")
print(Path("/proc/self/status").read_text())
station.close()
"""


def run():
    with tempfile.TemporaryDirectory() as folder:
        for seed, hand in enumerate(HANDS):
            cv2.imwrite(f"{folder}/{seed}.jpg", cv2.resize(camera_frame(hand, seed), (1920, 1080)))
        data = Path(folder, "data")
        data.mkdir()
        (data / "settings.toml").write_text("[duel]\nodds_bar = true\n")
        status = subprocess.check_output([sys.executable, "-c", _PLAYER, data, folder], text=True)
    yield verdict(
        "the station's peak memory in MB",
        int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000,
        at_most=300,
    )
