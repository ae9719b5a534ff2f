"""A story game, as the rest of the station knows it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from duelstation.cards import JOKER, Card, Wanted
from duelstation.errors import DuelstationError
from duelstation.games.events import Event, EventKind
from duelstation.games.results import Move, Names, Result
from duelstation.games.spec import (
    GamePrompt,
    GameSpec,
    GameView,
    Simulation,
    names_after,
    stored_names_after,
)
from duelstation.games.story._board import Board
from duelstation.games.story._prompts import Draw, Roll
from duelstation.games.story._random_play import play_at_random
from duelstation.games.story._state import Story
from duelstation.games.story._table import Table
from duelstation.record import Action


@dataclass(frozen=True, kw_only=True)
class StoryView(GameView):
    blurb: str
    board: Board
    question: str


class StoryPrompt(GamePrompt):
    """The script's `question`, and how this table likes its cards and dice."""

    def __init__(self, story: Story) -> None:
        self.question, self.is_over, self.draws = story.prompt, story.over, story.chances
        self.source, self.how_to_play = story.source, story.how_to_play
        if isinstance(story.prompt, Draw):
            self.cards = Wanted(1, jokers=int(JOKER in story.prompt.allowed), exact=True)

    def answer(self, value: object) -> Action:
        assert self.question is not None
        return Action.of(self.question.verb, value)

    def take(self, cards: Sequence[Card], unsure: frozenset[int]) -> Action:
        return self.answer(cards[0])


class StorySpec(GameSpec[Story]):
    """Makes a whole game of a script. `name` is for records and the command line."""

    can_be_simulated = True
    prompt = staticmethod(StoryPrompt)

    def __init__(self, name: str, script: type[Table], *, is_campaign: bool = False) -> None:
        self.name, self._script, self.is_campaign = name, script, is_campaign

    def new_game(self) -> Story:
        return Story.begin(self._script)

    def menu_entry(self) -> tuple[str, str]:
        return self._title_and_blurb

    @cached_property
    def _title_and_blurb(self) -> tuple[str, str]:
        try:
            return self._script.words()["title"], self._script.words()["blurb"]
        except DuelstationError as error:  # a faulty text file must not break the menu
            return self.name.title(), str(error)

    def view(self, state: Story, last: Action | None) -> StoryView:
        ending = "Void: no result." if state.voided else "The end."
        return StoryView(
            title=state.title,
            summary=state.board.status,
            warning=state.board.warning,
            blurb=state.blurb,
            board=state.board,
            question=state.prompt.question if state.prompt else ending,
        )

    def events(self, before: Story, after: Story, action: Action) -> list[Event]:
        kinds = [*after.events]
        if after.over:
            kinds.append(EventKind.STORY_ENDED)
        elif isinstance(before.prompt, Draw | Roll):
            kinds.append(EventKind.DRAWN)
        return [] if after.voided else list(map(Event, kinds))

    def undo_event(self, before: Story, after: Story, undone: Action) -> Event:
        return Event(EventKind.UNDONE, f"Undone: {undone}")

    def legacy(self, state: Story) -> Sequence[Action] | None:
        return state.legacy if state.over and not state.voided else None

    def result(self, state: Story, moves: Sequence[Move]) -> Result:
        winners = tuple(state.report().get("winners", ()))
        verdict = f"{', '.join(winners)} won" if winners else "Finished"
        return Result(state.title, verdict, tuple(p.name for p in state.board.panels), winners)

    def players(self, lines: Sequence[str]) -> Names:
        """In a game that does not ask how many play, the names are characters', not people's."""
        return stored_names_after(lines, "name") if stored_names_after(lines, "players") else ()

    def with_players(self, actions: list[Action], names: Names) -> list[Action]:
        new = dict(zip(names_after(actions, "name"), names, strict=False))
        return [Action(verb, tuple(new.get(arg, arg) for arg in args)) for verb, args in actions]

    def random_games(self, simulation: Simulation) -> Iterator[list[Action]]:
        options = simulation.hit_rate, simulation.players, simulation.boss_decks
        if simulation.rules or options != (None, None, None):
            raise DuelstationError(
                "--hit-rate, --players, --boss-decks and --rule are for huckster only."
            )
        chance = random.Random(simulation.seed)
        for _ in range(simulation.games):
            yield [action for action, _ in play_at_random(self.new_game(), chance)]

    def statistics(self, simulation: Simulation) -> tuple[str, dict[str, float]]:
        games = simulation.games
        mean = sum(map(len, self.random_games(simulation))) / games
        words = f"{games} games ended, in {mean:.1f} actions on average."
        return words, {"games": games, "mean_actions": mean}
