"""Recognition's CPU time on one core, beside YOLOv8n at 640 px in the same run."""

import runpy
import statistics
import time
from functools import partial

import cv2
import numpy as np

from duelstation.cards import format_cards, parse_cards
from duelstation.vision import ORDINARY, CardReader, LiveReader, Wanted, load_image
from models.chance import Chance
from models.stage import Place, Stage
from tests.bench import yolo
from tests.bench.frames import HANDS, camera_frame
from tests.bench.timing import compare, verdict
from tests.films import packs
from tests.films.drawn import DrawnDeck, room
from tests.outside_data import outside_data

PHOTOS = outside_data("photos")
_BEFORE_REST = 6  # frames, in every video here


def photographs():
    """Every tenth five-card photograph, on its side if need be, as a 1280x720 frame."""
    rows = [line.split("\t") for line in (PHOTOS / "labels.tsv").read_text().splitlines()]
    images = [
        load_image(PHOTOS / row[0]) for row in [r for r in rows if len(r[1].split()) == 5][::10]
    ]
    frames = []
    for image in images:
        image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE) if len(image) > image.shape[1] else image
        width = min(1280, image.shape[1] * 720 // len(image))
        image = cv2.resize(image, (width, 720), interpolation=cv2.INTER_AREA)
        frames.append(cv2.copyMakeBorder(image, 0, 0, 0, 1280 - width, cv2.BORDER_REPLICATE))
    return frames


def photograph_videos(look):
    """Every fourth of the live scorer's videos, each with the number of cards due."""
    live = runpy.run_path(str(PHOTOS / "live.py"))
    rows = live["hands"]([PHOTOS / "labels.tsv", PHOTOS / "fans" / "labels.tsv"])[::4]
    for seed, row in enumerate(rows):
        cards = row["cards"].split()
        yield live["frames"](row["path"], cards, live["LOOKS"][look], seed), len(cards)


def drawn_videos(width, height, draw):
    for seed, hand in enumerate(HANDS * 3):
        chance = Chance(seed)
        rest = Place(width / 2, height / 2)
        fan = draw(hand, height)
        stage = Stage(room(chance, width, height), chance)
        yield [*stage.wait(4), *stage.bring(fan, rest), *stage.hold(fan, rest, 11)], 5


def drawn_fan(hand, height):
    return DrawnDeck().fan(parse_cards(hand), height / 18)


def drawn_spread(hand, height):
    return packs.sprite([*map(packs.picture_face, hand.split())], height / 3)


def time_to_lock(reader, frames, due, pack=ORDINARY):
    """CPU seconds a frame up to the lock, and for how many frames the hand was held; or None."""
    live = LiveReader(reader)
    seconds = 0.0
    for count, frame in enumerate(frames, 1):
        started = time.process_time()
        locked = live.see(frame, Wanted(due), pack)
        seconds += time.process_time() - started
        if locked:
            return seconds / count, count - _BEFORE_REST
    return None


def judge_live(name, videos, reader, yardstick, pack=ORDINARY, most=0.08):
    ratios = []
    waits = []
    costs = []
    for frames, due in videos:
        if result := time_to_lock(reader, frames, due, pack):
            started = time.process_time()
            yardstick()
            ratios.append(result[0] / (time.process_time() - started))
            costs.append(result[0])
            waits.append(result[1])
    print(f"{name}: {len(costs)} locks, {statistics.median(costs) * 1000:.1f} ms a frame")
    yield verdict(f"{name}: a live frame / YOLOv8n", statistics.median(ratios), at_most=most)
    yield verdict(f"{name}: frames held before the lock", statistics.median(waits), at_most=3)


def run():
    cv2.setNumThreads(1)
    yardstick = yolo.yardstick()
    reader = CardReader()
    frames = [camera_frame(hand, seed) for seed, hand in enumerate(HANDS)]
    assert [format_cards(reader.read(frame).cards) for frame in frames] == HANDS
    idle = LiveReader(reader)
    for _ in range(200):
        idle.see(frames[0], None)
    jobs = {
        "YOLOv8n": lambda: [yardstick() for _ in frames],
        "read": lambda: [reader.read(frame) for frame in frames],
        "unchanged": lambda: [idle.see(frames[0], None) for _ in frames],
    }
    ms = {name: seconds * 1000 / len(frames) for name, seconds in compare(jobs, 7).items()}
    print(
        f"OpenCV {cv2.__version__}, ms a frame:",
        ", ".join(f"{name} {value:.1f}" for name, value in ms.items()),
    )
    yield verdict("a still of a drawn fan / YOLOv8n", ms["read"] / ms["YOLOv8n"], at_most=0.25)
    yield verdict("an unchanged frame / a read", ms["unchanged"] / ms["read"], at_most=0.05)
    for size in [(1280, 720), (1920, 1080)]:
        videos = drawn_videos(*size, drawn_fan)
        yield from judge_live(f"drawn fans, {size[1]}p", videos, reader, yardstick)
    pack = packs.taught_pack(reader, packs.picture_face, packs.NAMES_OF_78)
    videos = drawn_videos(1280, 720, drawn_spread)
    yield from judge_live("a taught pack of 78", videos, reader, yardstick, pack, most=0.25)
    if not PHOTOS:
        return
    for look in ("lit", "lantern", "floor"):
        yield from judge_live(f"photographs, {look}", photograph_videos(look), reader, yardstick)
    jobs = {"YOLOv8n": yardstick}
    jobs |= {n: partial(reader.read, photo) for n, photo in enumerate(photographs())}
    baseline, *reads = compare(jobs, 3).values()
    median = np.median(reads)
    slowest = max(reads)
    print(f"{len(reads)} photographs: median {median:.3f} s, slowest {slowest:.3f} s")
    yield verdict("a still of five real cards / YOLOv8n", median / baseline, at_most=0.25)
