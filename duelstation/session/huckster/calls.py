"""The referee's calls. One that lacks a hand or a confirmation waits for it, but never for long."""

import math

from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import FightPrompt, LateHand
from duelstation.games.spoken import Speech
from duelstation.record import Action
from duelstation.session.play.game_mode import GameMode

DODGE = Action("dodge")
_SLIP_SECONDS = 1.0  # after a call, in which another with no new hand is taken for a slip
_LATE_SLIP_SECONDS = 3.0  # the same, after a call that completed itself
_DOUBT_SECONDS = 6.0  # after a call: too soon to have discarded, drawn and thrown
_QUESTION_SECONDS = 5.0
_HAND_SECONDS = 15.0
_STEP_SECONDS = 7.0  # to hear a stepped hand, and step again if it is not the one that was meant
_SELF_HIT_QUESTION = "Was that a self-hit?"
_HAND_QUESTION = "What was the hand?"


class Calls:
    """Makes the calls of one fight.

    A held DODGE asks whether the card hit its thrower. HIT says yes, BACK takes it back, and
    anything else makes it the dodge that a shorter press would have been.

    A call with no hand waits for one, and the camera never completes it. The thrower's cards are
    on the floor by then, so those that it reads may be the other side's. They are a `late_hand`,
    which stays out of the fight unless HIT confirms it.

    Such a call soon after the last is doubted, as that one made twice. A hand that is read then is
    the thrower's own, but may not have been thrown yet.
    """

    def __init__(self, game: GameMode[FightPrompt]) -> None:
        self._game = game
        self._clock = game.core.clock
        self.is_asking_self_hit = False
        self._open_call: Action | None = None  # one that waits for its hand
        self._is_doubted = False
        self.late_hand: LateHand | None = None
        self._lapses_at = math.inf
        self._slips_until = self._doubts_until = -math.inf

    @property
    def is_hand_late(self) -> bool:
        """Whether a card has been thrown from a hand that the station has yet to be given."""
        return self._open_call is not None and not self._is_doubted

    @property
    def question(self) -> str:
        if self.is_asking_self_hit:
            return _SELF_HIT_QUESTION
        if self.late_hand:
            return self.late_hand.question
        return _HAND_QUESTION if self._open_call else ""

    def say_question(self) -> Speech:
        if self.is_asking_self_hit:
            return _SELF_HIT_QUESTION, "Press hit for yes."
        if self.late_hand:
            return *self.late_hand.speech, "Press hit for yes.", "If not, step to it with plus."
        if self._game.prompt.hand:
            return ("Press hit to complete the call.",)
        if self._game.camera():
            return _HAND_QUESTION, "Show it, or step to it with plus."
        return _HAND_QUESTION, "Step to it with plus."

    def hit(self) -> None:
        if self.is_asking_self_hit:
            self._make_with_hand(Action("self"))
        elif self.late_hand:
            self._game.act(self.late_hand.action)
            if self._open_call:  # unless the hand has won on show
                self._make(self._open_call)
        elif not self._refuses_slip():
            self._make_with_hand(self._open_call or Action("hit"))

    def miss(self, call: Action = DODGE) -> None:
        """Makes a call that does no damage, and so needs no hand."""
        if self.is_asking_self_hit or not self._refuses_slip():
            self._make(call)

    def self_hit(self) -> None:
        """For a phone, where it has a button of its own and so needs no question."""
        if not self._refuses_slip():
            self._make_with_hand(Action("self"))

    def ask_self_hit(self) -> None:
        if self.is_asking_self_hit or not self._refuses_slip():
            self._dismiss_hand()
            self._ask(_QUESTION_SECONDS)
            self.is_asking_self_hit = True

    def drop_question(self) -> None:
        """Makes an unconfirmed self-hit a dodge."""
        if self.is_asking_self_hit:
            self._make(DODGE)

    def complete(self) -> None:
        """Makes whichever call is waiting, if it can be made."""
        self.drop_question()
        hand = self._game.prompt.hand
        # Only a referee who has stepped to a hand can be known to mean it for a doubted call.
        if self._open_call and hand and not (self._is_doubted and hand.cards):
            self._make(self._open_call)

    def ask_whose(self, hand: LateHand) -> None:
        self.late_hand = hand
        self._lapses_at = max(self._lapses_at, self._clock() + _STEP_SECONDS)
        self._game.read_afresh()
        self._game.stack.announce(Event(EventKind.DRAWN))

    def note_hand_stepped(self) -> None:
        if self.is_hand_late:
            self._lapses_at = self._clock() + _STEP_SECONDS

    def take_back(self) -> None:
        self._drop()
        self._game.stack.announce(Event(EventKind.UNDONE, speech=("The call is taken back.",)))

    def forget(self) -> None:
        self._close_question()
        self._slips_until = self._doubts_until = -math.inf

    def tick(self) -> None:
        if self._clock() < self._lapses_at:
            return
        has_hand = self._game.prompt.hand is not None
        if self.is_asking_self_hit or (has_hand and not self._is_doubted):
            self.complete()
            self._slips_until = self._clock() + _LATE_SLIP_SECONDS
        elif has_hand or self.late_hand:
            self.take_back()
        else:
            self._drop()
            self._game.stack.refuse("No hand was given, so the call is dropped.")

    def _drop(self) -> None:
        if self.is_hand_late:
            self._game.read_afresh()  # or the other side's cards would lock as the thrower's
        self.forget()

    def _close_question(self) -> None:
        self.is_asking_self_hit = self._is_doubted = False
        self._open_call = self.late_hand = None
        self._lapses_at = math.inf

    @property
    def _is_too_soon(self) -> bool:
        return self._clock() < self._doubts_until and not self._game.prompt.hand

    def _refuses_slip(self) -> bool:
        is_slip = self._clock() < self._slips_until and not self._game.prompt.hand
        if is_slip:
            self._game.stack.refuse("That throw is already called.")
        return is_slip

    def _make_with_hand(self, call: Action) -> None:
        if self._game.prompt.needs_hand:
            self._ask(_HAND_SECONDS)
            self._open_call = call
            self._is_doubted = self._is_too_soon
        else:
            self._make(call)

    def _ask(self, seconds: float) -> None:
        self._close_question()
        self._lapses_at = self._clock() + seconds
        self._game.stack.announce(Event(EventKind.ASKED))

    def _make(self, call: Action) -> None:
        if not self.is_asking_self_hit:  # or else what is in view may be the next hand
            self._dismiss_hand()
        if self._is_too_soon:
            self._game.stack.say("That counts as another throw.")
        self._game.act(call)
        self._slips_until = self._clock() + _SLIP_SECONDS
        self._doubts_until = self._clock() + _DOUBT_SECONDS

    def _dismiss_hand(self) -> None:
        hand = self._game.prompt.hand
        self._game.core.cameras.dismiss(hand.cards if hand else ())
