"""Answers any story game's prompts with the buttons, the camera or the station's own dealer."""

import math
import random
from collections.abc import Hashable
from functools import cache, partial

import pygame

from duelstation._look import theme
from duelstation._session.cameras import Source
from duelstation._session.match import Match, Step
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.entry import CardEntry, NameEntry
from duelstation._ui.match_screen import MatchScreen
from duelstation._ui.preview import draw_preview
from duelstation._ui.screen import BODY_BOTTOM, Control, Controls, Desk
from duelstation._ui.settings_menu import SettingsMenu
from duelstation._ui.story import board
from duelstation._ui.widgets import Confirm, Page, Pages, Pick, Row, RowList
from duelstation.cards import DECK, JOKER, card_name
from duelstation.devices.buttons import Button
from duelstation.errors import DuelstationError
from duelstation.games import CAMPAIGNS, STORIES
from duelstation.games.story import Choice, Draw, Number, Roll, Story, Text, random_answer
from duelstation.record import Action
from duelstation.vision import Locked, Wanted

_PROMPT_WIDTH = 292


@cache
def story_games() -> list[tuple[str, str, str]]:
    """Each game's name, title and blurb. One whose data is faulty says so instead."""

    def describe(game: str) -> tuple[str, str, str]:
        try:
            story = STORIES[game]()
        except DuelstationError as error:
            return game, game.title(), str(error)
        return game, story.title, story.blurb

    return [describe(game) for game in STORIES]


def begin_story(desk: Desk, game: str) -> "StoryScreen":
    """A campaign's unended game is resumed instead, so that its characters never fork."""
    unended = (m for m in desk.library.waiting if m.game == game and not m.latest.state.over)
    match = next(unended, None) if game in CAMPAIGNS else None
    return StoryScreen(desk, match or desk.library.begin(game, desk.library.legacy(game)))


def _story(step: Step) -> Story:
    assert isinstance(step.state, Story)
    return step.state


