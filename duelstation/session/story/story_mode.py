"""Answers any story game's prompts with the buttons, the camera or the station's own dealer."""

import math
from collections.abc import Hashable, Sequence
from functools import partial

from duelstation.cards import Card
from duelstation.devices.buttons import Button
from duelstation.evening import KnownPack
from duelstation.games.results import Tale
from duelstation.games.story import (
    NOTE,
    Choice,
    Draw,
    Number,
    Option,
    Prompt,
    Roll,
    StoryPrompt,
    StoryView,
    Text,
)
from duelstation.record import UNDO, VOID, Action
from duelstation.session.camera.cameras import Source
from duelstation.session.modes import (
    Confirm,
    Control,
    Controls,
    LazyRows,
    NameEntry,
    Page,
    Pick,
    Row,
    RowList,
    TextPages,
    number_controls,
    within,
)
from duelstation.session.pack_pick import pack_rows
from duelstation.session.play.dealer import deal_or_roll
from duelstation.session.play.game_mode import GameMode
from duelstation.session.settings_menu import settings_row
from duelstation.session.story.answer_buttons import MOST_ANSWERS, buttons_for
from duelstation.session.story.keypad import Keypad
from duelstation.session.story.tale_pages import TalePages

_LONG_LIST = 16  # rows, past which HIT and DODGE leap through them


