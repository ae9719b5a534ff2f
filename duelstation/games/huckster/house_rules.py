"""The damage table, and the optional rules that a game copies into its opening lines.

To add a house rule:
1. Give it a row in OPTIONS, below. That alone puts it in the menu, Rules in force, the settings
   file, the organiser's page, the referee's card, a record's `rule` line and `simulate --rule`.
2. Ask `rules.has(NAME)` where it changes play. When it is off, nothing may change.
   - What a hand is worth: `damage_of`, below, which the damage charts show too.
   - What it deals between two fighters: `damage_between` in fight_state.py.
   - Turns: fight_state.py, and again in simulation.py, or the odds will be wrong.
   - The start, or a new action: fight.py. A skill check: check.py.
3. If the table must hear or choose something: events.py has what is said, prompt.py the referee's
   offers, view.py the show, and history.py the log.
4. Add it to the table in docs/games.md, and a case to tests/games/huckster/test_fight.py.

A story game's house rules are under [rules] in its own text.toml.
"""

from dataclasses import dataclass, replace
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
    ours: bool


def _rule(name: str, label: str, effect: str, values: str = "on", ours: bool = False) -> HouseRule:
    return HouseRule(name, label, ("off", *values.split()), effect, ours)


OPTIONS = (
    _rule("jokers", "Jokers", "54 cards; a joker is the best card not in the hand.", "wild"),
    _rule("royal", "Royal Flush", "A Royal Flush wins when shown, with no throw.", "on_show"),
    _rule("fair_start", "Fair start", "Whoever throws second discards 2 before play.", ours=True),
    _rule("wounds", "Wounds", "Named fighters keep their damage until healed.", "carry"),
    _rule("boss", "Boss turns", "The boss throws once the whole party has.", "once_per_round"),
    _rule("checks", "Skill checks", "A check must beat its difficulty, not equal it.", "strict"),
    _rule("all_in", "All-in", "On 6 to 10 cards, draw them all for double damage.", ours=True),
    _rule("talents", "Talents", "One each: wild (a joker), tough or fierce.", ours=True),
    _rule("flourish", "Flourish", "Once a fight, a cape or hat turns a hit aside.", ours=True),
    _rule("deck", "Deck", "The pack of anyone who has none of their own.", "tarot uno", ours=True),
)
# How a foe takes its turns unless the house rule `boss` is on. A record that names neither is
# played as fights once were, with an answer to every throw.
BY_DECKS = "by_decks"
_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


@dataclass(frozen=True)
class HouseRules:
    """The rules in force: the damage table, and the name and value of each rule that is not off."""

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
        name = name.lower()
        value = value.lower()
        if name == "damage":
            return replace(self, damage=_damage_table(value))
        option = next((option for option in OPTIONS if option.name == name), None)
        if option is None:
            names = ", ".join(["damage", *(option.name for option in OPTIONS)])
            raise RuleError(f"{quoted(name)} is not a house rule; the rules are {names}.")
        value = _SYNONYMS.get(value, value)
        if value not in option.values and (name, value) != ("boss", BY_DECKS):
            values = " or ".join(option.values)
            raise RuleError(f"The rule {name} is {values}, not {quoted(value)}.")
        others = self.chosen - {(name, self.value(name))}
        return replace(self, chosen=others if value == "off" else others | {(name, value)})

    def against_a_foe(self) -> "HouseRules":
        """These rules, for a new fight with a monster or a boss."""
        return self if self.has("boss") else self.set("boss", BY_DECKS)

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
