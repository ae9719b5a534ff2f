"""How often Camera set-up finds a mirrored picture, and how often it cries wolf.

python -m tests.bench.mirror [LABELS.tsv ...]
"""

import csv
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import pygame

from duelstation.cards import DECK, Wanted
from duelstation.look.fan import draw_fan
from duelstation.session.camera.mirror_check import MirrorCheck
from duelstation.vision import CardReader, LiveReader, load_image

FRAMES = 3  # a still picture gives the same answer however long it is watched


def pictures(label_files):
    chance = random.Random(1)
    for _ in range(100):
        yield "drawn, five cards", draw_fan(chance.sample(list(DECK), 5))
    for file in label_files:
        for row in csv.DictReader(file.read_text().splitlines(), delimiter="\t"):
            image = load_image(file.parent / row["file"])
            count = len(row["cards"].strip("-").split())
            scale = min(1, 1280 / max(image.shape))
            group = ["no cards", "one card", *["two to four"] * 3, "five or more"][min(count, 5)]
            yield group, cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def is_flipped_by_set_up(frame, reader):
    live = LiveReader(reader)
    check = MirrorCheck(reader)
    for _ in range(FRAMES):
        live.see(frame, Wanted(5))
        verdict = check.see(frame, live.reading)
    return verdict is True


if __name__ == "__main__":
    cv2.setNumThreads(1)
    pygame.font.init()
    reader = CardReader()
    tally = defaultdict(Counter)
    for group, frame in pictures(map(Path, sys.argv[1:])):
        tally[group]["pictures"] += 1
        tally[group]["found"] += is_flipped_by_set_up(cv2.flip(frame, 1), reader)
        tally[group]["false alarms"] += is_flipped_by_set_up(frame, reader)
    for group, counts in tally.items():
        print(f"{group}: {dict(counts)}")
