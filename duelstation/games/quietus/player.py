"""A player's character in Quietus, and how the board shows them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from duelstation.cards import Card
from duelstation.games.story import Seat, Trait

BONDS = {"friend": 1, "rival": -1}  # what each adds to its target's roll
ABILITY_VALUES = 1, 1, -1
_ENDINGS = {"lived": "got away", "perished": "perished"}


class Idea(NamedTuple):
    """A premise, a backdrop or a stereotype. A premise that was made up has only its label."""

    label: str
    note: str = ""
    card: Card | None = None
    abilities: tuple[str, ...] = ()  # those suggested for a stereotype


@dataclass(eq=False)
class PlayerCharacter:
    name: str
    stereotype: Idea = Idea("")
    abilities: dict[str, int] = field(default_factory=dict)
    lost: dict[str, int] = field(default_factory=dict)
    bonds: dict[str, str] = field(default_factory=dict)  # friend or rival, to a name
    spent: set[str] = field(default_factory=set)
    fate: str = ""  # dead or left, once they are out
    ending: str = ""  # a leaver's, once it is told: unknown, lived or perished

    @property
    def is_in(self) -> bool:
        return not self.fate

    def take_suggested_abilities(self) -> None:
        self.abilities = dict(zip(self.stereotype.abilities, ABILITY_VALUES, strict=True))

    def seat(self, is_active: bool) -> Seat:
        abilities = [Trait(name, f"{value:+}") for name, value in self.abilities.items()]
        abilities += [
            Trait(name, f"{value:+}", is_gone=True, note=f"{value:+}, lost")
            for name, value in self.lost.items()
        ]
        bonds = [
            Trait(kind.title(), to, is_gone=kind in self.spent) for kind, to in self.bonds.items()
        ]
        role = ", ".join(
            filter(None, [self.stereotype.label, _ENDINGS.get(self.ending, self.fate)])
        )
        seat = Seat(self.name, role, tuple(abilities), tuple(bonds))
        return seat._replace(is_active=is_active, is_out=not self.is_in)
