"""Turning house rules on and off. A game already begun keeps its own."""

from collections.abc import Sequence
from functools import partial

from duelstation.evening.changes import Heal, SetRule
from duelstation.games.huckster.house_rules import MAX_DAMAGE, OPTIONS, STANDARD_DAMAGE, HouseRule
from duelstation.games.huckster.limits import STAND_IN_NAMES
from duelstation.poker import Hand
from duelstation.session import Draft, Menu, NumberEntry, Organiser, Row, StoredGames
from duelstation.session.huckster.entrants import DuellistsMenu
from duelstation.session.huckster.help import OUR_DESIGN, rules_in_force
from duelstation.settings import Settings


class RulesMenu(Menu):
    title = "House rules"

    def __init__(self, settings: Settings, games: StoredGames, organiser: Organiser) -> None:
        self._settings, self._games, self._organiser = settings, games, organiser

    def rows(self) -> Sequence[Row]:
        settings, rules = self._settings, self._settings.house_rules
        left, right = sizes = settings["duel.left_cards"], settings["duel.right_cards"]
        briefing = self.opener(rules_in_force, rules, sizes)
        evening = self._games.evening
        decks = self.opener(DuellistsMenu, Draft.duel(settings, evening), settings, evening)
        handicap = "Each duellist's starting count: a handicap, or 26 each for a short duel."
        damage = self.opener(_DamageMenu, settings, self._organiser)
        table = "standard" if rules.damage == STANDARD_DAMAGE else "own"
        rows = [
            Row("Rules in force", briefing, note="One page, for the briefing."),
            Row("Deck size", decks, f"{left} and {right}", handicap),
            Row("Damage table", damage, table, "What each hand makes its target discard."),
            *map(self._option, OPTIONS),
        ]
        if rules.has("wounds"):
            heal = self.opener(_HealMenu, self._games, self._organiser)
            rows.append(Row("Heal", heal, note="Give wounded fighters their full decks back."))
        return rows

    def _option(self, option: HouseRule) -> Row:
        value, label, note = self._settings[f"rules.{option.name}"], option.label, option.effect
        following = option.values[(option.values.index(value) + 1) % len(option.values)]
        if option.ours:
            label, note = f"{label} *", f"{note}\n\n* This rule is {OUR_DESIGN}."
        change = partial(self._organiser.do, SetRule(option.name, following))
        return Row(label, change, value.replace("_", " "), note)


class _DamageMenu(Menu):
    title = "Damage table"

    def __init__(self, settings: Settings, organiser: Organiser) -> None:
        self._settings = settings
        self._organiser = organiser

    def rows(self) -> Sequence[Row]:
        rows, allowed = [], range(MAX_DAMAGE + 1)
        for hand, damage in zip(Hand, self._settings["rules.damage"], strict=False):
            entry = self.opener(NumberEntry, hand.label, damage, allowed, partial(self._set, hand))
            note = f"As written: {STANDARD_DAMAGE[hand]}."
            rows.append(Row(hand.label, entry, str(damage), note))
        return [*rows, Row("Back to standard", self._reset)]

    def _set(self, hand: Hand, damage: int) -> None:
        table = list(self._settings["rules.damage"])
        table[hand] = damage
        self._organiser.do(SetRule("damage", ",".join(map(str, table))))

    def _reset(self) -> None:
        self._organiser.do(SetRule("damage", "off"))


class _HealMenu(Menu):
    title = "Heal"

    def __init__(self, games: StoredGames, organiser: Organiser) -> None:
        self._games = games
        self._organiser = organiser

    def _heal(self, *names: str) -> None:
        self._organiser.do(Heal(list(names)))

    def rows(self) -> Sequence[Row]:
        wounds = {name: n for name, n in self._games.wounds().items() if name not in STAND_IN_NAMES}
        if not wounds:
            return [Row("Done", self.close, note="Nobody is wounded.")]
        note = "Choose a fighter to heal."
        rows = [Row(who, partial(self._heal, who), f"{n} short", note) for who, n in wounds.items()]
        everyone = Row("Heal everyone", partial(self._heal, *wounds), note=note)
        return [Row("Done", self.close, note=note), *rows, everyone]
