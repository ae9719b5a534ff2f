"""Answers any story game's prompts with the buttons, the camera or the station's own dealer."""

import math
from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.cards import DECK, Card, card_name
from duelstation.devices.buttons import Button
from duelstation.games.results import Tale
from duelstation.games.story import Choice, Draw, Number, Roll, StoryPrompt, Text
from duelstation.record import Action
from duelstation.session.camera.cameras import Source
from duelstation.session.modes.entries import NameEntry, number_controls, within
from duelstation.session.modes.menus import LazyRows, Pick, Row, RowList
from duelstation.session.modes.mode import Control, Controls
from duelstation.session.modes.paged import Page, Pages
from duelstation.session.play.dealer import deal_or_roll
from duelstation.session.play.game_mode import GameMode
from duelstation.session.story.keypad import Keypad
from duelstation.session.story.tale_pages import TalePages

_LONG_LIST = 16  # rows, past which HIT and DODGE leap through them


class StoryMode(GameMode[StoryPrompt]):
    """The answers are rows of a `list`, or else a `number`."""

    keypad: Keypad | None = None
    _people: Sequence[str] = ()

    def on_open(self) -> None:
        self.list = RowList(self._answers)
        self._meet_question()

    @property
    def seconds_left(self) -> int | None:
        question = self.prompt.question
        if not isinstance(question, Choice) or not question.seconds:
            return None
        return max(0, math.ceil(question.seconds - (self.stack.clock() - self._asked_at)))

    @property
    def shows_list(self) -> bool:
        return not isinstance(self.prompt.question, Number)

    def controls(self) -> Controls:
        question, controls = self.prompt.question, {Button.BACK: self._way_back()}
        if self.prompt.draws:
            controls[Button.HIT] = Control("story so far", self.show_story)
        if isinstance(question, Number):
            controls |= number_controls(question.allowed, partial(self._step, question.allowed))
            return controls | {Button.NEXT: Control("accept", lambda: self.answer(self.number))}
        if isinstance(question, Choice) and [o.word for o in question.options] == ["no", "yes"]:
            controls[Button.HIT] = Control("yes", partial(self.answer, "yes"))
            controls[Button.DODGE] = Control("no", partial(self.answer, "no"))
        elif len(self.list.rows()) > _LONG_LIST:
            controls |= self.list.leaps()
        return controls | self.list.controls()

    def act(self, action: Action) -> None:
        before = self.prompt.question
        self._take(action)
        after, place = self.prompt.question, self.list.place
        self._meet_question()
        is_asked_again = before and after and before.verb == after.verb
        # The next player is often near the last on the roster.
        if is_asked_again and (self._people or isinstance(after, Choice) and after.is_switches):
            self.list.place = place
        self.stack.tell("")

    def _take(self, action: Action) -> None:
        super().act(action)

    def answer(self, value: object) -> None:
        self.act(self.prompt.answer(value))

    def take(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        self._cameras.dismiss()
        super().take(cards, unsure)

    def show_help(self) -> None:
        self.stack.open(Pages([Page(*page) for page in self.prompt.how_to_play]))

    def tale(self) -> Tale:
        tale = self.match.tale()
        assert tale is not None
        return tale

    def show_story(self) -> None:
        self.stack.open(TalePages.so_far(self.tale(), self.match.latest.state.scene.notes))

    def ideas(self) -> list[str]:
        """What the question suggests, after any people whom it could mean."""
        question = self.prompt.question
        return [*self._people, *question.suggestions] if isinstance(question, Text) else []

    def camera(self) -> Source | None:
        return super().camera() if self.is_camera_on else None

    def tick(self) -> Hashable:
        return super().tick(), self.seconds_left

    def _meet_question(self) -> None:
        question = self.prompt.question
        self.number = question.usual if isinstance(question, Number) else 0
        self.is_camera_on = isinstance(question, Draw) and self.prompt.source("cards") == "camera"
        self.list.place, self._asked_at, self._people = 0, self.stack.clock(), ()
        if isinstance(question, Text) and question.is_person:
            renamed = map(self._games.evening.roster.todays_name, question.taken)
            taken = set(map(str.casefold, (*question.taken, *renamed, *question.suggestions)))
            self._people = [n for n in self._games.usual_players() if n.casefold() not in taken]

    def _answers(self) -> Sequence[Row]:
        match self.prompt.question:
            case Choice(options=options, verb=verb):
                listed = (option for option in options if option.listed)
                rows = [Row(o.label, partial(self.answer, o.word), note=o.note) for o in listed]
                return [*rows, Row("How to play", self.show_help)] if verb == "setup" else rows
            case Text(suggestions=ideas):
                first, *others = map(self._idea_row, ideas)
                rows = [first, Row("Type your own…", self.opener(NameEntry, self.answer)), *others]
                return LazyRows((), self._people, self._idea_row, rows)
            case Roll(sides=sides):
                faces = [Row(f"Rolled {n}", partial(self.answer, n)) for n in range(1, sides + 1)]
                roll = Row("Roll it for us", self._by_chance)
                return [roll, *faces] if self.prompt.source("dice") == "station" else [*faces, roll]
            case Draw() as draw:
                return self._ways_to_draw(draw)
        return [Row("Finish", self.leave)]

    def _idea_row(self, idea: str) -> Row:
        return Row(idea, partial(self.answer, idea))

    def _ways_to_draw(self, draw: Draw) -> list[Row]:
        rows = [Row("Key the card", partial(self._key_card, draw))]
        if draw.stock:
            place = 0 if self.prompt.source("cards") == "station" else 1
            rows.insert(place, Row("Deal it for us", self._by_chance))
        if self._cameras.working() and not self.is_camera_on:
            rows.append(Row("Use the camera", partial(setattr, self, "is_camera_on", True)))
        return rows

    def _key_card(self, draw: Draw) -> None:
        if len(draw.allowed) < len(DECK):
            rows = [Row(card_name(card), partial(self.answer, card)) for card in draw.allowed]
            self.stack.open(Pick("Which card?", rows))
        else:
            self.key_cards("Which card?")

    def _by_chance(self) -> None:
        self.act(deal_or_roll(self.match.id, self.prompt))

    def _way_back(self) -> Control:
        """BACK's meaning. An inherited line is never undone, nor a typed one voided unasked."""
        step, opening, question = self.match.latest, self.match.opening, self.prompt.question
        if step.standing is None or step.depth == opening:
            return self.back(action=self.abandon)
        if opening is None and isinstance(question, Choice) and step.standing.verb in question.also:
            return self.back(action=self.stack.go_home)
        return self.back("undo", self.undo)

    def _step(self, allowed: range, step: int) -> None:
        self.number = within(allowed, self.number + step)
