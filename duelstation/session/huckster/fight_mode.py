"""What the buttons and the camera do at each moment of a fight."""

import math
from collections.abc import Collection, Hashable, Sequence
from functools import partial

from duelstation.cards import Card, Wanted, card_name
from duelstation.devices.buttons import Button
from duelstation.evening import Face
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import FightPrompt, FightView, noun_for
from duelstation.games.spoken import Speech
from duelstation.record import Action
from duelstation.session.core import Step
from duelstation.session.huckster.calls import DODGE, Calls
from duelstation.session.huckster.ending import Ending, champion_made_by, round_of
from duelstation.session.huckster.fight_menus import Extras, PauseMenu
from duelstation.session.huckster.opening import Opening
from duelstation.session.huckster.spotlight import Spotlight
from duelstation.session.modes import SAY_AGAIN, Control, Controls, Row, RowList
from duelstation.session.play.dealer import PracticeCamera
from duelstation.session.play.game_mode import GameMode
from duelstation.session.play.order import Order
from duelstation.session.view import DARK, Glow, Glows, Show

_PRACTICE_PAUSE_SECONDS = 3.5  # the practice dealer lets the voice finish
# These are never undone singly, which could uncover a hidden name.
_SET_UP = "rule", "fighter", "boss", "talent", "hide", "tell", "hit_rates", "paces"
_WITHIN_A_THROW = "show", "hand", "aim"


