"""Answers any story game's prompts with the buttons, the camera or the station's own dealer."""

import math
from collections.abc import Hashable, Sequence
from functools import partial

from duelstation._session.cameras import Source
from duelstation._session.dealer import deal_or_roll
from duelstation._session.entries import NameEntry, number_controls, within
from duelstation._session.game_mode import GameMode
from duelstation._session.menus import Pick, Row, RowList
from duelstation._session.modes import Control, Controls
from duelstation._session.pages import Page, Pages
from duelstation.cards import DECK, Card, card_name
from duelstation.devices.buttons import Button
from duelstation.games.story import Choice, Draw, Number, Roll, StoryPrompt, Text
from duelstation.record import Action


class StoryMode(GameMode[StoryPrompt]):
    page_count = 1  # of the story so far; only the screen can tell how much fits on one

    def on_open(self) -> None:
        self.list = RowList(self._answers)
        self._meet_question()

    @property
    def seconds_left(self) -> int | None:
        question = self.prompt.question
        if not isinstance(question, Choice) or not question.seconds:
            return None
        return max(0, math.ceil(question.seconds - (self.stack.clock() - self._asked_at)))

    def controls(self) -> Controls:
        question, controls = self.prompt.question, {Button.BACK: self._way_back()}
        if self.page_count > 1:
            controls[Button.HIT] = Control("read back", partial(self._turn_page, 1))
            controls[Button.DODGE] = Control("read on", partial(self._turn_page, -1))
        if isinstance(question, Number):
            controls |= number_controls(question.allowed, partial(self._step, question.allowed))
            return controls | {Button.NEXT: Control("accept", lambda: self.answer(self.number))}
        if isinstance(question, Choice) and [o.word for o in question.options] == ["no", "yes"]:
            controls[Button.HIT] = Control("yes", partial(self.answer, "yes"))
            controls[Button.DODGE] = Control("no", partial(self.answer, "no"))
        return controls | self.list.controls()

    def act(self, action: Action) -> None:
        before = self.prompt.question
        super().act(action)
        after = self.prompt.question
        is_asked_again = before and after and before.verb == after.verb
        if not (is_asked_again and isinstance(after, Choice) and after.is_switches):
            self.list.place = 0
        self._meet_question()
        self.stack.tell("")

    def answer(self, value: object) -> None:
        self.act(self.prompt.answer(value))

    def take(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        self._cameras.dismiss()
        super().take(cards, unsure)

    def show_help(self) -> None:
        self.stack.open(Pages([Page(*page) for page in self.prompt.how_to_play]))

    def camera(self) -> Source | None:
        return super().camera() if self.is_camera_on else None

    def tick(self) -> Hashable:
        return super().tick(), self.seconds_left, self.page_count

    def _meet_question(self) -> None:
        question = self.prompt.question
        self.number = question.usual if isinstance(question, Number) else 0
        self.is_camera_on = isinstance(question, Draw) and self.prompt.source("cards") == "camera"
        self.pages_back, self._asked_at = 0, self.stack.clock()

    def _answers(self) -> list[Row]:
        match self.prompt.question:
            case Choice(options=options, verb=verb):
                listed = (option for option in options if option.listed)
                rows = [Row(o.label, partial(self.answer, o.word), note=o.note) for o in listed]
                return [*rows, Row("How to play", self.show_help)] if verb == "setup" else rows
            case Text(suggestions=ideas):
                first, *others = (Row(idea, partial(self.answer, idea)) for idea in ideas)
                return [first, Row("Type your own…", self.opener(NameEntry, self.answer)), *others]
            case Roll(sides=sides):
                faces = [Row(f"Rolled {n}", partial(self.answer, n)) for n in range(1, sides + 1)]
                roll = Row("Roll it for us", self._by_chance)
                return [roll, *faces] if self.prompt.source("dice") == "station" else [*faces, roll]
            case Draw() as draw:
                return self._ways_to_draw(draw)
        return [Row("Finish", self.leave)]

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

    def _turn_page(self, step: int) -> None:
        self.pages_back = within(range(self.page_count), self.pages_back + step)
