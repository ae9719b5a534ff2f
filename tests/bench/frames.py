import time
from itertools import cycle

import cv2
import numpy as np

from duelstation.cards import parse_cards
from duelstation.look.fan import draw_fan

HANDS = ["Ks Kh Kd 4c 4s", "6s Th Qc Qs 3d", "2h 5h 8h Jh 9h", "As 7d 9c 3s Td"]


def camera_frame(hand, seed=0):
    """1280x720, with the fan at arm's length on a cluttered, noisy background."""
    random = np.random.default_rng(seed)
    frame = cv2.resize(
        random.integers(20, 150, (18, 32, 3), np.uint8), (1280, 720), interpolation=cv2.INTER_CUBIC
    )
    fan = cv2.resize(draw_fan(parse_cards(hand)), (640, 360), interpolation=cv2.INTER_AREA)
    cards = (fan != fan[0, 0]).any(axis=2)
    frame[180:540, 320:960][cards] = fan[cards]
    return np.clip(frame + random.normal(0, 3, frame.shape), 0, 255).astype(np.uint8)


class Restless:
    """A camera at 30 frames a second that never shows one hand long enough for it to lock."""

    def __init__(self):
        self._frames = cycle([camera_frame(hand, seed) for seed, hand in enumerate(HANDS)])
        self._shakes = cycle(range(0, 210, 30))

    def read(self):
        time.sleep(1 / 30)
        return np.roll(next(self._frames), next(self._shakes), axis=1)

    def close(self):
        pass
