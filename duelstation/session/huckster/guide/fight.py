"""A practice fight with one lesson after another."""

from collections.abc import Collection, Hashable, Sequence

from duelstation.cards import Card, Wanted
from duelstation.devices.buttons import Button
from duelstation.games.events import EventKind
from duelstation.games.spoken import Speech
from duelstation.record import Action
from duelstation.session.camera.cameras import Source
from duelstation.session.core import Core, Match
from duelstation.session.huckster.fight_menus import PauseMenu
from duelstation.session.huckster.fight_mode import FightMode
from duelstation.session.huckster.guide import lessons
from duelstation.session.huckster.guide.checks import Checks
from duelstation.session.huckster.guide.lessons import IN_TURN, Lesson
from duelstation.session.huckster.guide.verdict import Verdicts
from duelstation.session.modes import Control, Controls, Row

_READING_SECONDS = 2.0  # before NEXT skips a lesson, so that a double press does not
_DEALING_SECONDS = 6.0  # to hear and read what is about to be dealt
_LAST_CARDS = 2  # which any hand takes
_DONE_BY = {lessons.HIT: "hit", lessons.DODGE: "dodge", lessons.UNDO: "undo"}


class GuidedFight(FightMode):
    """The buttons are a real fight's, but NEXT skips a lesson, so that no fault can stop it."""

    def __init__(self, core: Core, match: Match, checks: Checks) -> None:
        super().__init__(core, match)
        self._checks = checks
        # The real camera is used until it turns out that there are no cards to show it.
        self._dealer = self.practice_camera
        self.practice_camera = None
        self._place = 0
        self._taught = lessons.PACING
        self._taught_at = core.clock()
        self._staged_throw: int | None = None
        self._steps: set[int] = set()  # the ways that the hand has been stepped in this lesson

    @property
    def lesson(self) -> Lesson:
        prompt = self.prompt
        if prompt.is_over:
            return lessons.ENDING
        if self.is_pacing:
            return lessons.PACING
        if not prompt.has_begun:
            return lessons.CUT if prompt.awaits_cut(self.camera() is not None) else lessons.FIRST
        lesson = IN_TURN[self._place]
        return lessons.DEALT if lesson is lessons.SHOW and self.practice_camera else lesson

    def coaching(self) -> str:
        return self.lesson.words

    def controls(self) -> Controls:
        controls = super().controls()
        if self.prompt.is_over:
            controls.pop(Button.HIT, None)  # a rematch would have no guide
        elif self.prompt.has_begun and self._can_skip:
            label = "no cards" if self.lesson is lessons.SHOW else "skip"
            controls[Button.NEXT] = Control(label, self._skip, controls[Button.NEXT].held)
        elif self.lesson is lessons.CUT and not self.list.has_moved:
            controls[Button.NEXT] = Control("no cards", self.list.current.action)
        return controls

    def tick(self) -> Hashable:
        self._checks.watch(None if self.practice_camera else self.sight())
        is_showing = self.lesson in (lessons.SHOW, lessons.DEALT)
        if not is_showing:
            self._stop_dealing()
        elif self.camera() is None:
            self.practice_camera = self._dealer
        if self.lesson is lessons.LAST_THROW and self._staged_throw != self.prompt.throws:
            self._stage_last_throw()
        change = super().tick()
        if self.lesson is not self._taught:
            self._taught = self.lesson
            self._taught_at = self.stack.clock()
        return change, self._taught, self._can_skip

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        standing = super().spoken(just_said)
        is_drawing = EventKind.FIGHT_BEGUN in just_said  # "Draw!" is about to cut in
        if is_drawing or self.calls.question or EventKind.HINTED in just_said:
            return standing
        return *standing, *self.lesson.speech

    def camera_at_stand(self) -> Source | None:
        """It looks away from the hand that is to be stepped to."""
        is_stepping = self.prompt.has_begun and IN_TURN[self._place] is lessons.STEP
        return None if is_stepping else super().camera_at_stand()

    def cards_to_read(self) -> Wanted | None:
        is_early = self.stack.clock() - self._taught_at < _DEALING_SECONDS
        is_waiting = is_early or self._taught is not lessons.DEALT
        return None if self.practice_camera and is_waiting else super().cards_to_read()

    def take_read(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        super().take_read(cards, unsure)
        if len(cards) > 1 and not self.practice_camera:
            self._checks.note_hand_read()

    def act(self, action: Action) -> None:
        lesson = self.lesson
        super().act(action)
        has_hand = lesson in (lessons.SHOW, lessons.DEALT) and self.prompt.hand
        if has_hand or action.verb == _DONE_BY.get(lesson):
            self._go_on()

    def step_hand(self, step: int) -> None:
        super().step_hand(step)
        self._steps.add(step)
        if self.lesson is lessons.STEP and len(self._steps) == 2:
            self._go_on()

    def open_menu(self) -> None:
        super().open_menu()
        if self.lesson is lessons.PAUSE:
            self._go_on()

    def pause_menu(self) -> PauseMenu:
        return _Paused(self)

    def leave(self) -> None:
        super().leave()
        self._checks.has_asked_for_all = self._place >= IN_TURN.index(lessons.PAUSE)
        self.core.settings["duel.offer_guide"] = False
        self.stack.open(Verdicts(self._checks.findings()))

    def on_close(self) -> None:
        self._stop_dealing()

    @property
    def _can_skip(self) -> bool:
        has_stood = self.stack.clock() - self._taught_at >= _READING_SECONDS
        return has_stood and self.lesson is self._taught and not self.calls.question

    def _stop_dealing(self) -> None:
        if self.practice_camera:
            self.core.cameras.forget(self.practice_camera)
        self.practice_camera = None

    def _skip(self) -> None:
        if self.lesson is lessons.SHOW:
            self.practice_camera = self._dealer
        elif self.lesson is lessons.LAST_THROW:
            self.leave()
        else:
            self._checks.has_missed_hold |= self.lesson is lessons.PAUSE
            self._go_on()

    def _go_on(self) -> None:
        self._place += 1
        self._steps = set()

    def _stage_last_throw(self) -> None:
        prompt = self.prompt
        self._staged_throw = prompt.throws
        target = next(name for name in prompt.owners().values() if name != prompt.shower)
        self.act(Action.of("recount", target, _LAST_CARDS))
        if not prompt.hand:
            self.act(Action.of("hand", "high_card"))


class _Paused(PauseMenu):
    def choices(self) -> list[Row]:
        """A skill check would be stored."""
        return [row for row in super().choices() if row.label != "Skill check"]

    def coaching(self) -> str:
        return lessons.PAUSED.words

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return *super().spoken(just_said), *(() if self.list.has_moved else lessons.PAUSED.speech)
