"""A story game, as the rest of the station knows it."""

import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from duelstation.cards import JOKER, Card, Wanted
from duelstation.errors import DuelstationError, in_a_row
from duelstation.games.events import Event, EventKind
from duelstation.games.results import Move, Names, Paragraph, Result, Tale
from duelstation.games.spec import (
    GamePrompt,
    GameSpec,
    GameView,
    Simulation,
    names_after,
    stored_names_after,
)
from duelstation.games.story.prompts import Choice, Draw, Roll
from duelstation.games.story.random_play import play_at_random
from duelstation.games.story.scene import Scene
from duelstation.games.story.second_edition import RULING
from duelstation.games.story.state import EDITION, NOTE, Story
from duelstation.games.story.table import Table
from duelstation.games.story.tale import paragraphs_of, sheet_of
from duelstation.record import Action


@dataclass(frozen=True, kw_only=True)
class StoryView(GameView):
    blurb: str
    question: str
    scene: Scene


class StoryPrompt(GamePrompt):
    """The script's `question`, and how this table likes its cards and dice."""

    def __init__(self, story: Story) -> None:
        self.question = story.prompt
        self.is_over = story.over
        self.draws = story.chances
        self.source = story.source
        self.how_to_play = story.how_to_play
        self.is_dealt = story.is_dealt
        self.answers_itself = story.answers_itself
        self.is_opening = story.is_opening
        self.takes_notes = story.edition > 1 and not story.voided
        self.invitation = story.scene.invitation if self.takes_notes else None
        self._pieces = story.scene.stage.pieces
        if isinstance(story.prompt, Draw):
            self.cards = Wanted(1, jokers=int(JOKER in story.prompt.allowed), exact=True)
            self.shower = story.prompt.drawer

    def owners(self) -> Mapping[Hashable, str]:
        return {piece.drawer: piece.drawer for piece in self._pieces}

    def answer(self, value: object) -> Action:
        assert self.question is not None
        return Action.of(self.question.verb, value)

    def take(self, cards: Sequence[Card], unsure: frozenset[int]) -> Action:
        return self.answer(cards[0])


class StorySpec(GameSpec[Story]):
    """Makes a whole game of a script, and of each later edition of it.

    `name` is for records and the command line. New games are of the last edition.
    """

    can_be_simulated = True
    has_tale = True
    log_title = "The story"

    def __init__(
        self, name: str, script: type[Table], *later: type[Table], is_campaign: bool = False
    ) -> None:
        self.name = name
        self.look = script.look
        self.is_campaign = is_campaign
        self._editions = (script, *later)

    def new_game(self) -> Story:
        return Story.begin(*self._editions)

    def opening(self, legacy: Sequence[Action]) -> list[Action]:
        script = self._editions[-1]
        if script.edition == 1:
            return list(legacy)
        rulings = (Action.of(RULING, name) for name in script.words().get("rulings", ()))
        return [Action.of(EDITION, script.edition), *rulings, *legacy]

    def prompt(self, state: Story, /) -> StoryPrompt:
        return StoryPrompt(state)

    def menu_entry(self) -> tuple[str, str]:
        try:
            words = self._editions[0].words()
        except DuelstationError as error:  # a faulty text file must not break the menu
            return self.name.title(), str(error)
        return words["title"], words["blurb"]

    def view(self, state: Story, last: Action | None) -> StoryView:
        ending = "Void: no result." if state.voided else "The end."
        return StoryView(
            title=state.title,
            summary=state.status,
            warning=state.warning,
            blurb=state.blurb,
            question=state.prompt.question if state.prompt else ending,
            scene=state.scene,
        )

    def events(self, before: Story, after: Story, action: Action) -> list[Event]:
        kinds = [*after.events]
        if after.over and not before.over:
            kinds.append(EventKind.STORY_ENDED)
        elif after.chances > before.chances and not self.look:
            kinds.append(EventKind.DRAWN)
        elif after.chances > before.chances:
            is_die = isinstance(before.prompt, Roll)
            kinds.append(EventKind.DIE_ROLLED if is_die else EventKind.CARD_TURNED)
        return [] if after.voided else [Event(kind, look=self.look) for kind in kinds]

    def undo_event(self, before: Story, after: Story, undone: Action) -> Event:
        words = "a line in the chronicle" if undone.verb == NOTE else " ".join(undone.args)
        if isinstance(after.prompt, Choice | Draw):
            options = after.prompt.options
            words = next((option.label for option in options if option.word == words), words)
        return Event(EventKind.UNDONE, f"Undone: {words or undone.verb}")

    def legacy(self, state: Story) -> Sequence[Action] | None:
        return state.legacy if state.over and not state.voided else None

    def result(self, state: Story) -> Result:
        winners = tuple(state.report().get("winners", ()))
        verdict = f"{in_a_row(winners)} won" if winners else "Finished"
        return Result(state.title, verdict, state.names, winners, campaign=state.campaign)

    def tale(self, moves: Sequence[Move]) -> Tale:
        states: list[Story] = [move.after for move in moves] or [self.new_game()]
        paragraphs = paragraphs_of(passage for state in states for passage in state.told)
        if states[-1].voided:
            paragraphs += (Paragraph("This game was declared void."),)
        elif not states[-1].over:
            so_far = "The story stops here, for now." if paragraphs else "Nothing has happened yet."
            paragraphs += (Paragraph(so_far),)
        seats = [*states[-1].scene.seats, *(seat for state in states for seat in state.departed)]
        return Tale(self.look, paragraphs, tuple(dict.fromkeys(map(sheet_of, seats))))

    def players(self, lines: Sequence[str]) -> Names:
        """In a game that does not ask how many play, the names are characters', not people's."""
        return stored_names_after(lines, "name") if stored_names_after(lines, "players") else ()

    def with_players(self, actions: list[Action], names: Names) -> list[Action]:
        new = dict(zip(names_after(actions, "name"), names, strict=False))
        # A player renamed in the middle of a game may have been entered again under the new name.
        if len({name.casefold() for name in new.values()}) < len({*map(str.casefold, new)}):
            return actions
        return [Action(verb, tuple(new.get(arg, arg) for arg in args)) for verb, args in actions]

    def random_games(self, simulation: Simulation) -> Iterator[list[Action]]:
        if simulation != Simulation(simulation.games, simulation.seed):
            raise DuelstationError(
                "Hit rates, --players, --boss-decks and --rule are for huckster only."
            )
        chance = random.Random(simulation.seed)
        for _ in range(simulation.games):
            opening = self.opening([])
            story = reduce(Story.apply, opening, self.new_game())
            yield [*opening, *(action for action, _ in play_at_random(story, chance))]

    def statistics(self, simulation: Simulation) -> tuple[str, dict[str, float]]:
        games = simulation.games
        mean = sum(map(len, self.random_games(simulation))) / games
        words = f"{games} games ended, in {mean:.1f} actions on average."
        return words, {"games": games, "mean_actions": mean}
