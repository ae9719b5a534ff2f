"""Measures Uno and taught packs on synthetic clips: `python -m models.packs_trial`.

Each pack is invented from material that is kept out of training, and taught from one picture of
each card. Hands of five are then held or laid in dim warm light. The stranger is a card of
another pack.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial

import cv2
import numpy as np

from duelstation.cards import DECK, Card
from duelstation.errors import ImageError
from duelstation.vision import UNO, Array, CardReader, LiveReader, Pack, Wanted, teaching
from models import picture_decks, sprites
from models.chance import Chance
from models.decks import any_deck
from models.design import Design
from models.picture_decks import PictureDeck
from models.stage import Place, Stage
from models.uno import UnoDeck
from models.workspace import assets

KINDS = ("uno", *picture_decks.STYLES)
_TRIES = 3
_LAYOUTS = ("held", "laid", "stranger")


def unseen_pack(kind: str, chance: Chance) -> sprites.UnseenDeck:
    return sprites.UnseenDeck(
        chance, UnoDeck if kind == "uno" else partial(PictureDeck, style=kind)
    )


def taught(deck: sprites.UnseenDeck, reader: CardReader, chance: Chance) -> Pack:
    cards = []
    for card in DECK:
        # A picture that is refused is taken again, on another table.
        for _ in range(_TRIES):
            stage = Stage(np.full((480, 640, 3), chance.colour(40, 160), np.uint8), chance)
            stage.leave(deck.card(card, 50), Place(320, 240, chance.gauss(0, 0.1)))
            with suppress(ImageError):
                cards.append(teaching.learn_card(reader, stage.shoot(), str(card)))
                break
    return Pack("taught", tuple(cards))


def clip(deck: sprites.UnseenDeck, layout: str, chance: Chance) -> tuple[list[Card], list[Array]]:
    """The pack's cards on show, and the frames."""
    stage = Stage(sprites.room(chance, 1280, 720), chance)
    cards = chance.sample(DECK, 5)
    size = chance.uniform(28, 50)
    rest = Place(chance.uniform(560, 720), chance.uniform(340, 420), chance.gauss(0, 0.2))
    frames = list(stage.wait(3))
    if layout == "laid":
        for number, card in enumerate(cards, -2):
            sprite = deck.card(card, min(size, 40))
            place = Place(640 + number * 1.12 * sprite.shape[1], rest.y, chance.gauss(0, 0.05))
            stage.lying.append((sprite, place))
        return cards, [*frames, *stage.wait(10)]
    if layout == "stranger":
        designs: list[Callable[..., Design]] = [any_deck, PictureDeck]
        designs += [UnoDeck] * isinstance(deck.design, PictureDeck)
        hand = sprites.UnseenDeck(chance, chance.choice(designs)).card(cards[0], size)
        cards = []
    else:
        hand = (deck.fan if isinstance(deck.design, UnoDeck) else deck.spread)(cards, size)
    return cards, [*frames, *stage.bring(hand, rest), *stage.hold(hand, rest, 10, size * 0.06)]


def judged(reader: CardReader, pack: Pack, cards: list[Card], frames: list[Array]) -> Iterator[str]:
    reading = reader.read(frames[-1], pack=pack)
    if sorted(reading.cards) == sorted(cards):
        yield "exact"
    elif reading.sure and len(reading.cards) == max(1, len(cards)):
        yield "wrong"
    live = LiveReader(reader)
    for frame in frames:
        if locked := live.see(frame, Wanted(max(1, len(cards))), pack):
            sure = {card for place, card in enumerate(locked.cards) if place not in locked.unsure}
            yield "locked" if cards and sure <= set(cards) else "mislocked"
            return


def _trial(kind: str, hands: int, seed: int) -> Counter[tuple[str, str]]:
    cv2.setNumThreads(1)
    chance = Chance(seed)
    reader = CardReader()
    deck = unseen_pack(kind, chance)
    pack = UNO if kind == "uno" else taught(deck, reader, chance)
    return Counter(
        (layout, result)
        for layout in _LAYOUTS * hands
        for result in judged(reader, pack, *clip(deck, layout, chance))
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.packs_trial", description=__doc__)
    parser.add_argument("--packs", type=int, default=10, help="of each kind")
    parser.add_argument("--hands", type=int, default=3, help="of each layout, from each pack")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--kind", action="append", choices=KINDS, help="by default, all")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.packs)
    assets()
    with ProcessPoolExecutor() as pool:
        for kind in args.kind or KINDS:
            total = sum(pool.map(partial(_trial, kind, args.hands), seeds), Counter())
            for layout in _LAYOUTS:
                results = ("exact", "wrong", "locked", "mislocked")
                counts = ", ".join(f"{total[layout, result]} {result}" for result in results)
                print(f"{kind}, {layout}, of {args.packs * args.hands}: {counts}", flush=True)


if __name__ == "__main__":
    main()
