"""One game in the history, and its result. An entry never changes, so any thread may read it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from duelstation.errors import DuelstationError
from duelstation.evening._player import name_key
from duelstation.games import Play, State
from duelstation.games.huckster import Check, Fight, Healing
from duelstation.games.story import Story
from duelstation.journal import KeptGame
from duelstation.poker import Hand
from duelstation.record import UNDO, Action, parse_line

_NAMING_VERBS = frozenset(
    "fighter boss talent hide cut first aim hit flourish recount yield".split()
)
Names = tuple[str, ...]


class Move(NamedTuple):
    """An action, the states on either side of it, and whether an undo took it back."""

    action: Action
    before: State
    after: State
    undone: bool = False

    @property
    def is_throw(self) -> bool:
        before, after = self.before, self.after
        return (
            isinstance(before, Fight) and isinstance(after, Fight) and after.throws > before.throws
        )


class Tally(NamedTuple):
    """What one player did in a fight."""

    name: str
    won: bool
    throws: int = 0
    hits: int = 0
    best: Hand | None = None


class Result(NamedTuple):
    """`status` is finished, unfinished, void or unreadable. A hidden name is ??? throughout."""

    status: str
    title: str
    names: Names = ()
    winners: Names = ()
    verdict: str = ""
    tallies: tuple[Tally, ...] = ()
    can_restore: bool = False
    state: Fight | Healing | None = None


@dataclass(frozen=True)
class Entry:
    """`credits` are the fighters' names as each correction gave them; the last one stands."""

    kept: KeptGame
    evening: int
    challenge: str | None = None
    seconds: int | None = None
    credits: tuple[Names, ...] = ()

    def actions(self) -> list[Action]:
        """The game's lines, under the names that it now belongs to."""
        actions = self._as_played()
        if not self.credits:
            return actions
        pairs = list(zip(_fighters(actions), self.credits[-1], strict=False))
        names = {old.casefold(): new for old, new in pairs} | dict(pairs)

        def credited(action: Action) -> Action:
            if action.verb not in _NAMING_VERBS or not action.args:
                return action
            old, *rest = action.args
            return Action(action.verb, (names.get(old) or names.get(old.casefold(), old), *rest))

        return [*map(credited, actions)]

    def namings(self) -> list[Names]:
        """The fighters' true names as played, and after each correction."""
        joining = (line for line in self.kept.lines if line.startswith(("fighter ", "boss ")))
        return [_fighters([*filter(None, map(parse_line, joining))]), *self.credits]

    @cached_property
    def duellists(self) -> frozenset[str]:
        """Their name keys, found without replaying; empty for anything but a duel."""
        if self.kept.game == "huckster" and "\nboss " not in f"\n{self.kept.text}":
            with suppress(DuelstationError):
                return frozenset(map(name_key, self.namings()[-1]))
        return frozenset()

    def moves(self) -> list[Move]:
        """Raises a DuelstationError if the stored lines cannot be replayed."""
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

    @cached_property
    def result(self) -> Result:
        try:
            moves = standing_moves(self.moves())
            state = moves[-1].after if moves else Play(self.kept.game).state
        except DuelstationError as error:
            return Result("unreadable", self.kept.game, verdict=f"It cannot be replayed. {error}")
        result = _describe(state, moves)
        if getattr(state, "voided", False):
            last = moves[-1].before
            can_restore = last.over and not getattr(last, "voided", False)
            return result._replace(status="void", verdict="Void", can_restore=can_restore)
        return result if state.over else result._replace(status="unfinished", verdict="Unfinished")

    @property
    def can_correct(self) -> bool:
        return self.kept.closed and self.result.status != "unreadable"

    @property
    def can_void(self) -> bool:
        return self.can_correct and self.result.status != "void" and self.kept.game != "healing"

    def _as_played(self) -> list[Action]:
        return [parse_line(line) or Action("") for line in self.kept.lines]


def standing_moves(moves: list[Move]) -> list[Move]:
    return [move for move in moves if not move.undone and move.action != UNDO]


def _fighters(actions: list[Action]) -> Names:
    joined = (a.args[0] for a in actions if a.verb in ("fighter", "boss") and a.args)
    return tuple(dict.fromkeys(joined))


def _describe(state: State, moves: list[Move]) -> Result:
    match state:
        case Fight():
            sides = [" and ".join(f.public_name for f in side) for side in state.sides]
            winners = tuple(state.fighter(name).public_name for name in state.winners)
            slim = tuple(fighter._replace(shown=()) for fighter in state.fighters)
            return Result(
                "finished",
                " v ".join(sides),
                tuple(fighter.public_name for fighter in state.fighters),
                winners,
                "The party won" if len(winners) > 1 else f"{''.join(winners)} won",
                tuple(_tallies(state, moves)),
                state=replace(state, fighters=slim, cuts=(), outcome=None),
            )
        case Check():
            who = f": {state.player}" if state.player else ""
            verdict = "Passed" if state.passed else "Failed"
            names = (state.player,) if state.player else ()
            return Result("finished", f"Skill check{who}", names, verdict=verdict)
        case Healing():
            title = f"Healing: {', '.join(state.names)}"
            return Result("finished", title, state.names, verdict="Healed", state=state)
    assert isinstance(state, Story)
    winners = tuple(state.report().get("winners", ()))
    verdict = f"{', '.join(winners)} won" if winners else "Finished"
    return Result(
        "finished", state.title, tuple(p.name for p in state.board.panels), winners, verdict
    )


def _tallies(fight: Fight, moves: list[Move]) -> Iterator[Tally]:
    """A hit is one on the other side. A Royal Flush that wins on show is a hand, not a throw."""
    states = [move.after for move in moves if move.is_throw]
    outcomes = [state.outcome for state in states if isinstance(state, Fight) and state.outcome]
    for player in fight.players:
        if player.name_hidden:
            continue
        own = [outcome for outcome in outcomes if outcome.thrower == player.name]
        side = fight.side_of(player.name)
        yield Tally(
            player.name,
            player.name in fight.winners,
            sum(outcome.call != "royal" for outcome in own),
            sum(o.call == "hit" and fight.side_of(o.target) != side for o in own),
            max((outcome.throw.hand for outcome in own if outcome.throw), default=None),
        )
