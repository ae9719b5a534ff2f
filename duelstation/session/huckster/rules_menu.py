"""Turning house rules on and off. A game already begun keeps its own."""

from collections.abc import Sequence
from functools import partial

from duelstation.evening.changes import Heal, SetRule
from duelstation.games.huckster.house_rules import MAX_DAMAGE, OPTIONS, STANDARD_DAMAGE, HouseRule
from duelstation.games.huckster.limits import STAND_IN_NAMES
from duelstation.poker import Hand
from duelstation.session.core import CoreMenu
from duelstation.session.huckster.draft import Draft
from duelstation.session.huckster.entrants import DuellistsMenu
from duelstation.session.huckster.help import OUR_DESIGN, rules_in_force
from duelstation.session.modes import NumberEntry, Row


class RulesMenu(CoreMenu):
    title = "House rules"

    def rows(self) -> Sequence[Row]:
        rules = self.core.settings.house_rules
        left, right = self.core.settings["duel.left_cards"], self.core.settings["duel.right_cards"]
        briefing = self.opener(rules_in_force, rules, (left, right))
        decks = self.opener(DuellistsMenu, self.core, Draft.duel(self.core))
        handicap = "Each duellist's starting count: a handicap, or 26 each for a short duel."
        damage = self.to(_DamageMenu)
        table = "standard" if rules.damage == STANDARD_DAMAGE else "own"
        rows = [
            Row("Rules in force", briefing, note="One page, for the briefing."),
            Row("Deck size", decks, f"{left} and {right}", handicap),
            Row("Damage table", damage, table, "What each hand makes its target discard."),
            *map(self._option, OPTIONS),
        ]
        if rules.has("wounds"):
            heal = self.to(_HealMenu)
            rows.append(Row("Heal", heal, note="Give wounded fighters their full decks back."))
        return rows

    def _option(self, option: HouseRule) -> Row:
        value = self.core.settings[f"rules.{option.name}"]
        label = option.label
        note = option.effect
        following = option.values[(option.values.index(value) + 1) % len(option.values)]
        if option.ours:
            label = f"{label} *"
            note = f"{note}\n\n* This rule is {OUR_DESIGN}."
        change = partial(self.core.organiser.do, SetRule(option.name, following))
        return Row(label, change, value.replace("_", " "), note)


class _DamageMenu(CoreMenu):
    title = "Damage table"

    def rows(self) -> Sequence[Row]:
        rows = []
        allowed = range(MAX_DAMAGE + 1)
        for hand, damage in zip(Hand, self.core.settings["rules.damage"], strict=False):
            entry = self.opener(NumberEntry, hand.label, damage, allowed, partial(self._set, hand))
            note = f"As written: {STANDARD_DAMAGE[hand]}."
            rows.append(Row(hand.label, entry, str(damage), note))
        return [*rows, Row("Back to standard", self._reset)]

    def _set(self, hand: Hand, damage: int) -> None:
        table = list(self.core.settings["rules.damage"])
        table[hand] = damage
        self.core.organiser.do(SetRule("damage", ",".join(map(str, table))))

    def _reset(self) -> None:
        self.core.organiser.do(SetRule("damage", "off"))


class _HealMenu(CoreMenu):
    title = "Heal"

    def _heal(self, *names: str) -> None:
        self.core.organiser.do(Heal(list(names)))

    def rows(self) -> Sequence[Row]:
        everyone = self.core.games.wounds()
        wounds = {name: n for name, n in everyone.items() if name not in STAND_IN_NAMES}
        if not wounds:
            return [Row("Done", self.close, note="Nobody is wounded.")]
        note = "Choose a fighter to heal."
        rows = [Row(who, partial(self._heal, who), f"{n} short", note) for who, n in wounds.items()]
        heal_all = Row("Heal everyone", partial(self._heal, *wounds), note=note)
        return [Row("Done", self.close, note=note), *rows, heal_all]
