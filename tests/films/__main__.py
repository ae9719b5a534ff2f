"""Plays seeded videos of whole duels through the running station: `make duels`."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OPENBLAS_NUM_THREADS="1")
os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", GPIOZERO_PIN_FACTORY="mock")

import cv2

from models import sprites
from tests.bench.timing import verdict
from tests.films.duel import Duel

parser = argparse.ArgumentParser(prog="python -m tests.films", description=__doc__)
parser.add_argument("--duels", type=int, default=20)
parser.add_argument("--first-seed", type=int, default=0)
parser.add_argument("--save", type=Path, metavar="DIR", help="keep each duel's video here")
args = parser.parse_args()

total = Counter()
for seed in range(args.first_seed, args.first_seed + args.duels):
    video = cv2.VideoWriter()  # which drops its frames until it is opened
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)
        codec = cv2.VideoWriter.fourcc(*"MJPG")
        video.open(str(args.save / f"duel-{seed}.avi"), codec, 10, (1280, 720))
    with tempfile.TemporaryDirectory() as data:
        duel = Duel(seed, Path(data), sprites.room, sprites.UnseenDeck, video.write).play()
    video.release()
    total += duel.tally
    locked = duel.tally["hands locked"]
    hands = duel.tally["hands"]
    print(f"duel {seed}: {locked} of {hands} hands locked", *duel.misses, sep="\n  ", flush=True)

for kind in ("hands", "cuts"):
    print(f"{total[f'{kind} locked']} of {total[kind]} {kind} locked")
results = [
    verdict("the share of hands locked", total["hands locked"] / total["hands"], at_least=0.97),
    verdict("locks with the wrong damage or cut", total["wrong"], at_most=0),
]
sys.exit(not all(results))
