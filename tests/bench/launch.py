"""The real command: how soon its menu is up, and what it costs while nobody plays."""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import cv2

from duelstation.evening import standings
from duelstation.journal import Journal
from duelstation.record import parse_line
from duelstation.session.core.stored_games import StoredGames
from tests.bench.frames import HANDS, camera_frame
from tests.bench.timing import verdict

_FIGHTS, _IDLE_SECONDS = 10_000, 20


def store_fights(data):
    """Simulated duels, kept as the station would keep them, with wounds that carry."""
    command = [sys.executable, "-m", "duelstation", "simulate", "huckster", "--record"]
    record = subprocess.check_output(
        [*command, f"--games={_FIGHTS}", "--rule=wounds=carry"], text=True
    )
    with closing(Journal(data / "journal.sqlite3")) as journal:
        games = StoredGames(journal, time.monotonic)
        for game in record.split("game huckster\n")[1:]:
            games.close(games.begin("huckster", [*filter(None, map(parse_line, game.split("\n")))]))
        standings(games.evening.history.entries(), bool)  # which fills the cache, as play does
        games.evening.results.save()
        assert journal.flush(120) and len(games.evening.history.ids()) == _FIGHTS


def film(path):
    """Motion JPEG at 720p, which costs as much to decode as a webcam's frames."""
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (1280, 720))
    for _ in range(60):
        video.write(camera_frame(HANDS[0]))
    video.release()


@contextmanager
def launched(data, camera):
    """The process, and the seconds until it tells systemd that its first frame is drawn."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(60)
        command = [sys.executable, "-m", "duelstation", "--data", data, "--camera", camera]
        started = time.perf_counter()
        process = subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": f"{folder}/notify"})
        try:
            assert b"READY=1" in systemd.recv(100)
            yield process, time.perf_counter() - started
        finally:
            process.terminate()
            process.wait()


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def core_share(process, seconds):
    time.sleep(3)  # for its start to be over
    before = cpu_seconds(process)
    time.sleep(seconds)
    return (cpu_seconds(process) - before) / seconds


def run():
    with tempfile.TemporaryDirectory() as folder:
        empty, full, video = (Path(folder, name) for name in ("empty", "full", "lane.avi"))
        store_fights(full)
        film(video)
        times = {empty: [], full: []}
        for data in [empty, full] * 5:
            with launched(data, video) as (_, seconds):
                times[data].append(seconds)
        bare, stored = map(statistics.median, times.values())
        yield verdict("launch to menu, in seconds", bare, at_most=1.5)
        yield verdict(
            f"the same with {_FIGHTS:,} fights ({stored / bare:.2f} times)", stored, at_most=2
        )

        with launched(full, video) as (process, _):
            share = core_share(process, _IDLE_SECONDS)
        yield verdict("idle at the menu with a camera, in % of a core", 100 * share, at_most=5)
