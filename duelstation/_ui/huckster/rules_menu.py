"""Turning house rules on and off. A game already begun keeps its own."""

from collections.abc import Sequence
from functools import partial

from duelstation._ui.entry import NumberEntry
from duelstation._ui.huckster.draft import Draft
from duelstation._ui.huckster.entrants import DuellistsMenu
from duelstation._ui.huckster.help import OUR_DESIGN, rules_in_force
from duelstation._ui.widgets import Menu, Row
from duelstation.games.huckster.house_rules import MAX_DAMAGE, OPTIONS, STANDARD_DAMAGE, Option
from duelstation.games.huckster.limits import STAND_IN_NAMES
from duelstation.poker import Hand
from duelstation.record import Action


class RulesMenu(Menu):
    title = "House rules"

    def rows(self) -> Sequence[Row]:
        desk, rules = self.desk, self.desk.settings.house_rules
        sizes = desk.settings["duel.left_cards"], desk.settings["duel.right_cards"]
        decks = "Deck size: the left starts on {} cards and the right on {}.".format(*sizes) * (
            sizes != (52, 52)
        )
        rows = [
            Row(
                "Rules in force",
                lambda: desk.open(rules_in_force(desk, rules, decks)),
                note="One page, for the briefing.",
            ),
            Row(
                "Deck size",
                lambda: desk.open(DuellistsMenu(desk, Draft.duel(desk.settings))),
                "{} and {}".format(*sizes),
                "Each duellist's starting count: a handicap, or 26 each for a short duel.",
            ),
            Row(
                "Damage table",
                lambda: desk.open(DamageMenu(desk)),
                "standard" if rules.damage == STANDARD_DAMAGE else "own",
                "What each hand makes its target discard.",
            ),
            *map(self._option, OPTIONS),
        ]
        if rules.has("wounds"):
            rows.append(
                Row(
                    "Heal",
                    lambda: desk.open(HealMenu(desk)),
                    note="Give wounded fighters their full decks back.",
                )
            )
        return rows

    def _option(self, option: Option) -> Row:
        key, values = f"rules.{option.name}", option.values
        value = self.desk.settings[key]
        following = values[(values.index(value) + 1) % len(values)]
        note = option.effect + f"\n\n* This rule is {OUR_DESIGN}." * option.ours
        change = partial(self.desk.settings.__setitem__, key, following)
        return Row(option.label + " *" * option.ours, change, value.replace("_", " "), note)


class DamageMenu(Menu):
    title = "Damage table"

    def rows(self) -> Sequence[Row]:
        table, rows = self.desk.settings["rules.damage"], []
        for hand, damage in zip(Hand, table, strict=False):
            entry = NumberEntry(
                self.desk, hand.label, damage, range(MAX_DAMAGE + 1), partial(self._set, hand)
            )
            rows.append(
                Row(
                    hand.label,
                    partial(self.desk.open, entry),
                    str(damage),
                    f"As written: {STANDARD_DAMAGE[hand]}.",
                )
            )
        reset = partial(self.desk.settings.__setitem__, "rules.damage", list(STANDARD_DAMAGE))
        return [*rows, Row("Back to standard", reset)]

    def _set(self, hand: Hand, damage: int) -> None:
        table = list(self.desk.settings["rules.damage"])
        table[hand] = damage
        self.desk.settings["rules.damage"] = table


class HealMenu(Menu):
    title = "Heal"

    def rows(self) -> Sequence[Row]:
        wounds = {
            name: n for name, n in self.desk.library.wounds().items() if name not in STAND_IN_NAMES
        }
        note = "Choose a fighter to heal." if wounds else "Nobody is wounded."
        rows = [
            Row(name, partial(self._heal, name), f"{n} short", note) for name, n in wounds.items()
        ]
        everyone = [Row("Heal everyone", partial(self._heal, *wounds), note=note)] * bool(wounds)
        return [Row("Done", self.close, note=note), *rows, *everyone]

    def _heal(self, *names: str) -> None:
        library = self.desk.library
        for name in names:
            library.close(library.begin("healing", [Action.of("heal", name)]))
