"""A hero or an NPC, and the record line that carries one from evening to evening."""

from dataclasses import dataclass, field
from typing import NamedTuple

from duelstation.cards import Card
from duelstation.errors import RuleError
from duelstation.games.base import read_number, read_text
from duelstation.games.supers.limits import (
    ANY_COST,
    MAJOR_COSTS,
    MINOR_COSTS,
    MOST_POWERS,
    POINTS,
    STATS,
    XP,
)
from duelstation.record import Action

ATTRIBUTES = "PF", "PP", "AGI"
_GLASS_BELOW = 5
_DEFENCE_OVER_AGI = 8
_USAGE = "character NAME hero|npc PF PP AGI PF_NOW XP [POWER major|minor COST SIDE_EFFECT]..."


def power_slot(place: int) -> str:
    """Where the day card of the power in this place lies."""
    return f"power {place + 1}"


class Power(NamedTuple):
    name: str
    major: bool
    cost: int
    side_effect: str
    used: int = 0

    @property
    def size(self) -> str:
        return "major" if self.major else "minor"

    @property
    def uses(self) -> int:
        return max(0, self.cost // 5 - self.used)


@dataclass(eq=False)
class Character:
    """A sheet. `pf`, `pp` and `agi` are permanent; `health`, `patience` and `agility` are left."""

    name: str
    is_npc: bool
    pf: int
    pp: int
    agi: int
    powers: list[Power] = field(default_factory=list)
    xp: int = 0
    set_defence: int | None = None  # by the Master
    day_cards: dict[str, Card] = field(default_factory=dict)  # by attribute, or "power N"
    day_values: dict[str, int] = field(default_factory=dict)  # what each adds
    habits: dict[str, str] = field(default_factory=dict)  # the last answers given for them
    is_absent: bool = False
    fate: str = ""  # how they left the campaign

    def __post_init__(self) -> None:
        self.health = self.pf
        self.sleep()

    def sleep(self) -> None:
        self.patience = self.pp
        self.agility = self.agi
        self.day_cards = {}
        self.day_values = {}
        self.powers = [power._replace(used=0) for power in self.powers]

    @property
    def has_low_attribute(self) -> bool:
        return min(self.pf, self.pp, self.agi) < _GLASS_BELOW

    @property
    def usual_defence(self) -> int:
        return _DEFENCE_OVER_AGI + self.agility

    @property
    def ready_powers(self) -> dict[str, Power]:
        """Those with a use left, by their number on the sheet."""
        return {str(number): power for number, power in enumerate(self.powers, 1) if power.uses}

    @property
    def day_slots(self) -> list[str]:
        """What a hero draws a day card for."""
        return [*ATTRIBUTES, *map(power_slot, range(len(self.powers)))]

    @property
    def sheet_place(self) -> str:
        """Where in the pile their day cards lie."""
        return f"sheet of {self.name}"

    def label_of(self, slot: str) -> str:
        return slot if slot in ATTRIBUTES else self.powers[int(slot[-1]) - 1].name

    @property
    def attributes(self) -> dict[str, int]:
        """What a check adds. Wounds do not weaken PF."""
        return {"PF": self.pf, "PP": self.patience, "AGI": self.agility}

    def line(self) -> Action:
        powers = [part for p in self.powers for part in (p.name, p.size, p.cost, p.side_effect)]
        kind = "npc" if self.is_npc else "hero"
        numbers = self.pf, self.pp, self.agi, self.health, self.xp
        return Action.of("character", self.name, kind, *numbers, *powers)

    @classmethod
    def read(cls, action: Action) -> "Character":
        """The character on a record's line. It may have advanced, so its points are not checked."""
        args = action.args
        groups = [args[start : start + 4] for start in range(7, len(args), 4)]
        if (
            len(args) not in range(7, 8 + 4 * MOST_POWERS, 4)
            or args[1] not in ("hero", "npc")
            or any(size not in ("major", "minor") for _, size, _, _ in groups)
        ):
            raise RuleError(f"Write this action as `{_USAGE}`.")
        powers = []
        for name, size, cost, effect in groups:
            name = read_text(name, "A power's name")
            points = read_number(cost, ANY_COST, f"The cost of {name}")
            powers.append(Power(name, size == "major", points, read_text(effect, "A side effect")))
        name, kind, *attributes, health, xp = args[:7]
        pairs = zip(attributes, ATTRIBUTES, strict=True)
        pf, pp, agi = (read_number(word, STATS, attribute) for word, attribute in pairs)
        character = cls(read_text(name, "A name"), kind == "npc", pf, pp, agi, powers)
        character.xp = read_number(xp, XP, "XP")
        character.health = read_number(health, range(pf + 1), "The health that is left")
        return character

    def check_build(self, is_free: bool) -> None:
        """Refuses what a new character could not have. `is_free` is the house rule on builds."""
        for power in () if is_free else self.powers:
            costs = MAJOR_COSTS if power.major else MINOR_COSTS
            if power.cost not in costs:
                band = f"A {power.size} power costs {costs[0]} to {costs[-1]} points"
                raise RuleError(f"{band}, but {power.name} has {power.cost}.")
        if self.is_npc:
            return
        most = 1 if any(power.major for power in self.powers) else 2
        if len(self.powers) > most and not is_free:
            raise RuleError("A new hero has one major power, or one or two minor ones.")
        spent = self.pf + self.pp + self.agi + sum(power.cost for power in self.powers)
        if spent > POINTS:
            raise RuleError(f"A new hero has {POINTS} points, but this sheet spends {spent}.")
