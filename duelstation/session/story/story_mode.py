"""Answers any story game's prompts with the buttons, the camera or the station's own dealer."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from duelstation.cards import Card
from duelstation.devices.buttons import Button, Press
from duelstation.evening import KnownPack
from duelstation.games.results import Tale
from duelstation.games.story import (
    EDITION,
    LONGEST_NOTE,
    NOTE,
    RULING,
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
from duelstation.session.story.answer_buttons import button_of, buttons_for
from duelstation.session.story.keypad import CardPad, Keypad
from duelstation.session.story.side_menu import SideMenu
from duelstation.session.story.tale_pages import TalePages

Act = Callable[..., object]
_LONG_LIST = 16  # rows, past which HIT and DODGE leap through them
_WRITING_KEY = "/"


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
            return self._pad is None
        return isinstance(question, Text) or self._offers_to_deal

    @property
    def aside(self) -> str:
        """A line about the answer in hand."""
        if self.shows_list:
            return self.list.current.note
        if self.keypad and self.is_camera_on and not self.keypad.is_begun:
            return "Show it to the camera, or press its rank."
        return self.keypad.words if self.keypad else ""

    def controls(self) -> Controls:
        if self.keypad and self.keypad.is_begun:
            return self.keypad.controls()
        question = self.prompt.question
        controls = {Button.BACK: self._way_back()}
        if question is None:
            controls[Button.HIT] = Control("the story", self.opener(self._whole_story))
            if self.prompt.takes_notes:
                controls[Button.DODGE] = Control("write a line", self.open_writer)
            return controls | {Button.NEXT: Control("finish", self.leave)}
        if self.shows_list or (isinstance(question, Number) and not self.keypad):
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

    def write(self, words: str, about: str = "") -> None:
        """Adds the table's own line, and leaves the question and any half-keyed answer alone."""
        self.match.act(Action.of(NOTE, words, *filter(None, [about])))
        self.stack.tell("That line is kept for the chronicle.")

    def open_writer(self) -> None:
        about, question = self.prompt.invitation or ("", "A line for the chronicle")
        write = self._back_here(partial(self.write, about=about))
        self.stack.open(NameEntry(write, "", question, LONGEST_NOTE))

    def type(self, text: str) -> None:
        """A name is simply typed. A line needs its own key first, as some letters are buttons."""
        if text == _WRITING_KEY and self.prompt.takes_notes:
            self.open_writer()
        elif text == "\b":
            self._way_back().action()
        elif self.takes_text and text.strip():
            self.stack.open(NameEntry(self.answer, text))

    def take(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        self.core.cameras.dismiss()
        super().take(cards, unsure)

    def open_menu(self) -> None:
        story = self.match.latest.view
        assert isinstance(story, StoryView)
        question = "Void this game? Nothing in it will count."
        void = self.opener(Confirm, "Are you sure?", question, self._back_here(self.act, VOID))
        leaving = "This game waits there, while others are played."
        rows = [
            Row("Back to the game", self._back_here(), note=story.blurb),
            Row("Main menu", self.stack.go_home, note=leaving),
            Row("The story so far", self.show_story, note="All that has happened, as prose."),
            Row("How to play", self._show_help, note="The rules in short, and their credit."),
            *self._writing_rows(),
            Row("Void the game", void, note="It ends with no result."),
            settings_row(self.core),
        ]
        self.stack.open(SideMenu("Paused", rows))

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

    def _back_here(self, action: Act = lambda: None, *args: object) -> Act:
        """A callback that closes every menu over the game, and then acts."""

        def act(*more: object) -> None:
            self.stack.back_to(self)
            action(*args, *more)

        return act

    def _deal(self) -> None:
        while self.prompt.answers_itself:
            self.match.act(deal_or_roll(self.match.id, self.prompt))

    def _meet_question(self) -> None:
        self._asked_at = self.stack.clock()
        self._people: Sequence[str] = ()
        self._offers_to_deal = self.prompt.is_dealt
        self.keypad: Keypad[Any] | None = None
        self._pad: dict[Press, Option] | None = None
        self.is_camera_on = False
        self.takes_text = isinstance(self.prompt.question, Text)
        self.number = self.list.place = 0
        match self.prompt.question:
            case Number(allowed=numbers, usual=usual, is_pad=is_pad):
                self.number = usual
                others = [number for number in numbers if number != usual]  # which is on NEXT
                self.keypad = Keypad(others, self.answer) if is_pad else None
            case Roll(sides=sides):
                self.keypad = Keypad(range(1, sides + 1), self.answer)
            case Draw(allowed=allowed):
                self.keypad = CardPad(allowed, self.camera_pack, self.answer)
                self.is_camera_on = self.prompt.source("cards") == "camera"
            case Choice(likely=likely) as choice:
                self._pad = buttons_for(choice)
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
            return self._number_controls(question.allowed)
        controls = self.list.controls()
        if isinstance(question, Choice) and [o.word for o in question.options] == ["no", "yes"]:
            controls[Button.HIT] = Control("yes", partial(self.answer, "yes"))
            controls[Button.DODGE] = Control("no", partial(self.answer, "no"))
        elif len(self.list.rows()) > _LONG_LIST:
            controls |= self.list.leaps()
        return controls

    def _pad_controls(self, question: Prompt) -> Controls:
        """Each answer has a button. "More" has NEXT if that is free, or else MINUS and a hold."""
        more = Control("more", self._show_more)
        controls = {Button.HIT: Control("story so far", self.show_story), Button.MINUS: more}
        answers = dict(self._pad or {})
        if self.keypad:
            controls = self.keypad.controls()
            answers = {button_of(one)._replace(held=True): one for one in self._options(rare=False)}
        if isinstance(question, Number):
            answers[Press(Button.NEXT)] = Option(str(question.usual), f"Full: {question.usual}")
        for press, option in sorted(answers.items(), key=lambda pair: pair[0].held):
            control = Control(option.label, partial(self.answer, option.word))
            if press.held:
                control = controls[press.button]._replace(held=control)
            controls[press.button] = control
        if Button.NEXT in controls:
            return controls | {Button.NEXT: controls[Button.NEXT]._replace(held=more)}
        controls = {button: control for button, control in controls.items() if control != more}
        return controls | {Button.NEXT: self._harmless_more()}

    def _harmless_more(self) -> Control:
        """It opens on the way back, so that no run of presses on NEXT decides anything."""
        note = "NEXT does not answer this question, so that habit cannot decide it."
        back = Row("Back to the game", self._back_here(), note=note)
        return Control("more", partial(self._show_more, back))

    def _number_controls(self, allowed: range) -> Controls:
        def step(by: int) -> None:
            self.number = within(allowed, self.number + by)

        accept = Control("accept", lambda: self.answer(self.number))
        return number_controls(allowed, step) | {Button.NEXT: accept}

    def _answers(self) -> Sequence[Row]:
        match self.prompt.question:
            case Choice(is_weighty=True):
                more = Row("More…", self._harmless_more().action)
                return [more, *map(self._row, self._options(rare=False))]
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
        return Row(option.label, self._back_here(self.answer, option.word), note=option.note)

    def _idea_row(self, idea: str) -> Row:
        return Row(idea, partial(self.answer, idea), note="Pick one, or just type your own.")

    def _other_ways(self) -> list[Row]:
        """The ways to a card or a roll, besides keying it."""
        question = self.prompt.question
        rows = []
        if isinstance(question, Roll):
            rows.append(Row("Roll this one for us", self._back_here(self._by_chance)))
        elif isinstance(question, Draw):
            if question.stock:
                rows.append(Row("Deal this one for us", self._back_here(self._by_chance)))
            if self.core.cameras.working() and not self.is_camera_on:
                rows.append(Row("Use the camera", self._back_here(self._use_camera)))
        return rows

    def _by_chance(self) -> None:
        self.act(deal_or_roll(self.match.id, self.prompt))

    def _use_camera(self) -> None:
        self.is_camera_on = True
        self._offers_to_deal = False

    def _share(self, pack: KnownPack) -> None:
        self._shared_pack = pack
        if isinstance(self.keypad, CardPad):
            self.keypad.pack = pack

    def _show_more(self, *first: Row) -> None:
        rare = self._options(rare=True)
        ends = [option for option in rare if option.word == "end"]
        ways = self._other_ways()
        rows = [*first, *ways, *(self._row(option) for option in rare if option not in ends)]
        rows.append(Row("The story so far", self.show_story, note="All that has happened."))
        if self.match.latest.state.scene.seats:
            sheets = self.opener(lambda: TalePages.sheets(self._tale()))
            rows.append(Row("Everyone's sheets", sheets, note="Each character in full."))
        rows.append(Row("How to play", self._show_help, note="The rules in short."))
        rows += self._writing_rows()
        if isinstance(self.keypad, CardPad):
            packs = pack_rows(self.core, self._back_here(self._share))
            share = self.opener(Pick, "Which pack?", packs)
            rows.append(Row("Share one pack", share, note="Everyone draws from it, not their own."))
        # Ending the game comes last, where one step up the list finds it.
        self.stack.open(SideMenu("More", [*rows, *map(self._row, ends)]))

    def _writing_rows(self) -> list[Row]:
        note = "The chronicle is this story, written up for you to keep. Add your own words."
        row = Row("Write in the chronicle", self.open_writer, note=note)
        return [row] if self.prompt.takes_notes else []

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
        last = self.match.latest.standing
        is_bare = last is None or last.verb in (EDITION, RULING)
        if is_bare or self.match.latest.depth == self.match.opening:
            return self.back(action=self.abandon)
        if self.match.opening is None and self.prompt.is_opening:
            return self.back(action=self.stack.go_home)
        return self.back("undo the line" if last and last.verb == NOTE else "undo", self.undo)
