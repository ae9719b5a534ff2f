"""Measures jokers against other cards, and words against jokers: `python -m models.jokers_trial`.

Each picture holds one thing in a dim room. Its designs are those kept out of training.
"""

import argparse
import math

import cv2

from duelstation.cards import DECK, JOKER, Card
from duelstation.vision import Array, CardReader
from models import jokers, props, sprites
from models.chance import Chance
from models.decks import Deck, any_deck
from models.stage import Place, Stage
from models.workspace import assets

_ORDINARY = "an ordinary card"
_OTHER_WORD = "a card with another word"
_WALL = "words on a wall"


def _picture(kind: str, seed: int) -> tuple[Array, tuple[Card, ...]]:
    """A picture of this kind, and the cards that are in it."""
    chance = Chance(seed)
    room = sprites.room(chance, 1280, 720)
    deck = sprites.UnseenDeck(chance, any_deck)
    assert isinstance(deck.design, Deck)
    if kind == _WALL:
        for _ in range(6):
            props.stray_print(room, assets()[1], chance)
        return Stage(room, chance).shoot(), ()
    stage = Stage(room, chance)
    height = chance.uniform(26, 50)
    place = Place(chance.uniform(400, 880), chance.uniform(300, 420), chance.uniform(0, math.tau))
    cards: tuple[Card, ...]
    if kind == _ORDINARY:
        cards = (chance.choice(DECK),)
        sprite = deck.card(cards[0], height)
    elif kind == _OTHER_WORD:
        cards = ()
        sprite = deck.cut_out(jokers.not_a_joker(deck.design), height)
    else:
        cards = (JOKER,)
        sprite = deck.cut_out(jokers.joker(deck.design, kind), height)
    stage.leave(sprite, place)
    return stage.shoot(), cards


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.jokers_trial", description=__doc__)
    parser.add_argument("--pictures", type=int, default=30, help="of each kind")
    count = parser.parse_args().pictures
    cv2.setNumThreads(1)
    reader = CardReader()
    for kind in (_ORDINARY, *jokers.STYLES, _OTHER_WORD, _WALL):
        pictures = (_picture(kind, seed) for seed in range(count))
        results = [(reader.read(picture).cards, cards) for picture, cards in pictures]
        exact = sum(read == cards for read, cards in results)
        invented = sum(JOKER in read and JOKER not in cards for read, cards in results)
        print(f"{kind}: {exact} of {count} exact, {invented} with a false joker", flush=True)


if __name__ == "__main__":
    main()