class FightMode(GameMode[FightPrompt]):
    is_by_ear = True

    def on_open(self) -> None:
        self.list = RowList(self._start_rows)
        self.calls = Calls(self)
        self._opening = Opening()
        jpeg = self.core.evening.pictures.jpeg(self.prompt.foe_picture)
        self._foe_picture = Face(self.prompt.foe_picture, jpeg, "") if jpeg else None
        self._order = Order()
        self._spotlight = Spotlight()
        self._round = round_of(self.match.id, self.core.evening)
        self._told: list[Event] = []  # so far in this moment
        self._is_score_asked_for = False
        step = self.match.latest
        # A fight that stopped on a call resumes on that call's result.
        throws_before = FightPrompt(step.before).throws if step.before else 0
        self._throws_dismissed = min(self.prompt.throws, throws_before)
        self._stepped_at = -math.inf
        self._ending = Ending(self, self._seconds_since_step)
        is_new = step.position == self.match.opening
        if is_new and not (self.prompt.has_begun or self.prompt.is_over):
            self._opening.wait(self.prompt, self.stack.clock())

    def pace(self) -> None:
        self._opening.pace(self.prompt, self.stack.clock())

    @property
    def is_pacing(self) -> bool:
        return self._opening.paces_counted is not None

    def controls(self) -> Controls:
        if self.prompt.is_over:
            controls = self._ending.controls()
        elif not self.prompt.has_begun:
            controls = self._start_controls()
        else:
            extras = Control("extras", self._open_extras)
            self_hit = Control("self-hit", self.calls.ask_self_hit)
            controls = self.hand_controls() | {
                Button.HIT: Control("it hit", self.calls.hit),
                Button.DODGE: Control("it missed", self.calls.miss, self_hit),
                Button.NEXT: Control("the score", self._ask_for_score, extras),
            }
        return controls | {Button.BACK: self._way_back()}

    def on_press(self) -> None:
        self._opening.stop()
        self._order.interrupt(self.stack.clock())

    def on_close(self) -> None:
        super().on_close()
        if not (self.prompt.is_over or self.match.is_practice):
            self.stack.say("The fight is paused.")

    def act(self, action: Action) -> None:
        throws = self.prompt.throws
        super().act(action)
        self._stepped_at = self.stack.clock()
        self._opening.stop()
        if action.verb not in _WITHIN_A_THROW or self.prompt.throws != throws:
            self.calls.forget()
        elif self.prompt.hand:
            self.calls.late_hand = None
        if action.verb in ("recount", "yield"):
            self._throws_dismissed = throws
        if action.verb != "cut" or self.prompt.cutter is None:
            self.list = RowList(self._start_rows)
        self.stack.tell("")

    def undo(self) -> None:
        super().undo()
        self._throws_dismissed = self.prompt.throws

    def step_hand(self, step: int) -> None:
        self.calls.drop_question()
        if not self.prompt.is_over:
            super().step_hand(step)
            self.calls.note_hand_stepped()

    def give_hand(self, action: Action) -> None:
        if not self.prompt.has_begun:
            self.core.cameras.dismiss()
        self.calls.drop_question()
        self.act(action)
        self.calls.complete()

    def take_read(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        if self.calls.is_hand_late:
            self.calls.ask_whose(self.prompt.late_hand(cards, unsure))
        else:
            self.take(cards, unsure)

    def abandon(self) -> None:
        super().abandon()
        self.stack.say("The fight is called off.")

    def open_menu(self) -> None:
        self._opening.stop()
        self.calls.complete()
        self.stack.open(self.pause_menu())

    def pause_menu(self) -> PauseMenu:
        return PauseMenu(self)

    @property
    def camera_prompt(self) -> FightPrompt:
        """While a self-hit is in question, a hand that is shown is the next thrower's."""
        return self.prompt.after(DODGE) if self.calls.is_asking_self_hit else self.prompt

    def cards_to_read(self) -> Wanted | None:
        prompt = self.camera_prompt
        if prompt.cards is None or prompt.hand or self.calls.late_hand:
            return None
        if self.practice_camera and prompt.has_begun:
            return prompt.cards._replace(last_hand=())  # two dealt decks may well agree
        return prompt.cards

    def tick(self) -> Hashable:
        super().tick()
        self._told = []
        self.calls.tick()
        self.stack.announce(*self._opening.due(self.stack.clock()))
        if self.practice_camera:
            self._deal_for_practice(self.practice_camera)
        return self._ending.is_guarded

    def events_of(self, step: Step) -> list[Event]:
        events = step.events()
        now = self.stack.clock()
        kinds = [event.kind for event in events]
        if _outdates_orders(step):
            self._order = Order()
        self._order.note(events, now)
        if EventKind.FIGHT_BEGUN in kinds and step is self.match.latest and not self.prompt.is_over:
            self._opening.call_draw(self.prompt, events[0].speech, now)
        if step.standing and step.standing.verb == "cut" and not step.undone:
            cut = FightPrompt(step.state).say_cut(self.pack_of(step.standing.args[0]).deck)
            events[0] = events[0]._replace(speech=(cut, *events[0].speech))
        if EventKind.VICTORY in kinds and champion_made_by(self.match.id, self.core.evening):
            events.append(Event(EventKind.CHAMPION, speech=("We have a champion!",)))
        if self.core.settings["screen.motion"] != "off" and isinstance(step.view, FightView):
            self._spotlight.note(events, step.view, now)
        self._told += events
        return events

    def spoken_title(self) -> Speech:
        return ("Back to the fight.",)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        with_counts = self._is_score_asked_for
        self._is_score_asked_for = False
        if self._opening.is_waiting:
            return ("Press next to pace.",)
        if self._opening.is_running or {EventKind.HINTED, EventKind.DRAW_CALLED} & set(just_said):
            return ()
        owed = self._order.repeat(self.stack.clock())
        self._told.append(Event(EventKind.TOLD, speech=owed))
        return *owed, *self._say_what_stands(just_said, with_counts and not owed)

    def show(self) -> Show:
        shown = self.match.shown.prompt
        assert isinstance(shown, FightPrompt)
        champion = champion_made_by(self.match.id, self.core.evening) if shown.is_over else None
        show = super().show()
        calls = self.calls
        now = self.stack.clock()
        return show._replace(
            round=self._round,
            paces_counted=self._opening.paces_counted,
            blow=self._spotlight.blow,
            is_blow_up=self._spotlight.is_blow_up(now),
            banner=None if calls.question else self._spotlight.banner(now),
            is_call_fresh=shown.throws > self._throws_dismissed,
            question=calls.question,
            is_hand_asked_for=bool(calls.question) and not calls.is_asking_self_hit,
            late_hand=calls.late_hand.view if calls.late_hand else None,
            champion=champion,
            foe_picture=self._foe_picture,
        )

    def game_warning(self) -> str:
        shown = self.match.shown.prompt
        assert isinstance(shown, FightPrompt)
        deck = self.pack_of(shown.shower).deck
        repeats = ", ".join(card_name(card, deck) for card in shown.repeats)
        return f"Shown before in this fight: {repeats}" if repeats else ""

    def lamps(self) -> Glows:
        shown = self.match.shown.prompt
        assert isinstance(shown, FightPrompt)
        if shown.side_to_play is None or self._opening.is_running:
            return DARK
        glow = Glow.LOCKED if shown.hand else Glow.YOUR_THROW
        return (Glow.OFF, glow) if shown.side_to_play else (glow, Glow.OFF)

    def _is_waiting_for_cards(self) -> bool:
        is_opening = self._opening.is_running
        return super()._is_waiting_for_cards() and not (is_opening or self.practice_camera)

    def _say_what_stands(self, just_said: Collection[EventKind], with_counts: bool) -> Speech:
        prompt = self.prompt
        has_camera = self.camera() is not None
        if self.calls.question:
            return self.calls.say_question()
        if prompt.is_over:
            has_just_ended = bool(set(just_said) - {EventKind.REFUSED})
            return () if has_just_ended else prompt.say_state(has_camera)
        if prompt.has_begun:
            is_hand_said = prompt.hand and EventKind.HAND_SHOWN in just_said
            # After an undone hit, the hand still stands, and the referee only has to call again.
            are_returned = any(one.order for one in self._told if one.kind is EventKind.UNDONE)
            if is_hand_said or (prompt.hand and are_returned):
                return ()
            said = tuple(part for event in self._told for part in event.speech)
            return prompt.say_state(has_camera, said, with_counts)
        if self.list.place:
            return self.list.current.spoken
        offer = () if prompt.awaits_cut(has_camera) else self.list.current.spoken
        return *prompt.say_state(has_camera), *offer

    def _start_controls(self) -> Controls:
        controls = self.list.controls()
        if self._opening.is_waiting:
            return controls | {Button.NEXT: Control("pace", self.pace)}
        if self.prompt.is_half_cut and not self.list.has_moved:
            return controls | {Button.NEXT: SAY_AGAIN}  # or a stray press would drop the cut
        if self._opening.is_running:
            controls[Button.NEXT] = controls[Button.NEXT]._replace(label="skip")
        return controls

    def _seconds_since_step(self) -> float:
        return self.stack.clock() - self._stepped_at

    def _way_back(self) -> Control:
        last = self.match.latest.standing
        if self.calls.question:
            return self.back("undo call", self.calls.take_back)
        if last is None or last.verb in _SET_UP:
            return self.back(action=self.abandon)
        return self.back(f"undo {noun_for(last)}", self.undo)

    def _start_rows(self) -> list[Row]:
        starts = self.prompt.starts()
        rows = [Row(one.label, partial(self.act, one.action), speech=one.speech) for one in starts]
        if cutter := self.prompt.cutter:
            key = partial(self.key_cards, "Key the cut")
            rows.insert(2, Row(f"Key the cut of {cutter}", key, speech=("Key the cut.",)))
        return rows

    def _open_extras(self) -> None:
        self.calls.complete()
        if not self.prompt.is_over:
            self.stack.open(Extras(self, self.calls.miss))

    def _ask_for_score(self) -> None:
        self._is_score_asked_for = not self.calls.question
        self.calls.complete()

    def _deal_for_practice(self, camera: PracticeCamera) -> None:
        prompt = self.prompt
        wanted = self.cards_to_read()
        position = self.match.latest.position
        is_talking = self._seconds_since_step() < _PRACTICE_PAUSE_SECONDS
        if is_talking or self._opening.is_running or self.calls.is_asking_self_hit:
            wanted = None
        if wanted and prompt.has_begun:
            cards = camera.deal(prompt.camera_side, prompt.cards_held, wanted.cards)
            camera.hold_up(self.camera_moment, cards)
        elif wanted:
            camera.hold_up(position, camera.deal("cut", position, 1))
        elif not (prompt.hand or self.calls.late_hand):
            camera.hold_up("between hands", [])


def _outdates_orders(step: Step) -> bool:
    """An order lasts through the next throw's hand and target, but not its call or a correction."""
    before = FightPrompt(step.before)
    action = step.undone or step.standing
    if before.throws == 0 and before.hand is None:
        return True  # it is too late to make the decks ready
    is_same_throw = FightPrompt(step.state).throws == before.throws
    return not (is_same_throw and action is not None and action.verb in _WITHIN_A_THROW)
