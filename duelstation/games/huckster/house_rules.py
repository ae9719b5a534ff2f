"""The damage table, and the optional rules that a game copies into its opening lines."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from duelstation.cards import split_cards
from duelstation.errors import RuleError, quoted
from duelstation.games.base import expect, whole_number
from duelstation.poker import Hand
from duelstation.record import Action

STANDARD_DAMAGE = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10)  # High Card to Five of a Kind
MAX_DAMAGE = 99
TALENTS = {"wild": "one joker", "tough": "takes 1 less", "fierce": "deals 1 more"}


class HouseRule(NamedTuple):
    """A house rule. Its first value is the game as written; `ours` marks our own designs."""

    name: str
    label: str
    values: tuple[str, ...]
    effect: str
    ours: bool = False


_SWITCH = ("off", "on")
_JOKERS, _ROYAL, _BOSS = ("off", "wild"), ("off", "on_show"), ("off", "once_per_round")
_CHECKS, _DECKS = ("off", "strict"), ("off", "tarot", "uno")
_ours = partial(HouseRule, ours=True)
OPTIONS = (
    HouseRule("jokers", "Jokers", _JOKERS, "54 cards; a joker is the best card not in the hand."),
    HouseRule("royal", "Royal Flush", _ROYAL, "A Royal Flush wins when shown, with no throw."),
    _ours("fair_start", "Fair start", _SWITCH, "Whoever throws second discards 2 before play."),
    HouseRule(
        "wounds", "Wounds", ("off", "carry"), "Named fighters keep their damage until healed."
    ),
    HouseRule("boss", "Boss turns", _BOSS, "The boss throws once the whole party has."),
    HouseRule("checks", "Skill checks", _CHECKS, "A check must beat its difficulty, not equal it."),
    _ours("all_in", "All-in", _SWITCH, "On 6 to 10 cards, draw them all for double damage."),
    _ours("talents", "Talents", _SWITCH, "One each: wild (a joker), tough or fierce."),
    _ours("flourish", "Flourish", _SWITCH, "Once a fight, a cape or hat turns a hit aside."),
    _ours("deck", "Deck", _DECKS, "Tarot or Uno cards, keyed rather than read."),
)
_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


@dataclass(frozen=True)
class HouseRules:
    damage: tuple[int, ...] = STANDARD_DAMAGE
    chosen: frozenset[tuple[str, str]] = frozenset()

    def value(self, name: str) -> str:
        return dict(self.chosen).get(name, "off")

    def has(self, name: str) -> bool:
        return self.value(name) != "off"

    @property
    def deck_size(self) -> int:
        return 54 if self.has("jokers") else 52

    def damage_of(self, hand: Hand) -> int | None:
        """The cards that a hand discards; None for a Royal Flush, which puts its target out."""
        return None if hand == Hand.ROYAL_FLUSH else self.damage[hand]

    def set(self, name: str, value: str) -> "HouseRules":
        name, value = name.lower(), value.lower()
        if name == "damage":
            return replace(self, damage=_damage_table(value))
        option = next((option for option in OPTIONS if option.name == name), None)
        if option is None:
            names = ", ".join(["damage", *(option.name for option in OPTIONS)])
            raise RuleError(f"{quoted(name)} is not a house rule; the rules are {names}.")
        value = _SYNONYMS.get(value, value)
        if value not in option.values:
            values = " or ".join(option.values)
            raise RuleError(f"The rule {name} is {values}, not {quoted(value)}.")
        chosen = dict(self.chosen) | {name: value}
        return replace(self, chosen=frozenset(pair for pair in chosen.items() if pair[1] != "off"))

    def apply(self, action: Action) -> "HouseRules":
        name, *value = expect(action, "NAME VALUE", 1, 1 + len(STANDARD_DAMAGE))
        return self.set(name, " ".join(value) or "on")

    def actions(self) -> list[Action]:
        """The `rule` lines that put these rules in force."""
        lines = [Action.of("rule", *pair) for pair in sorted(self.chosen)]
        if self.damage != STANDARD_DAMAGE:
            lines.append(Action.of("rule", "damage", ",".join(map(str, self.damage))))
        return lines


def _damage_table(text: str) -> tuple[int, ...]:
    if text == "off":
        return STANDARD_DAMAGE
    table = [whole_number(word, "Damage", 0, MAX_DAMAGE) for word in split_cards(text)]
    if len(table) not in (9, 10):
        raise RuleError(
            "A damage table has nine numbers, for High Card to Straight Flush, "
            "and may add a tenth for Five of a Kind."
        )
    return (*table[:9], table[-1])
