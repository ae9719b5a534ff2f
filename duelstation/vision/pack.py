"""The packs that can be read: two built in, and any that has been taught."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from duelstation.cards import JOKER, Card
from duelstation.errors import CardError
from duelstation.vision.seen.pose import Array
from duelstation.vision.seen.reading import FRENCH_INDICES, UNO_INDICES

_INDEXED_SHARE = 0.75


class TaughtCard(NamedTuple):
    name: str  # as `As` or `Jk`; any other name is of a card that is not in play
    jpeg: bytes  # its face, straightened and upright
    indices: str = ""  # the kind of index that it has, if that reads as its name

    @property
    def card(self) -> Card | None:
        """The card that it stands for, if it is in play."""
        return _card_named(self.name)

    def face(self) -> Array:
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)


@lru_cache(maxsize=512)
def _card_named(name: str) -> Card | None:
    try:
        card = Card.parse(name)
    except CardError:
        return None
    return JOKER if card.is_joker else card


@dataclass(frozen=True, eq=False)
class Pack:
    """It is the same pack only while it is the same object, so keep it and pass it again."""

    name: str
    cards: tuple[TaughtCard, ...] = ()
    built_in_indices: str = ""

    @cached_property
    def indices(self) -> str:
        """The kind of index by which its cards can be read, if there is one."""
        kinds = Counter(taught.indices for taught in self.cards if taught.card is not None)
        usual = (kind for kind, count in kinds.items() if count >= _INDEXED_SHARE * kinds.total())
        return next(usual, self.built_in_indices)


ORDINARY = Pack("ordinary", built_in_indices=FRENCH_INDICES)
UNO = Pack("uno", built_in_indices=UNO_INDICES)
