"""What the buttons and the camera do at each moment of a fight."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from duelstation._session.dealer import PracticeCamera
from duelstation._session.entries import NumberEntry
from duelstation._session.game_mode import GameMode
from duelstation._session.menus import Confirm, Pick, Row, RowList
from duelstation._session.modes import Control, Controls
from duelstation.cards import Card, Wanted
from duelstation.devices.buttons import Button
from duelstation.games.huckster import FightPrompt
from duelstation.games.spec import Offer
from duelstation.record import Action

_CALL_LOCKOUT = 1.0  # seconds after a call, in which another is taken for a slip


class FightMode(GameMode[FightPrompt]):
    def on_open(self) -> None:
        self.list = RowList(self._start_rows)
        self._last_call = -_CALL_LOCKOUT
        # A fight that stopped on a call resumes on that call's result.
        before, throws = self.match.latest.before, self.prompt.throws
        self._throws_dismissed = min(throws, FightPrompt(before).throws) if before else throws

    def is_call_fresh(self, throws: int) -> bool:
        """Whether the call that made so many throws has yet to be dismissed."""
        return throws > self._throws_dismissed

    def waits_for_next(self, throws: int) -> bool:
        return self.is_call_fresh(throws) and not self._settings["duel.call_advances"]

    def controls(self) -> Controls:
        prompt, controls = self.prompt, {Button.BACK: self._way_back()}
        if prompt.is_over:
            return controls | {Button.NEXT: Control("finish", self._leave_unless_too_soon)}
        if not prompt.has_begun:
            return controls | self.list.controls()
        if self.waits_for_next(prompt.throws):
            return controls | {Button.NEXT: Control("next turn", self._next_turn)}
        question = "Did the card come back and hit its thrower?"
        confirm = self.opener(Confirm, "Self-hit", question, partial(self._call_with_hand, "self"))
        dodge = partial(self._call, Action("dodge"))
        controls[Button.HIT] = Control("it hit", partial(self._call_with_hand, "hit"))
        controls[Button.DODGE] = Control("it missed", dodge, Control("self-hit", confirm))
        controls[Button.NEXT] = Control("extras", self._open_extras)
        return controls | self.hand_controls()

    def act(self, action: Action) -> None:
        super().act(action)
        if action.verb != "cut" or self.prompt.cutter is None:
            self.list.place = 0
        self.stack.tell("")

    def undo(self) -> None:
        super().undo()
        self._throws_dismissed, self._last_call = self.prompt.throws, -_CALL_LOCKOUT

    def take(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        if not self.prompt.has_begun:
            self._cameras.dismiss()
        super().take(cards, unsure)

    def recount_rows(self) -> list[Row]:
        def correct(action_for: Callable[[int], Action], number: int) -> None:
            self.stack.back_to(self)
            self.act(action_for(number))

        rows = []
        for label, cards, start, allowed, action, entry_note, note in self.prompt.recounts():
            accept = partial(correct, action)
            entry = self.opener(NumberEntry, label, start, allowed, accept, entry_note)
            rows.append(Row(label, entry, cards, note))
        return rows

    def cards_to_read(self) -> Wanted | None:
        prompt = self.prompt
        if prompt.cards is None or prompt.hand or self.waits_for_next(prompt.throws):
            return None
        if self.practice_camera and prompt.has_begun:
            return prompt.cards._replace(last_hand=())  # two dealt decks may well agree
        return prompt.cards

    def tick(self) -> Hashable:
        super().tick()
        if self.practice_camera:
            self._deal_for_practice(self.practice_camera)
        return None

    def _way_back(self) -> Control:
        last = self.match.latest.standing
        if last is None or last.verb == "paces":
            return self.back(action=self.abandon)
        return self.back(f"undo {'hand' if last.verb == 'show' else last.verb}", self.undo)

    def _start_rows(self) -> list[Row]:
        rows = [Row(one.label, partial(self.act, one.action)) for one in self.prompt.starts()]
        if cutter := self.prompt.cutter:
            rows.insert(2, Row(f"Key the cut of {cutter}", partial(self.key_cards, "Key the cut")))
        return rows

    def _open_extras(self) -> None:
        prompt, key = self.prompt, partial(self.key_cards, "Key the hand")
        rows = [Row(o.label, partial(self.act, o.action), note=o.note) for o in prompt.extras()]
        rows += [Row(o.label, partial(self._call, o.action), note=o.note) for o in prompt.calls()]
        rows.append(Row("Key the cards", key, note="Enter the hand card by card."))
        self.stack.open(Pick("This throw", rows + self.recount_rows()))

    def _is_too_soon(self) -> bool:
        return self.stack.clock() - self._last_call < _CALL_LOCKOUT

    def _call(self, action: Action) -> None:
        if self._is_too_soon() or self.prompt.is_over:
            return
        self._last_call = self.stack.clock()
        self._cameras.dismiss(self.prompt.hand.cards if self.prompt.hand else ())
        self.act(action)

    def _call_with_hand(self, call: str) -> None:
        """Makes a call that does damage. With no hand on show, it first asks for one."""

        def name_and_call(hand: Offer) -> None:
            self.act(hand.action)
            if self.prompt.hand:  # unless it was a Royal Flush that won on show
                self._call(Action(call))

        hands = self.prompt.hands(call)
        if self.prompt.hand or len(hands) == 1:
            self._call(Action(call))
        elif not self._is_too_soon():
            rows = [Row(hand.label, partial(name_and_call, hand), hand.value) for hand in hands]
            self.stack.open(Pick("What was the hand?", rows))

    def _next_turn(self) -> None:
        self._throws_dismissed = self.prompt.throws

    def _leave_unless_too_soon(self) -> None:
        # A referee who presses NEXT after every call must still get to see the winner.
        if not self._is_too_soon():
            self.leave()

    def _deal_for_practice(self, camera: PracticeCamera) -> None:
        prompt, wanted, position = self.prompt, self.cards_to_read(), self.match.latest.position
        if wanted and prompt.has_begun:
            cards = camera.deal(prompt.camera_side, prompt.cards_held, wanted.cards)
            camera.hold_up(position, cards)
        elif wanted:
            camera.hold_up(position, camera.deal("cut", position, 1))
        elif not prompt.hand:
            camera.hold_up("between hands", [])
