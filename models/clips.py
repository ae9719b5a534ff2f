"""Measures live locking on synthetic clips: `python -m models.clips`.

A fanned hand comes into view, wavers for a second and leaves, in dim warm light. Its fonts, card
designs and backgrounds are those kept out of training.
"""

import argparse
import math
import statistics
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import cv2
from tqdm import tqdm

from duelstation.cards import DECK, Card
from duelstation.poker import evaluate
from duelstation.vision import Array, CardReader, LiveReader, Wanted
from models import sprites
from models.chance import Chance
from models.decks import RealDeck, any_deck
from models.stage import Place, Stage
from models.workspace import assets

EMPTY = COMING = 3  # frames
RESTING = 10


class Setting(NamedTuple):
    index_height: float | None = None  # in pixels at 720p, whatever the frame's height
    frame_height: int = 720
    invented: bool = False


class Clip:
    def __init__(self, seed: int, setting: Setting) -> None:
        self._chance = chance = Chance(seed)
        self.cards: list[Card] = chance.sample(DECK, 5)
        self._scale = setting.frame_height / 720
        height = (setting.index_height or chance.uniform(26, 50)) * self._scale
        deck = sprites.UnseenDeck(chance, any_deck if setting.invented else RealDeck)
        self._hand = deck.fan(self.cards, height)
        room = cv2.resize(sprites.room(chance, 1280, 720), None, fx=self._scale, fy=self._scale)
        self._stage = stage = Stage(room, chance)
        # Every third room has cards lying on its floor.
        for card in chance.sample(DECK, chance.choice([0, 0, chance.randint(2, 9)])):
            x, y = chance.uniform(0, stage.width), chance.uniform(0, stage.height)
            sprite = deck.card(card, chance.uniform(12, 24) * self._scale)
            stage.leave(sprite, Place(x, y, chance.uniform(0, math.tau)))
        # The same unsteadiness moves a far hand by fewer pixels.
        self._tremor = height * chance.uniform(0.02, 0.12)

    def frames(self) -> Iterator[Array]:
        x = self._stage.width * self._chance.uniform(0.35, 0.65)
        y = self._stage.height * self._chance.uniform(0.5, 0.65)
        rest = Place(x, y, self._chance.gauss(0, 0.25))
        yield from self._stage.wait(EMPTY)
        yield from self._stage.bring(self._hand, rest, COMING)
        yield from self._stage.hold(self._hand, rest, RESTING, self._tremor)
        yield from self._stage.take_away(self._hand, rest)


class Outcome(NamedTuple):
    """`frames` counts from the first frame at rest, which is 1; None if the hand never locked."""

    seed: int
    frames: int | None
    wrong_damage: bool = False
    wrong_sure_card: bool = False
    hint: str = ""


@cache
def _reader() -> CardReader:
    cv2.setNumThreads(1)
    return CardReader()


def watch(seed: int, setting: Setting) -> Outcome:
    """Play one clip through the station's own live path, as far as the lock."""
    clip = Clip(seed, setting)
    live = LiveReader(_reader())
    hints = Counter[str]()
    for number, frame in enumerate(clip.frames(), 1 - EMPTY - COMING):
        locked = live.see(frame, Wanted(5))
        hints[live.hint] += 1 <= number <= RESTING
        if locked:
            sure = {card for place, card in enumerate(locked.cards) if place not in locked.unsure}
            wrong = evaluate(locked.cards) != evaluate(clip.cards)
            return Outcome(seed, number, wrong, not sure <= set(clip.cards))
    return Outcome(seed, None, hint=hints.most_common(1)[0][0])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.clips", description=__doc__)
    parser.add_argument("--clips", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--index-height", type=float, help="in pixels at 720p; by default 26 to 50")
    parser.add_argument("--frame-height", type=int, choices=[720, 1080], default=720)
    parser.add_argument("--invented", action="store_true", help="odd decks, not just real ones")
    args = parser.parse_args()
    setting = Setting(args.index_height, args.frame_height, args.invented)
    seeds = range(args.first_seed, args.first_seed + args.clips)
    assets()
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(watch, setting=setting), seeds)
        outcomes = list(tqdm(results, total=len(seeds), unit="clip", disable=None))
    for outcome in outcomes:
        if outcome.frames is None or outcome.wrong_damage or outcome.wrong_sure_card:
            print(outcome)
    frames = [outcome.frames for outcome in outcomes if outcome.frames is not None]
    print(
        f"{len(frames)} of {len(seeds)} locked ({len(frames) / len(seeds):.1%}), "
        f"the median on frame {statistics.median(frames or [math.nan]):g} at rest; "
        f"{sum(o.wrong_damage for o in outcomes)} with the wrong damage, "
        f"{sum(o.wrong_sure_card for o in outcomes)} with a wrong card not marked unsure."
    )


if __name__ == "__main__":
    main()
