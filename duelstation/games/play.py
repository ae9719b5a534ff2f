"""The list of games, and one of them in play, with its undo."""

from typing import Any

from duelstation.errors import RuleError, quoted
from duelstation.games.base import State, expect
from duelstation.games.results import Move, Tale
from duelstation.games.spec import GameSpec
from duelstation.record import Action

SPECS: dict[str, GameSpec[Any]] = {}  # by name, in the order of the menu
_KEPT_WHOLE = 32  # the latest states; one before them is folded until an undo reaches it


def register(spec: GameSpec[Any]) -> None:
    """Adds a game to the menu, the history and the commands."""
    SPECS[spec.name] = spec


class Play:
    """One game: the actions that still stand, and the state after each."""

    def __init__(self, game: str) -> None:
        self.game = game.lower()
        if self.game not in SPECS:
            raise RuleError(f"{quoted(game)} is not a game; the games are {', '.join(SPECS)}.")
        self._states: list[State] = [SPECS[self.game].new_game()]
        self._standing: list[Action] = []

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def last_action(self) -> Action | None:
        """What an undo would take back."""
        return self._standing[-1] if self._standing else None

    def tale(self) -> Tale | None:
        """The game so far as prose, if it tells a story."""
        return SPECS[self.game].tale([*map(Move, self._standing, self._states, self._states[1:])])

    def apply(self, action: Action) -> State:
        """Take the action, or raise a DuelstationError and change nothing."""
        if action.verb == "undo":
            expect(action, "", 0)
            if not self._standing:
                raise RuleError("There is nothing to undo in this game.")
            self._states.pop()
            self._standing.pop()
            self._states[-1] = self.state.unfolded()
        else:
            self._states.append(self.state.apply(action))
            self._standing.append(action)
            if len(self._states) >= _KEPT_WHOLE:
                self._states[-_KEPT_WHOLE] = self._states[-_KEPT_WHOLE].folded()
        return self.state
