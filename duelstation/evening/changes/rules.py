"""Changes to the house rules, for games that begin from now on."""

from duelstation.errors import RuleError
from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import BY_DECKS, OPTIONS
from duelstation.poker import Hand


class SetRule(Change):
    name: str
    value: str
    before: str = ""  # the damage table that the organiser was looking at

    def make(self, draft: DraftEvening) -> Done:
        name = self.name.lower()
        rules = HouseRules().set(name, self.value)
        if name == "damage":
            table = self._merged(rules.damage, draft.rules["damage"])
            draft.set_rule(name, table)
            return Done(f"The damage table is {', '.join(map(str, table))}, for new games.")
        if rules.value(name) == BY_DECKS:  # which is what new fights have with that rule off
            rules = HouseRules()
        draft.set_rule(name, rules.value(name))
        label = next(option.label for option in OPTIONS if option.name == name)
        return Done(f"The rule {label} is {rules.value(name).replace('_', ' ')}, for new games.")

    def _merged(self, wanted: tuple[int, ...], present: list[int]) -> list[int]:
        """Only the numbers that this organiser changed replace the present ones."""
        seen = HouseRules().set("damage", self.before).damage if self.before else present
        table = []
        for hand, old, now, new in zip(Hand, seen, present, wanted, strict=False):
            if len({old, now, new}) == 3:
                raise RuleError(f"The damage of {hand.label} has just been changed to {now}.")
            table.append(now if new == old else new)
        return table
