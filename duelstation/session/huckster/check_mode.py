"""What the buttons do in a skill check."""

import math
from collections.abc import Collection, Hashable
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import CheckPrompt
from duelstation.games.spoken import Speech, show_cards
from duelstation.record import Action
from duelstation.session.core import Step
from duelstation.session.modes import Control, Controls
from duelstation.session.play.game_mode import GameMode
from duelstation.session.play.order import Order
from duelstation.session.view import DARK, Glow, Glows, Show

_STEP_SECONDS = 4.0  # a hand that is not stepped again for this long is the one that was meant


class CheckMode(GameMode[CheckPrompt]):
    """A check's verdict is given once, when its hand is settled: at once if cards were shown."""

    is_by_ear = True

    def on_open(self) -> None:
        self._settles_at = math.inf
        self._verdict = Order()

    def on_press(self) -> None:
        self._verdict.interrupt(self.stack.clock())

    def on_close(self) -> None:
        if unheard := self._verdict.repeat(self.stack.clock()):
            self.stack.announce(Event(EventKind.TOLD, speech=unheard))

    @property
    def _is_settled(self) -> bool:
        return self._settles_at == math.inf

    def controls(self) -> Controls:
        controls = self.hand_controls()
        if not self.prompt.is_over:
            key = Control("key the cards", partial(self.key_cards, "Key the cards"))
            return controls | {Button.NEXT: key, Button.BACK: self.back("cancel", self.abandon)}
        controls[Button.BACK] = self.back("undo", self.undo)
        if not self._is_settled:
            return controls | {Button.NEXT: Control("that hand", self._settle)}
        controls[Button.HIT] = Control("another check", self._another)
        return controls | {Button.NEXT: Control("finish", self.finish)}

    def act(self, action: Action) -> None:
        super().act(action)
        self._settles_at = math.inf
        self._verdict = Order()
        if self.prompt.has_hand:
            self._settles_at = self.stack.clock() + (_STEP_SECONDS if self.prompt.is_named else 0)

    def give_hand(self, action: Action) -> None:
        self.act(action)
        self._settles_at = self.stack.clock()

    def events_of(self, step: Step) -> list[Event]:
        events = step.events()
        if step is self.match.latest and self.stack.clock() >= self._settles_at:
            events.append(self._give_verdict())
        return events

    def tick(self) -> Hashable:
        if self.stack.clock() >= self._settles_at and self.match.is_settled:
            self._settle()
        return super().tick()

    def spoken_title(self) -> Speech:
        return ("Skill check.",)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        if not self.prompt.has_hand:
            if EventKind.HINTED in just_said:
                return ()
            how = () if self.camera() else ("Step to it with plus.",)
            return *self.prompt.say_terms(), show_cards(self.prompt.cards.cards), *how
        if EventKind.UNDONE in just_said:
            return self.prompt.say_hand()
        return self._verdict.repeat(self.stack.clock())

    def show(self) -> Show:
        return super().show()._replace(is_settled=self._is_settled)

    def lamps(self) -> Glows:
        return (Glow.LOCKED, Glow.OFF) if self.match.shown.prompt.is_over else DARK

    def _settle(self) -> None:
        self.stack.announce(self._give_verdict())

    def _give_verdict(self) -> Event:
        self._settles_at = math.inf
        verdict = self.prompt.verdict()
        self._verdict.note([verdict], self.stack.clock())
        return verdict

    def _another(self) -> None:
        self.finish()
        self.play_another(self.prompt.another())
