"""Cut-out cards and fans for the stage, from the designs that are kept out of training."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from duelstation.cards import Card
from duelstation.vision import Array
from models import card_scenes, props, scenes
from models.chance import Chance
from models.decks import RealDeck
from models.design import Design
from models.faces import Face
from models.ink import sized
from models.workspace import assets

_DRAWN_HEIGHT = 44.0  # of an index; smaller ones are shrunk from it, as a lens would
_LAYER = 1100


def room(chance: Chance, width: int, height: int) -> Array:
    """Every other room has words on its walls."""
    image = props.background(assets()[1], chance, width, height)
    for _ in range(chance.choice([0, 2])):
        props.stray_print(image, assets()[1], chance)
    return image


class UnseenDeck:
    """A pack of some `design`, made of the material that is kept out of training."""

    def __init__(self, chance: Chance, design: Callable[..., Design] = RealDeck) -> None:
        self._chance = chance
        self.design = design(assets()[1], chance, _DRAWN_HEIGHT)

    def card(self, card: Card | None, index_height: float) -> Array:
        """One card, or with None its back."""
        return self.cut_out(self.design.back() if card is None else self._face(card), index_height)

    def cut_out(self, face: Face, index_height: float) -> Array:
        table = self._table()
        table.lay(face, scenes.shift(100, 100))
        return _sprite(table, index_height)

    def fan(self, cards: list[Card], index_height: float) -> Array:
        """Held at a slant, and spread until every index shows, as a player would spread it."""
        faces = [self._face(card) for card in cards]
        while True:
            table = self._held(faces, partial(scenes.fan, tightest=0.95))
            plain = {i.card for i in table.indices() if i.rank_seen > 0.9 and i.suit_seen > 0.7}
            if len(plain) == len(cards):
                return _sprite(table, index_height)

    def spread(self, cards: list[Card], index_height: float) -> Array:
        """Held at a slant, with about half of each card showing."""
        faces = [self._face(card) for card in cards]
        while True:
            table = self._held(faces, partial(card_scenes.spread, shown=(0.5, 0.7)))
            if 0.42 < table.shown().min() < 0.62:
                return _sprite(table, index_height)

    def _held(self, faces: list[Face], arrange: Callable[..., list[Array]]) -> scenes.Table:
        chance = self._chance
        table = self._table()
        view = scenes.shift(_LAYER / 2, _LAYER / 3)
        view = view @ scenes.viewpoint(chance, chance.uniform(0, 0.5))
        places = [view @ place for place in arrange(self.design, len(faces), chance)]
        scenes.hold(table, self.design, faces, places, chance)
        return table

    def _face(self, card: Card) -> Face:
        return self.design.face(card.rank, card.suit)

    def _table(self) -> scenes.Table:
        return scenes.Table(np.zeros((_LAYER, _LAYER, 3), np.uint8), self._chance)


def _sprite(table: scenes.Table, index_height: float) -> Array:
    cover = (table.owners > 0) * np.uint8(255)
    left, top, width, height = cv2.boundingRect(cover)
    layer = np.dstack([table.image, cover])[top : top + height, left : left + width]
    scale = index_height / _DRAWN_HEIGHT
    return sized(layer, width * scale, height * scale)
