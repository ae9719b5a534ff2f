"""A pack of cards as the station knows it: its name, what its cards are called, and their faces."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from duelstation.cards import BLACK_JOKER, JOKER, RED_JOKER, Card

if TYPE_CHECKING:
    from duelstation.vision import Pack


class Face(NamedTuple):
    id: str  # never given to another picture
    jpeg: bytes
    indices: str  # for the reader


@dataclass(frozen=True, eq=False)
class KnownPack:
    """It never changes. One that is neither built in nor taught has only its name."""

    name: str
    faces: Mapping[str, Face] = field(default_factory=dict)  # by names such as As and trump-16

    @cached_property
    def deck(self) -> str:
        """What its cards are called, as a value of the house rule `deck`."""
        words = re.findall("[a-z]+", self.name.lower())
        return next((deck for deck in ("tarot", "uno") if deck in words), "off")

    def face_of(self, card: Card) -> Face | None:
        alike = (card, JOKER, RED_JOKER, BLACK_JOKER) if card.is_joker else (card,)
        return next((self.faces[name] for name in map(str, alike) if name in self.faces), None)

    @cached_property
    def for_reader(self) -> "Pack | None":
        """None until it is taught."""
        from duelstation.vision import ORDINARY, UNO, Pack, TaughtCard  # slow to import

        if not self.faces:
            return {ORDINARY_PACK: ORDINARY, UNO_PACK: UNO}.get(self)
        cards = (TaughtCard(name, face.jpeg, face.indices) for name, face in self.faces.items())
        return Pack(self.name, tuple(cards))


ORDINARY_PACK = KnownPack("Ordinary")
UNO_PACK = KnownPack("Uno")
BUILT_IN_PACKS = {"ordinary": ORDINARY_PACK, "uno": UNO_PACK}
