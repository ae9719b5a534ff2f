"""The house rule `wounds carry`: what outlives a fight is derived from the games played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from duelstation.errors import RuleError, quoted
from duelstation.games.base import State, expect
from duelstation.games.huckster.fight import Fight
from duelstation.games.results import Names, Result, Unmasked
from duelstation.games.spec import GameSpec
from duelstation.record import Action, parse_line

_FEWEST_CARDS = 10


@dataclass(frozen=True)
class Healing(State):
    """A game of one action, `heal NAME...`, so that it has its place among the fights."""

    names: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return bool(self.names)

    def apply(self, action: Action) -> "Healing":
        if action.verb != "heal" or self.over:
            verb = quoted(action.verb)
            raise RuleError(f"A healing has one `heal` action, so {verb} cannot follow.")
        return Healing(expect(action, "NAME...", 1, max(1, len(action.args))))

    def report(self) -> dict[str, Any]:
        return {"healed": list(self.names), "over": self.over}

    def summary(self) -> str:
        return f"healed {' '.join(self.names)}" if self.names else ""


class HealingSpec(GameSpec[Healing]):
    name = "healing"
    can_be_voided = False
    new_game = staticmethod(Healing)

    def result(self, state: Healing) -> Result:
        title = f"Healing: {', '.join(state.names)}"
        unmasked = Unmasked(state.names, healed=state.names)
        return Result(title, "Healed", state.names, unmasked=unmasked)

    def players(self, lines: Sequence[str]) -> Names:
        actions = filter(None, map(parse_line, lines))
        return tuple(name for action in actions for name in action.args)

    def with_players(self, actions: list[Action], names: Names) -> list[Action]:
        return [Action("heal", names)]

    def bears_on_wounds(self, text: str) -> bool:
        return True


def wounds_after(games: Iterable[State]) -> Counter[str]:
    """Each fighter's hit damage since last healed, from the fights that were won under the rule."""
    wounds: Counter[str] = Counter()
    for game in games:
        if isinstance(game, Healing):
            for name in game.names:
                del wounds[name]
        elif isinstance(game, Fight) and game.winners and game.rules.has("wounds"):
            wounds.update({player.name: player.wounds for player in game.players})
    return +wounds


def starting_cards(deck: int, wounds: int) -> int:
    return max(min(deck, _FEWEST_CARDS), deck - wounds)
