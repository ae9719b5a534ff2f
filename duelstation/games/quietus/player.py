"""A player's character in Quietus, and how the board shows them."""

from dataclasses import dataclass, field

from duelstation.cards import Card
from duelstation.games.story import Panel, Seat, Trait

BONDS = {"friend": 1, "rival": -1}  # what each adds to its target's roll
ABILITY_VALUES = 1, 1, -1


@dataclass(eq=False)
class PlayerCharacter:
    name: str
    card: Card | None = None  # the stereotype's
    stereotype: str = ""
    abilities: dict[str, int] = field(default_factory=dict)
    lost: dict[str, int] = field(default_factory=dict)
    bonds: dict[str, str] = field(default_factory=dict)  # friend or rival, to a name
    spent: set[str] = field(default_factory=set)
    dead: bool = False
    has_left: bool = False

    @property
    def is_in(self) -> bool:
        return not (self.dead or self.has_left)

    def panel(self, is_active: bool) -> Panel:
        marks = "".join("+" if value > 0 else "–" for value in self.abilities.values())
        left = [f"{kind} {to}" for kind, to in self.bonds.items() if kind not in self.spent]
        detail = "dead" if self.dead else "\n".join([self.stereotype, ", ".join(left)])
        return Panel(self.name, marks, detail, is_active, not self.is_in)

    def seat(self, is_active: bool) -> Seat:
        abilities = [Trait(name, f"{value:+}") for name, value in self.abilities.items()]
        abilities += [
            Trait(name, f"{value:+}", is_gone=True, note=f"{value:+}, lost")
            for name, value in self.lost.items()
        ]
        bonds = [
            Trait(kind.title(), to, is_gone=kind in self.spent) for kind, to in self.bonds.items()
        ]
        state = "dead" if self.dead else "left" if self.has_left else ""
        role = ", ".join(filter(None, [self.stereotype, state]))
        return Seat(
            self.name, role, (*abilities,), (*bonds,), is_active=is_active, is_out=not self.is_in
        )
