"""All that the rest of the station knows of a game."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from duelstation.cards import Card, Wanted
from duelstation.games.base import State, show_action
from duelstation.games.events import Event, EventKind
from duelstation.games.results import CORRECTIONS, LogLine, Move, Names, Result, Tale
from duelstation.games.spoken import Speech
from duelstation.record import Action, parse_line

S = TypeVar("S", bound=State)


@dataclass(frozen=True, kw_only=True)
class GameView:
    """A game as anyone may see it. The screen and the pages draw each subclass in its own way."""

    title: str
    summary: str
    warning: str = ""
    names: Names = ()  # those that the voice may have to say


class GamePrompt:
    """What a game needs next. The session gives each subclass its own use of the buttons."""

    is_over = False
    cards: Wanted | None = None  # what may be shown or keyed now
    stand_in_count: int | None = None  # where their number is a secret, the one to show instead
    camera_side: int | None = 0  # None if a camera cannot help
    deck: str | None = None  # the house rule of that name, if the game keeps its own
    shower = ""  # the true name of whoever shows cards now, which is not for display

    @cached_property
    def lines_to_say(self) -> Speech:
        """Names and a GM's lines, which the voice may want soon."""
        return ()

    def owners(self) -> Mapping[Hashable, str]:
        """The true names of those whose cards the view may hold, by what it knows them as."""
        return {}

    def take(self, cards: Sequence[Card], unsure: frozenset[int]) -> Action:
        """The action that gives these cards to the game."""
        return show_action(cards, unsure)

    def hands(self) -> "list[Offer]":
        """Each hand that could be named now, weakest first."""
        return []

    def step_hand(self, step: int) -> Action | None:
        """Names the next hand up (1) or down (-1). With none shown, either names the lowest."""
        return None

    def masked(self, text: str) -> str:
        """A refusal by the rules, without any hidden name."""
        return text


class Offer(NamedTuple):
    """An action that the referee may choose, in words that anyone may read."""

    label: str
    action: Action
    note: str = ""
    speech: Speech = ()


class Odds(NamedTuple):
    first_side_wins: float
    hits: str  # the share of throws that it assumes will hit, like "50%"


class Simulation(NamedTuple):
    """What the `simulate` command was asked for."""

    games: int
    seed: int | None = None
    hit_rate: float | None = None
    players: int | None = None
    boss_decks: int | None = None
    rules: Sequence[str] = ()
    boss_hit_rate: float | None = None


class GameSpec(Generic[S]):
    """One kind of game. Each subclass answers for its own, so that nothing asks which it is."""

    name = ""  # in records and the journal
    look = ""  # names its own colours, type and sounds
    is_campaign = False  # each game begins where the last of its kind ended
    can_be_voided = True
    can_be_simulated = False
    has_standings = False
    has_tale = False  # it is told as prose, in place of a log
    log_title = "Step by step"

    def new_game(self) -> S:
        raise NotImplementedError

    def menu_entry(self) -> tuple[str, str] | None:
        """A title and a blurb for the main menu, if the game needs no set-up screen."""
        return None

    def view(self, state: S, last: Action | None, /) -> GameView | None:
        """What anyone may see, after the `last` action that stands."""
        return None

    def prompt(self, state: S, /) -> GamePrompt:
        return GamePrompt()

    def events(self, before: S, after: S, action: Action) -> list[Event]:
        return []

    def undo_event(self, before: S, after: S, undone: Action) -> Event:
        return Event(EventKind.UNDONE)

    def odds(self, state: S, hit_rate: float) -> Odds | None:
        """The first side's chance of winning, where that may be shown. It is slow."""
        return None

    def fighters(self, state: S, /) -> Names:
        """Those who can be in no other fight while this game is played."""
        return ()

    def legacy(self, state: S) -> Sequence[Action] | None:
        """The opening lines that the next game inherits from this one, if it passes any on."""
        return None

    def opening(self, legacy: Sequence[Action]) -> list[Action]:
        """The lines that a new game begins with, given what it inherits."""
        return list(legacy)

    def new_campaign(self, number: int) -> list[Action]:
        """What takes the place of a legacy, in a campaign's first game."""
        return []

    def result(self, state: S, /) -> Result:
        """How it ended, from the moves that stand."""
        raise NotImplementedError

    def log(self, moves: Sequence[Move], namings: Sequence[Names]) -> list[LogLine]:
        """Every move in words. `namings` are its players as played, and after each correction."""
        return [
            LogLine(str(move.action), "", move.action.verb in CORRECTIONS, move.undone)
            for move in moves
        ]

    def tale(self, moves: Sequence[Move]) -> Tale | None:
        """The moves that stand as prose, if the game tells a story."""
        return None

    def throws(self, moves: Sequence[Move]) -> Iterator[Sequence[object]]:
        """A row for each throw, for the export of that name."""
        return iter(())

    # These four read a stored game's lines, since replaying thousands of games is slow.

    def players(self, lines: Sequence[str]) -> Names:
        """The true names of the people who played it."""
        return ()

    def with_players(self, actions: list[Action], names: Names) -> list[Action]:
        """The same game, played by these."""
        return actions

    def is_duel(self, text: str) -> bool:
        """Whether it can answer a challenge."""
        return False

    def bears_on_wounds(self, text: str) -> bool:
        return False

    def random_games(self, simulation: Simulation) -> Iterator[list[Action]]:
        raise NotImplementedError

    def statistics(self, simulation: Simulation) -> tuple[str, dict[str, float]]:
        """How random games turn out, in words and as JSON fields."""
        raise NotImplementedError


def names_after(actions: Iterable[Action], *verbs: str) -> Names:
    """The word after any of these verbs, each once, in order."""
    return tuple(dict.fromkeys(args[0] for verb, args in actions if verb in verbs and args))


def stored_names_after(lines: Sequence[str], *verbs: str) -> Names:
    """The same from a stored game, of which only those lines are parsed."""
    starts = tuple(f"{verb} " for verb in verbs)
    actions = (parse_line(line) for line in lines if line.startswith(starts))
    return names_after(filter(None, actions), *verbs)
