"""Plays a story game's second edition: the station deals unasked, and most answers are a press."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from duelstation.devices.buttons import Button
from duelstation.games.story import NOTE, Choice, Draw, Option, Roll, SecondEditionPrompt, Text
from duelstation.record import UNDO, Action
from duelstation.session.modes.entries import NameEntry, number_controls
from duelstation.session.modes.menus import Pick, Row
from duelstation.session.modes.mode import Control, Controls
from duelstation.session.play.dealer import deal_or_roll
from duelstation.session.story.answer_buttons import MOST_ANSWERS, buttons_for
from duelstation.session.story.keypad import Keypad
from duelstation.session.story.story_mode import StoryMode
from duelstation.session.story.tale_pages import TalePages

_END = "end"  # the answer that ends a game comes last, where one step up the list finds it


class SecondEditionMode(StoryMode):
    @property
    def prompt(self) -> SecondEditionPrompt:
        return cast(SecondEditionPrompt, self.match.latest.prompt)

    def on_open(self) -> None:
        self._deal()  # a game that was stored by other means may stop before a deal
        super().on_open()

    @property
    def shows_list(self) -> bool:
        question = self.prompt.question
        if isinstance(question, Choice):
            return not question.is_pad or len(self._options(rare=False)) > MOST_ANSWERS
        return isinstance(question, Text)

    def controls(self) -> Controls:
        question, more = self.prompt.question, Control("more", self._show_more)
        if self.keypad and self.keypad.is_on_suit:
            return self.keypad.controls()
        controls = {Button.BACK: self._way_back()}
        if isinstance(question, Draw) and self.keypad:
            controls |= {Button.DODGE: more} | self._answer_controls() | self.keypad.controls()
        elif isinstance(question, Roll):
            faces = range(1, question.sides + 1)
            controls |= {Button.DODGE: more} | number_controls(faces, partial(self._step, faces))
            controls[Button.NEXT] = Control("rolled that", lambda: self.answer(self.number))
        elif isinstance(question, Choice) and not self.shows_list:
            controls[Button.HIT] = Control("story so far", self.show_story)
            controls |= {Button.MINUS: more} | self._answer_controls()
        elif question is None:
            controls[Button.HIT] = Control("the story", self._show_whole_story)
            return controls | {Button.NEXT: Control("finish", self.leave)}
        else:
            return super().controls()
        on_next = controls.get(Button.NEXT, more)
        return controls | {Button.NEXT: on_next._replace(held=more)}

    def _take(self, action: Action) -> None:
        """An answer and all that is dealt for it are saved as one, and undone as one."""
        with self._games.journal.together():
            self.match.act(action)
            while action == UNDO and self.prompt.answers_itself:
                self.match.act(UNDO)
            self._deal()

    def _deal(self) -> None:
        while self.prompt.answers_itself:
            self.match.act(deal_or_roll(self.match.id, self.prompt))

    def _meet_question(self) -> None:
        super()._meet_question()
        question = self.prompt.question
        self.keypad = Keypad(question.allowed, self.answer) if isinstance(question, Draw) else None
        if isinstance(question, Roll):
            self.number = (question.sides + 1) // 2
        elif isinstance(question, Choice) and self.shows_list:
            words = [option.word for option in self._options(rare=False)]
            self.list.place = words.index(question.likely) if question.likely in words else 0

    def _options(self, rare: bool) -> list[Option]:
        question = self.prompt.question
        options = question.options if isinstance(question, Choice | Draw) else ()
        return [option for option in options if option.listed and option.is_rare == rare]

    def _answer_controls(self) -> Controls:
        question = self.prompt.question
        likely = question.likely if isinstance(question, Choice) else ""
        answers = {
            press: Control(option.label, partial(self.answer, option.word))
            for press, option in buttons_for(self._options(rare=False), likely).items()
        }
        return {
            press.button: control._replace(held=answers.get(press._replace(held=True)))
            for press, control in answers.items()
            if not press.held
        }

    def _row(self, option: Option) -> Row:
        return Row(option.label, partial(self.answer, option.word), note=option.note)

    def _answers(self) -> Sequence[Row]:
        if isinstance(question := self.prompt.question, Choice) and question.verb != "setup":
            return [*map(self._row, self._options(rare=False) + self._options(rare=True))]
        return super()._answers()

    def _show_more(self) -> None:
        question, rare = self.prompt.question, self._options(rare=True)
        rows = [self._row(option) for option in rare if option.word != _END]
        if isinstance(question, Roll):
            rows.insert(0, Row("Roll this one for us", self._by_chance))
        elif isinstance(question, Draw):
            if question.stock:
                rows.insert(0, Row("Deal this one for us", self._by_chance))
            if self._cameras.working() and not self.is_camera_on:
                rows.append(Row("Use the camera", partial(setattr, self, "is_camera_on", True)))
        rows.append(Row("The story so far", self.show_story, note="All that has happened."))
        if self.match.latest.state.scene.seats:
            sheets = self.opener(lambda: TalePages.sheets(self.tale()))
            rows.append(Row("Everyone's sheets", sheets, note="Each character in full."))
        write = self.opener(NameEntry, lambda words: self.act(Action.of(NOTE, words)))
        note = "A line in your own words, from a keyboard or the organiser's page."
        rows.append(Row("Write in the chronicle", write, note=note))
        rows += [self._row(option) for option in rare if option.word == _END]
        self.stack.open(Pick("More", rows))

    def _show_whole_story(self) -> None:
        self.stack.open(TalePages.whole("The story", self.tale()))

    def _way_back(self) -> Control:
        """A line that was inherited is never undone, nor one that was typed voided unasked."""
        if self.match.latest.depth == (self.match.opening or 1):  # the first names the edition
            return self.back(action=self.abandon)
        if self.match.opening is None and self.prompt.is_opening:
            return self.back(action=self.stack.go_home)
        return self.back("undo", self.undo)