class StoryScreen(MatchScreen):
    def __init__(self, desk: Desk, match: Match) -> None:
        super().__init__(desk, match)
        self.list = RowList(self._answers)
        self._pages = 1
        self._prompt_picture: pygame.Surface | None = None
        self._meet_prompt()

    @property
    def story(self) -> Story:
        return _story(self.match.latest)

    def _meet_prompt(self) -> None:
        prompt = self.story.prompt
        self._number = prompt.usual if isinstance(prompt, Number) else 0
        self._camera_on = isinstance(prompt, Draw) and self.story.source("cards") == "camera"
        self._pages_back, self._since = 0, self.desk.clock()

    def act(self, action: Action) -> None:
        before = self.story.prompt
        super().act(action)
        after = self.story.prompt
        # On a list of switches the cursor stays where it was.
        if not (
            before and after and before.verb == after.verb and before.verb in ("setup", "fighters")
        ):
            self.list.place = 0
        self._meet_prompt()
        self.desk.tell("")

    def _answer(self, value: object) -> None:
        assert self.story.prompt is not None
        self.act(Action.of(self.story.prompt.verb, value))

    def _by_chance(self) -> None:
        """Seeded by the game and the number of the draw, so that undo gives no second chance."""
        assert self.story.prompt is not None
        self.act(
            random_answer(self.story.prompt, random.Random(f"{self.match.id} {self.story.chances}"))
        )

    def _answers(self) -> list[Row]:
        story, desk = self.story, self.desk
        match story.prompt:
            case Choice(options=options, verb=verb):
                rows = [
                    Row(o.label, partial(self._answer, o.word), note=o.note)
                    for o in options
                    if o.listed
                ]
                return rows + [Row("How to play", self._show_help)] * (verb == "setup")
            case Text(suggestions=ideas):
                typing = Row("Type your own…", lambda: desk.open(NameEntry(desk, self._answer)))
                first, *others = (Row(idea, partial(self._answer, idea)) for idea in ideas)
                return [first, typing, *others]
            case Roll(sides=sides):
                faces = [Row(f"Rolled {n}", partial(self._answer, n)) for n in range(1, sides + 1)]
                rolling = [Row("Roll it for us", self._by_chance)]
                return rolling + faces if story.source("dice") == "station" else faces + rolling
            case Draw(stock=stock) as prompt:
                rows = [Row("Key the card", partial(self._key_card, prompt))]
                if stock:
                    rows.insert(
                        story.source("cards") != "station", Row("Deal it for us", self._by_chance)
                    )
                if desk.feed() and not self._camera_on:
                    rows.append(Row("Use the camera", partial(setattr, self, "_camera_on", True)))
                return rows
        return [Row("Finish", self._leave)]

    def _key_card(self, prompt: Draw) -> None:
        if len(prompt.allowed) < len(DECK):
            rows = [Row(card_name(card), partial(self._answer, card)) for card in prompt.allowed]
            self.desk.open(Pick(self.desk, "Which card?", rows))
        else:
            wanted = Wanted(1, jokers=JOKER in prompt.allowed)
            self.desk.open(
                CardEntry(
                    self.desk, "Which card?", wanted, "off", lambda cards: self._answer(*cards)
                )
            )

    def _way_back(self) -> Control:
        """An inherited character is never undone, and a typed one is never voided unasked."""
        step, opening = self.match.latest, self.match.opening
        if step.standing is None or step.depth == opening:
            return self.back(action=self.abandon)
        if step.standing.verb == "character" and opening is None:
            return self.back(action=self.desk.go_home)
        return self.back("undo", self.undo)

    def controls(self) -> Controls:
        prompt, controls = self.story.prompt, {Button.BACK: self._way_back()}
        if self._pages > 1:
            controls[Button.HIT] = Control("read back", partial(self._turn_page, 1))
            controls[Button.DODGE] = Control("read on", partial(self._turn_page, -1))
        if isinstance(prompt, Number):
            steps = {Button.PLUS: 1, Button.MINUS: -1} | (
                {Button.HIT: 10, Button.DODGE: -10} if len(prompt.allowed) > 20 else {}
            )
            controls |= {
                button: Control(f"{n:+}", partial(self._step, prompt, n))
                for button, n in steps.items()
            }
            return controls | {Button.NEXT: Control("accept", lambda: self._answer(self._number))}
        if isinstance(prompt, Choice) and [option.word for option in prompt.options] == [
            "no",
            "yes",
        ]:
            controls[Button.HIT] = Control("yes", partial(self._answer, "yes"))
            controls[Button.DODGE] = Control("no", partial(self._answer, "no"))
        return controls | self.list.controls()

    def _step(self, prompt: Number, step: int) -> None:
        self._number = max(prompt.allowed[0], min(prompt.allowed[-1], self._number + step))

    def _turn_page(self, step: int) -> None:
        self._pages_back = max(0, min(self._pages - 1, self._pages_back + step))

    def _leave(self) -> None:
        self.finish()
        self.desk.go_home()

    def _show_help(self) -> None:
        self.desk.open(Pages(self.desk, [Page(*page) for page in self.story.how_to_play]))

    def open_menu(self) -> None:
        desk = self.desk
        void = Confirm(
            desk,
            "Are you sure?",
            "Void this game? Nothing in it will count.",
            partial(self.act, Action("void")),
        )
        rows = [
            Row("Back to the game", lambda: None, note=self.story.blurb),
            Row("Main menu", desk.go_home, note="This game waits there, while others are played."),
            Row("How to play", self._show_help, note="The rules in short, and their credit."),
            Row("Void the game", partial(desk.open, void), note="It ends with no result."),
            Row("Settings", lambda: desk.open(SettingsMenu(desk)), note="Sound, turns and odds."),
        ]
        desk.open(Pick(desk, "Paused", rows))

    def source(self) -> Source | None:
        return self.desk.feed() if self._camera_on else None

    def wanted(self) -> Wanted | None:
        prompt = self.story.prompt
        return (
            Wanted(1, jokers=JOKER in prompt.allowed, exact=True)
            if isinstance(prompt, Draw)
            else None
        )

    def take(self, locked: Locked) -> None:
        self.desk.watcher.dismiss()
        self._answer(*locked.cards)

    def announce(self, step: Step) -> None:
        if step.undone:
            self.desk.tell(f"Undone: {step.undone}")
            self.desk.sound.tone("undo")
        elif step.state.over:
            self.desk.sound.tone("win")
        elif isinstance(step.before, Story) and isinstance(step.before.prompt, Draw | Roll):
            self.desk.sound.tone("lock")

    def _seconds_left(self) -> int | None:
        prompt = self.story.prompt
        if not isinstance(prompt, Choice) or not prompt.seconds:
            return None
        return max(0, math.ceil(prompt.seconds - (self.desk.clock() - self._since)))

    def tick(self) -> Hashable:
        return super().tick(), self._seconds_left(), self._pages

    def warning(self) -> str:
        return super().warning() or _story(self.match.shown).board.warning

    def draw(self, canvas: Canvas) -> None:
        story = _story(self.match.shown)
        area = Box(8, 4, canvas.area.w - 16, BODY_BOTTOM - 6)
        board.draw_header(canvas, story.title, story.board, area.strip(0, 42))
        left, right = area.strip(46, area.h - 46).split(area.w - _PROMPT_WIDTH - 8, 8)
        below = board.draw_panels(canvas, story.board.panels, left)
        if story.board.entries:
            self._pages = board.draw_entries(canvas, story.board.entries, below, self._pages_back)
        else:
            self._pages = 1
            canvas.panel(below)
            canvas.paragraph(story.blurb, below.inset(30, 10), 26, theme.DUST)
        # The answers belong to the latest state, so their last picture stands in until it is saved.
        place = canvas.pixels(right)
        if self.match.is_settled:
            self._draw_prompt(canvas, story, right)
            self._prompt_picture = canvas.surface.subsurface(place).copy()
        elif self._prompt_picture:
            canvas.surface.blit(self._prompt_picture, place)

    def _draw_prompt(self, canvas: Canvas, story: Story, area: Box) -> None:
        question = (
            story.prompt.question
            if story.prompt
            else "Void: no result."
            if story.voided
            else "The end."
        )
        canvas.panel(area.strip(0, 96), lit=True)
        canvas.paragraph(question, area.inset(12).strip(8, 80), 22)
        rest, seconds = area.strip(102, area.h - 102), self._seconds_left()
        if isinstance(story.prompt, Number):
            canvas.text(str(self._number), rest.strip(20, 150), 140, theme.BRASS, theme.POSTER)
            allowed = story.prompt.allowed
            canvas.text(f"{allowed[0]} to {allowed[-1]}", rest.strip(186, 30), 20, theme.DUST)
            return
        foot = rest.strip(84, rest.h - 84)
        if seconds is not None:
            canvas.text(str(seconds) if seconds else "Time!", foot, 120, theme.EMBER, theme.POSTER)
        elif self._camera_on:
            sight = self.sight()
            draw_preview(
                canvas, foot.strip(0, foot.h - 24), sight, "" if self.source() else "No camera"
            )
            canvas.text(sight.hint if sight else "", foot.strip(foot.h - 22, 22), 18, theme.EMBER)
        elif any(row.note for row in self._answers()):
            canvas.paragraph(self.list.current.note, rest.strip(162, rest.h - 162), 17, theme.DUST)
            rest = rest.strip(0, 160)
        self.list.draw(canvas, rest)
