"""What the show costs: each animated frame beside YOLOv8n, and the attract loop."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.bench import yolo
from tests.bench.frames import HANDS, camera_frame
from tests.bench.launch import core_share, film, launched
from tests.bench.timing import verdict
from tests.pages.phone import free_port, web_settings
from tests.station.driver import Driver, HeldUp

_DUEL = "fighter Doc 52; fighter Zoë 52; paces 3; first Doc"
_PARTY = "; ".join(f"fighter Gunslinger{number} 52" for number in range(8))
_BOSS_FIGHT = f"{_PARTY}; boss Wendigo 416 decks=8; paces 3; first Wendigo"
_FULL_HOUSE, _ROYAL_FLUSH = "show Ks Kh Kd 4c 4s", "show As Ks Qs Js Ts"
_MOMENTS = {
    "opening": ("fighter Doc 52; fighter Zoë 52; paces 3", ""),
    "rare hand": (_DUEL, _FULL_HOUSE),
    "hit": (_DUEL, f"{_FULL_HOUSE}; hit"),
    "dodge": (_DUEL, f"{_FULL_HOUSE}; dodge"),
    "self-hit": (_DUEL, f"{_FULL_HOUSE}; self"),
    "last stand": (_DUEL, f"recount Zoë 11; {_FULL_HOUSE}; hit"),
    "knockout": (_DUEL, f"{_ROYAL_FLUSH}; hit"),
    "hit on a party of eight": (_BOSS_FIGHT, f"{_FULL_HOUSE}; hit"),
    "champion": (None, f"first Doc; {_ROYAL_FLUSH}; hit"),
}
_RATE, _SECONDS, _FRAMES_A_YARDSTICK = 30, 12, 8


def cpu_seconds(job):
    started = time.thread_time()
    job()
    return time.thread_time() - started


def frame_costs(station, yardstick):
    """The main thread's time for each turn of the loop that draws, over the yardstick's.

    The two are taken in turns, so that they share any drift in the machine's speed.
    """
    frames, yards, display = [], [], station.station.display
    for _ in range(_RATE * _SECONDS):
        station.now += 1 / _RATE
        drawn, seconds = display.frames, cpu_seconds(station.station.step)
        if display.frames > drawn:
            frames.append(seconds)
            if len(frames) % _FRAMES_A_YARDSTICK == 1:
                yards.append(cpu_seconds(yardstick))
    return [seconds / statistics.median(yards) for seconds in frames]


def animated_frames(data):
    yardstick = yolo.yardstick()
    yardstick()
    empty_lane = HeldUp(camera_frame(HANDS[0])[:, :300].repeat(4, axis=1))
    station = Driver(data, cameras=[empty_lane], size=(1280, 720))
    station.wait_for("The camera is ready")
    for moment, (opening, record) in _MOMENTS.items():
        if opening:
            station.open_game(opening)
        else:
            station.session.evening.queue.draw_showdown(["Doc", "Zoë"])
            station.wait(1)
            station.press("NEXT NEXT")
        station.act(record)
        if not record:
            station.press("NEXT")  # which starts the paces
        yield moment, frame_costs(station, yardstick)
        station.screen.leave()
    station.close()


def run():
    with tempfile.TemporaryDirectory() as folder:
        data, video = Path(folder, "data"), Path(folder, "lane.avi")
        ratios = dict(animated_frames(data))
        means = {moment: statistics.mean(frames) for moment, frames in ratios.items()}
        every = sorted(ratio for frames in ratios.values() for ratio in frames)
        print("      ", ", ".join(f"{moment} {mean:.3f}" for moment, mean in means.items()))
        print(f"       {len(every)} frames; the 99th percentile {every[-len(every) // 100]:.3f}")
        yield verdict(
            "an animated 1280x720 frame of the dearest moment / YOLOv8n",
            max(means.values()),
            at_most=0.04,
        )

        film(video)
        screen = "[screen]\nattract_seconds = 1\nwidth = 1920\nheight = 1080\n"
        (data / "settings.toml").write_text(web_settings(free_port()) + screen)
        with launched(data, video) as (process, _):
            share = core_share(process, seconds=48)  # once round all six slides
        yield verdict("the attract loop with a camera, in % of a core", 100 * share, at_most=10)