class StoryMode(GameMode[StoryPrompt]):
    """A question is answered from a `list`, with a `number`, on a `keypad`, or with one press."""

    def on_open(self) -> None:
        self._shared_pack: KnownPack | None = None
        self._deal()  # a game that was stored by other means may stop before a deal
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
        question = self.prompt.question
        if isinstance(question, Choice):
            return not question.is_pad or len(self._options(rare=False)) > MOST_ANSWERS
        return isinstance(question, Text) or self._offers_to_deal

    def controls(self) -> Controls:
        if self.keypad and self.keypad.is_on_suit:
            return self.keypad.controls()
        question = self.prompt.question
        controls = {Button.BACK: self._way_back()}
        if question is None:
            controls[Button.HIT] = Control("the story", self.opener(self._whole_story))
            return controls | {Button.NEXT: Control("finish", self.leave)}
        if self.shows_list or isinstance(question, Number):
            if self.prompt.draws:
                controls[Button.HIT] = Control("story so far", self.show_story)
            return controls | self._list_or_number_controls(question)
        return controls | self._pad_controls(question)

    def act(self, action: Action) -> None:
        before = self.prompt.question
        # An answer and all that is dealt for it are saved as one, and undone as one.
        with self.core.games.journal.together():
            self.match.act(action)
            while action == UNDO and self.prompt.answers_itself:
                self.match.act(UNDO)
            self._deal()
        after = self.prompt.question
        place = self.list.place
        self._meet_question()
        is_asked_again = before and after and before.verb == after.verb
        is_switches = isinstance(after, Choice) and after.is_switches
        if is_asked_again and (is_switches or self._people):  # the next player is often near
            self.list.place = place
        self.stack.tell("")

    def answer(self, value: object) -> None:
        self.act(self.prompt.answer(value))

    def take(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        self.core.cameras.dismiss()
        super().take(cards, unsure)

    def open_menu(self) -> None:
        story = self.match.latest.view
        assert isinstance(story, StoryView)
        question = "Void this game? Nothing in it will count."
        void = self.opener(Confirm, "Are you sure?", question, partial(self.act, VOID))
        leaving = "This game waits there, while others are played."
        rows = [
            Row("Back to the game", lambda: None, note=story.blurb),
            Row("Main menu", self.stack.go_home, note=leaving),
            Row("The story so far", self.show_story, note="All that has happened, as prose."),
            Row("How to play", self._show_help, note="The rules in short, and their credit."),
            Row("Void the game", void, note="It ends with no result."),
            settings_row(self.core),
        ]
        self.stack.open(Pick("Paused", rows))

    def show_story(self) -> None:
        self.stack.open(TalePages.so_far(self._tale(), self.match.latest.state.scene.notes))

    def ideas(self) -> list[str]:
        """What the question suggests, after any people whom it could mean."""
        question = self.prompt.question
        return [*self._people, *question.suggestions] if isinstance(question, Text) else []

    def pack_of(self, name: str) -> KnownPack:
        return self._shared_pack or super().pack_of(name)

    def camera_at_stand(self) -> Source | None:
        return super().camera_at_stand() if self.is_camera_on else None

    def tick(self) -> Hashable:
        return super().tick(), self.seconds_left

    def _deal(self) -> None:
        while self.prompt.answers_itself:
            self.match.act(deal_or_roll(self.match.id, self.prompt))

    def _meet_question(self) -> None:
        self._asked_at = self.stack.clock()
        self._people: Sequence[str] = ()
        self._offers_to_deal = self.prompt.is_dealt
        self.keypad: Keypad | None = None
        self.is_camera_on = False
        self.number = self.list.place = 0
        match self.prompt.question:
            case Number(usual=usual):
                self.number = usual
            case Roll(sides=sides):
                self.number = (sides + 1) // 2
            case Draw(allowed=allowed):
                self.keypad = Keypad(allowed, self.camera_pack, self.answer)
                self.is_camera_on = self.prompt.source("cards") == "camera"
            case Choice(likely=likely):
                words = [option.word for option in self._options(rare=False)]
                self.list.place = words.index(likely) if likely in words else 0
            case Text(is_person=True, taken=taken, suggestions=suggestions):
                renamed = map(self.core.evening.roster.todays_name, taken)
                used = set(map(str.casefold, (*taken, *renamed, *suggestions)))
                usual_players = self.core.games.usual_players()
                self._people = [name for name in usual_players if name.casefold() not in used]

    def _options(self, rare: bool) -> list[Option]:
        question = self.prompt.question
        options = question.options if isinstance(question, Choice | Draw) else ()
        return [option for option in options if option.listed and option.is_rare == rare]

    def _list_or_number_controls(self, question: Prompt) -> Controls:
        if isinstance(question, Number):
            return self._number_controls(question.allowed, "accept")
        controls = self.list.controls()
        if isinstance(question, Choice) and [o.word for o in question.options] == ["no", "yes"]:
            controls[Button.HIT] = Control("yes", partial(self.answer, "yes"))
            controls[Button.DODGE] = Control("no", partial(self.answer, "no"))
        elif len(self.list.rows()) > _LONG_LIST:
            controls |= self.list.leaps()
        return controls

    def _pad_controls(self, question: Prompt) -> Controls:
        """Each answer has a button. "More" has one that is left over, and a held NEXT."""
        more = Control("more", self._show_more)
        if self.keypad:
            controls = {Button.DODGE: more} | self._answer_controls("") | self.keypad.controls()
        elif isinstance(question, Roll):
            faces = range(1, question.sides + 1)
            controls = {Button.DODGE: more} | self._number_controls(faces, "rolled that")
        else:
            assert isinstance(question, Choice)
            controls = {Button.HIT: Control("story so far", self.show_story), Button.MINUS: more}
            controls |= self._answer_controls(question.likely)
        return controls | {Button.NEXT: controls.get(Button.NEXT, more)._replace(held=more)}

    def _number_controls(self, allowed: range, label: str) -> Controls:
        def step(by: int) -> None:
            self.number = within(allowed, self.number + by)

        accept = Control(label, lambda: self.answer(self.number))
        return number_controls(allowed, step) | {Button.NEXT: accept}

    def _answer_controls(self, likely: str) -> Controls:
        answers = {
            press: Control(option.label, partial(self.answer, option.word))
            for press, option in buttons_for(self._options(rare=False), likely).items()
        }
        return {
            press.button: control._replace(held=answers.get(press._replace(held=True)))
            for press, control in answers.items()
            if not press.held
        }

    def _answers(self) -> Sequence[Row]:
        match self.prompt.question:
            case Choice(verb=verb):
                rows = [*map(self._row, self._options(rare=False) + self._options(rare=True))]
                return [*rows, Row("How to play", self._show_help)] if verb == "setup" else rows
            case Text(suggestions=ideas):
                first, *others = map(self._idea_row, ideas)
                rows = [first, Row("Type your own…", self.opener(NameEntry, self.answer)), *others]
                return LazyRows((), self._people, self._idea_row, rows)
        by_hand = partial(setattr, self, "_offers_to_deal", False)
        chance, *camera = self._other_ways()
        return [chance, Row("Key it", by_hand), *camera]

    def _row(self, option: Option) -> Row:
        return Row(option.label, partial(self.answer, option.word), note=option.note)

    def _idea_row(self, idea: str) -> Row:
        return Row(idea, partial(self.answer, idea))

    def _other_ways(self) -> list[Row]:
        """The ways to a card or a roll, besides keying it."""
        question = self.prompt.question
        rows = []
        if isinstance(question, Roll):
            rows.append(Row("Roll this one for us", self._by_chance))
        elif isinstance(question, Draw):
            if question.stock:
                rows.append(Row("Deal this one for us", self._by_chance))
            if self.core.cameras.working() and not self.is_camera_on:
                rows.append(Row("Use the camera", self._use_camera))
        return rows

    def _by_chance(self) -> None:
        self.act(deal_or_roll(self.match.id, self.prompt))

    def _use_camera(self) -> None:
        self.is_camera_on = True
        self._offers_to_deal = False

    def _share(self, pack: KnownPack) -> None:
        self._shared_pack = pack
        if self.keypad:
            self.keypad.pack = pack

    def _show_more(self) -> None:
        rare = self._options(rare=True)
        ends = [option for option in rare if option.word == "end"]
        ways = self._other_ways()
        rows = [*ways, *(self._row(option) for option in rare if option not in ends)]
        rows.append(Row("The story so far", self.show_story, note="All that has happened."))
        if self.match.latest.state.scene.seats:
            sheets = self.opener(lambda: TalePages.sheets(self._tale()))
            rows.append(Row("Everyone's sheets", sheets, note="Each character in full."))
        if not self.prompt.is_first_edition:
            write = self.opener(NameEntry, lambda words: self.act(Action.of(NOTE, words)))
            note = "A line in your own words, from a keyboard or the organiser's page."
            rows.append(Row("Write in the chronicle", write, note=note))
        if self.keypad:
            share = self.opener(Pick, "Which pack?", pack_rows(self.core, self._share))
            rows.append(Row("Share one pack", share, note="Everyone draws from it, not their own."))
        # Ending the game comes last, where one step up the list finds it.
        self.stack.open(Pick("More", [*rows, *map(self._row, ends)]))

    def _show_help(self) -> None:
        self.stack.open(TextPages([Page(*page) for page in self.prompt.how_to_play]))

    def _whole_story(self) -> TalePages:
        return TalePages.whole("The story", self._tale())

    def _tale(self) -> Tale:
        tale = self.match.tale()
        assert tale is not None
        return tale

    def _way_back(self) -> Control:
        """BACK's meaning. An inherited line is never undone, nor a typed one voided unasked."""
        if self.prompt.is_dealt and not self._offers_to_deal:  # keying was chosen in its place
            return self.back(action=self._meet_question)
        edition_lines = 0 if self.prompt.is_first_edition else 1
        if self.match.latest.depth == (self.match.opening or edition_lines):
            return self.back(action=self.abandon)
        if self.match.opening is None and self.prompt.is_opening:
            return self.back(action=self.stack.go_home)
        return self.back("undo", self.undo)
