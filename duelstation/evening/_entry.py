"""One game in the history, and its result. An entry never changes, so any thread may read it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from duelstation.errors import DuelstationError
from duelstation.evening._player import name_key
from duelstation.games import SPECS, Play
from duelstation.games.results import LogLine, Move, Names, Result
from duelstation.games.spec import GameSpec
from duelstation.journal import KeptGame
from duelstation.record import UNDO, VOID, Action, parse_line


def spec_of(kept: KeptGame) -> GameSpec[Any]:
    """The stored game's spec, or an empty one for a game that this release does not know."""
    return SPECS.get(kept.game.lower()) or GameSpec()


@dataclass(frozen=True)
class Entry:
    """A past game. `credits` are its players' names as each correction gave them."""

    kept: KeptGame
    evening: int
    challenge: str | None = None
    seconds: int | None = None
    credits: tuple[Names, ...] = ()

    @property
    def spec(self) -> GameSpec[Any]:
        return spec_of(self.kept)

    def actions(self) -> list[Action]:
        """The game's lines, under the names that it now belongs to."""
        actions = [parse_line(line) or Action("") for line in self.kept.lines]
        return self.spec.with_players(actions, self.credits[-1]) if self.credits else actions

    def namings(self) -> list[Names]:
        """The players' true names as played, and after each correction."""
        return [self.spec.players(self.kept.lines), *self.credits]

    @cached_property
    def duellists(self) -> frozenset[str]:
        """The two players' name keys, found without replaying; empty for anything but a duel."""
        if self.spec.is_duel(self.kept.text):
            with suppress(DuelstationError):
                return frozenset(map(name_key, self.namings()[-1]))
        return frozenset()

    def moves(self) -> list[Move]:
        """Every move, replayed. Raises a DuelstationError if the rules refuse a stored line."""
        play, moves, standing = Play(self.kept.game), list[Move](), list[int]()
        for action in self.actions():
            before = play.state
            moves.append(Move(action, before, play.apply(action)))
            if action == UNDO:
                place = standing.pop()
                moves[place] = moves[place]._replace(undone=True)
            else:
                standing.append(len(moves) - 1)
        return moves

    def standing_moves(self) -> list[Move]:
        return [move for move in self.moves() if not move.undone and move.action != UNDO]

    def log(self) -> list[LogLine]:
        """The game told line by line, for anyone to read."""
        try:
            return self.spec.log(self.moves(), self.namings())
        except DuelstationError:
            return [LogLine(self.result.verdict)]

    @cached_property
    def result(self) -> Result:
        try:
            moves = self.standing_moves()
            state = moves[-1].after if moves else Play(self.kept.game).state
        except DuelstationError as error:
            return Result(self.kept.game, f"It cannot be replayed. {error}", status="unreadable")
        result = self.spec.result(state, moves)
        if moves and moves[-1].action == VOID:
            had_result = moves[-1].before.over and moves[-2].action != VOID
            return result._replace(status="void", verdict="Void", can_restore=had_result)
        return result if state.over else result._replace(status="unfinished", verdict="Unfinished")

    @property
    def can_correct(self) -> bool:
        return self.kept.closed and self.result.status != "unreadable"

    @property
    def can_void(self) -> bool:
        return self.can_correct and self.result.status != "void" and self.spec.can_be_voided
