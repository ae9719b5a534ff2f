"""A character's sheet, as the scene and the report give it."""

from typing import Any, NamedTuple

from duelstation.errors import counted
from duelstation.games.story import Seat, Trait
from duelstation.games.supers.character import Character, power_slot


class Shown(NamedTuple):
    """`facts` is a copy of the sheet that the rest was made from."""

    facts: dict[str, Any]
    seat: Seat
    report: dict[str, Any]


def shown(who: Character, is_glass: bool) -> Shown:
    facts = vars(who).copy()
    for name in "powers", "day_cards", "day_values", "habits":
        facts[name] = facts[name].copy()
    return Shown(facts, _seat(who, is_glass), _report(who))


def _report(who: Character) -> dict[str, Any]:
    left = {"pf": who.health, "pp": who.patience, "agi": who.agility, "xp": who.xp}
    uses = {power.name: power.uses for power in who.powers}
    return left | {"uses": uses, "day": dict(who.day_values)}


def _seat(who: Character, is_glass: bool) -> Seat:
    full = {"PF": who.pf, "PP": who.pp, "AGI": who.agi}
    traits = []
    for attribute, value in who.attributes.items():
        note = "" if value == full[attribute] else f"{value}, and {full[attribute]} when rested"
        traits.append(Trait(attribute, str(value), who.day_cards.get(attribute), note=note))
    for place, power in enumerate(who.powers):
        note = f"{power.size} power of {power.cost} points, with {counted(power.uses, 'use')} left"
        note += f"; side effect: {power.side_effect}"
        card = who.day_cards.get(power_slot(place))
        traits.append(Trait(power.name, f"×{power.uses}", card, not power.uses, note))
    role = ["NPC" if who.is_npc else f"{who.xp} XP"]
    if is_glass:
        role.append("glass")
    if not (who.health or who.fate):
        role.append("down")
    if who.is_absent:
        role.append("absent")
    if who.fate:
        role.append(who.fate)
    is_out = who.is_absent or bool(who.fate) or not who.health
    health = who.health, who.pf
    return Seat(who.name, ", ".join(role), tuple(traits), health=health, is_out=is_out)
