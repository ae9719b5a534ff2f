"""One game in the history, and its result. An entry never changes, so any thread may read it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from duelstation.errors import DuelstationError
from duelstation.evening.player import name_key
from duelstation.evening.result_cache import ResultCache
from duelstation.games import SPECS, Play
from duelstation.games.results import LogLine, Move, Names, Result, Tale
from duelstation.games.spec import GameSpec
from duelstation.journal import KeptGame
from duelstation.record import UNDO, VOID, Action, parse_line


def spec_of(kept: KeptGame) -> GameSpec[Any]:
    """The stored game's spec, or an empty one for a game that this release does not know."""
    return SPECS.get(kept.game.lower()) or GameSpec()


@dataclass(frozen=True)
class Entry:
    """A past game. `credits` are its players' names as each correction gave them.

    `renamed` pairs any of the last of those names with what that same player is called now.
    `added` are the lines that corrections have put after those played: `void`, or `undo` of that.
    """

    kept: KeptGame
    evening: int
    challenge: str | None = None
    seconds: int | None = None
    credits: tuple[Names, ...] = ()
    renamed: tuple[tuple[str, str], ...] = ()
    added: tuple[str, ...] = ()
    is_away: bool = False
    cache: ResultCache = field(default_factory=ResultCache, compare=False, repr=False)

    @property
    def spec(self) -> GameSpec[Any]:
        return spec_of(self.kept)

    def actions(self) -> list[Action]:
        """The game's lines, under the names that it now belongs to."""
        actions = [parse_line(line) or Action("") for line in self.kept.lines + self.added]
        if self.credits or self.renamed:
            return self.spec.with_players(actions, self.players)
        return actions

    def namings(self) -> list[Names]:
        """The players' true names as played, and after each correction."""
        played: Names = ()
        with suppress(DuelstationError):
            played = self.spec.players(self.kept.lines)
        return [played, *self.credits]

    @cached_property
    def players(self) -> Names:
        """The true names of those whom it belongs to, as they are spelt now."""
        renamed = dict(self.renamed)
        return tuple(renamed.get(name, name) for name in self.namings()[-1])

    def transfers(self) -> list[Names]:
        """The namings, with today's spellings in the last."""
        return [*self.namings()[:-1], self.players]

    @cached_property
    def duellists(self) -> frozenset[str]:
        """The two players' name keys, found without replaying; empty for anything but a duel."""
        is_duel = self.spec.is_duel(self.kept.text)
        return frozenset(map(name_key, self.players) if is_duel else ())

    @property
    def is_walkover(self) -> bool:
        verbs = [line.partition(" ")[0] for line in self.kept.lines[:3]]
        return verbs == ["fighter", "fighter", "yield"]

    def moves(self) -> list[Move]:
        """Every move, replayed. Raises a DuelstationError if the rules refuse a stored line."""
        play = Play(self.kept.game)
        moves: list[Move] = []
        standing: list[int] = []  # the places of those that are not undone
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
        if self.result.status == "unreadable":
            return [LogLine(self.result.verdict)]
        if tale := self.tale():
            return tale.as_log()
        return self.spec.log(self.moves(), self.transfers())

    def tale(self) -> Tale | None:
        """A story game in prose, with its characters."""
        if not self.spec.has_tale or self.result.status == "unreadable":
            return None
        return self.spec.tale(self.standing_moves())

    @property
    def result(self) -> Result:
        corrections = self.credits, self.renamed, self.added
        return self.cache.result(self.evening, self.kept, corrections, self._replayed)

    def _replayed(self) -> Result:
        if self.kept.is_damaged:
            return Result(self.kept.game, "It was damaged on the disk.", status="unreadable")
        try:
            return self._result_of(self.standing_moves())
        except Exception as error:  # one spoilt game must not take the history with it
            return Result(self.kept.game, f"It cannot be replayed. {error}", status="unreadable")

    def _result_of(self, moves: list[Move]) -> Result:
        state = moves[-1].after if moves else Play(self.kept.game).state
        result = self.spec.result(state)
        if moves and moves[-1].action == VOID:
            had_result = bool(moves[-1].before.over and moves[-2].action != VOID)
            return result._replace(status="void", verdict="Void", can_restore=had_result)
        return result if state.over else result._replace(status="unfinished", verdict="Unfinished")

    @property
    def can_correct(self) -> bool:
        return self.kept.closed and self.result.status != "unreadable"

    @property
    def can_void(self) -> bool:
        return self.can_correct and self.result.status != "void" and self.spec.can_be_voided

    @property
    def can_credit(self) -> bool:
        return self.can_correct and self.spec.has_standings


def can_replay(kept: KeptGame) -> bool:
    return Entry(kept, 1).result.status != "unreadable"
