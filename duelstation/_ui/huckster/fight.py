"""The fight's screen: what the buttons and the camera do at each moment of it."""

import random
from collections.abc import Hashable
from functools import partial

from duelstation._look import theme
from duelstation._session.cameras import Source
from duelstation._session.match import Match, Step
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.entry import CardEntry
from duelstation._ui.huckster import board, narration
from duelstation._ui.huckster.cut import cut_rows, draw_cut, next_to_cut
from duelstation._ui.huckster.fight_menus import PauseMenu, extras_menu, hand_menu
from duelstation._ui.match_screen import MatchScreen
from duelstation._ui.practice import PracticeCamera
from duelstation._ui.preview import draw_preview
from duelstation._ui.screen import Control, Controls, Desk, Later
from duelstation._ui.widgets import Confirm, RowList
from duelstation.cards import card_name
from duelstation.devices.buttons import Button
from duelstation.games.huckster import Fight
from duelstation.games.huckster.forecast import Forecast, forecast
from duelstation.record import Action
from duelstation.vision import Locked, Wanted

_CALL_LOCKOUT = 1.0
_TONES = {"hit": "hit", "royal": "hit", "self": "self", "dodge": "dodge", "flourish": "dodge"}


def _fight(step: Step) -> Fight:
    assert isinstance(step.state, Fight)
    return step.state


class FightScreen(MatchScreen):
    def __init__(self, desk: Desk, match: Match) -> None:
        super().__init__(desk, match)
        self._practice = PracticeCamera(random.getrandbits(32)) if match.is_practice else None
        self._cut_rows = RowList(lambda: cut_rows(self.fight, self.act, self.key_cards))
        self._forecast = Later(desk, forecast)
        self._odds: Forecast | None = None
        self._last_call = -_CALL_LOCKOUT
        # A fight that stopped on a call resumes on that call's result.
        step = match.latest
        just_called = isinstance(step.before, Fight) and step.before.throws < self.fight.throws
        self._throws_dismissed = self.fight.throws - just_called

    @property
    def fight(self) -> Fight:
        return _fight(self.match.latest)

    def _is_on_result(self, fight: Fight) -> bool:
        return (
            fight.throws > self._throws_dismissed and not self.desk.settings["duel.call_advances"]
        )

    def controls(self) -> Controls:
        fight, last = self.fight, self.match.latest.standing
        if last is None or last.verb == "paces":
            controls = {Button.BACK: self.back(action=self.abandon)}
        else:
            controls = {
                Button.BACK: self.back(
                    f"undo {'hand' if last.verb == 'show' else last.verb}", self.undo
                )
            }
        if fight.over:
            return controls | {Button.NEXT: Control("finish", self._leave)}
        if not fight.begun:
            return controls | self._cut_rows.controls()
        if self._is_on_result(fight):
            return controls | {Button.NEXT: Control("next turn", self._next_turn)}
        confirm = partial(
            Confirm,
            self.desk,
            "Self-hit",
            "Did the card come back and hit its thrower?",
            partial(self._call_with_hand, "self"),
        )
        self_hit = Control("self-hit", lambda: self.desk.open(confirm()))
        return controls | {
            Button.HIT: Control("it hit", partial(self._call_with_hand, "hit")),
            Button.DODGE: Control("it missed", partial(self.call, "dodge"), self_hit),
            Button.NEXT: Control("extras", lambda: self.desk.open(extras_menu(self))),
            Button.PLUS: Control("better hand", partial(self._step_hand, 1)),
            Button.MINUS: Control("worse hand", partial(self._step_hand, -1)),
        }

    def open_menu(self) -> None:
        self.desk.open(PauseMenu(self))

    def act(self, action: Action) -> None:
        super().act(action)
        if action.verb != "cut" or self.fight.cut_winner:
            self._cut_rows.place = 0
        self.desk.tell("")

    def undo(self) -> None:
        super().undo()
        self._throws_dismissed, self._last_call = self.fight.throws, -_CALL_LOCKOUT

    def _is_too_soon(self) -> bool:
        return self.desk.clock() - self._last_call < _CALL_LOCKOUT

    def call(self, verb: str) -> None:
        if self._is_too_soon() or self.fight.over:
            return
        self._last_call = self.desk.clock()
        self.desk.watcher.dismiss(self.fight.throw.cards if self.fight.throw else ())
        self.act(Action(verb))

    def _call_with_hand(self, verb: str) -> None:
        if self.fight.throw or len(self.fight.possible_hands) == 1:
            self.call(verb)
        elif not self._is_too_soon():
            self.desk.open(hand_menu(self, verb))

    def _step_hand(self, step: int) -> None:
        hands, throw = self.fight.possible_hands, self.fight.throw
        beyond = [hand for hand in hands[::step] if throw and (hand - throw.hand) * step > 0]
        if beyond or not throw:
            self.act(Action.of("hand", (beyond or hands)[0].word))

    def _next_turn(self) -> None:
        self._throws_dismissed = self.fight.throws

    def _leave(self) -> None:
        # A referee who presses NEXT after every call must still get to see the winner.
        if not self._is_too_soon():
            self.finish()
            self.desk.go_home()

    def on_close(self) -> None:
        if self._practice:
            self.desk.watcher.forget(self._practice)

    def source(self) -> Source | None:
        fight = self.fight
        if fight.over or fight.rules.has("deck"):
            return None
        shower = fight.thrower if fight.begun else next_to_cut(fight) or fight.fighters[0]
        return self._practice or self.desk.feed(fight.side_of(shower.name))

    def _cards_due(self) -> Wanted:
        fight = self.fight
        if not fight.begun:
            # One card that stays in view, or comes back, must not be taken for both cuts.
            return Wanted(1, by_rank=True, last_hand=tuple(card for _, card in fight.cuts[-1:]))
        thrower, last = fight.thrower, fight.outcome.throw if fight.outcome else None
        last_hand = last.cards if last and not self._practice else ()
        return Wanted(
            fight.cards_due,
            thrower.decks,
            fight.jokers_of(thrower),
            thrower.shown,
            last_hand=last_hand,
        )

    def wanted(self) -> Wanted | None:
        fight = self.fight
        if (
            fight.over
            or fight.throw
            or self._is_on_result(fight)
            or not (fight.begun or next_to_cut(fight))
        ):
            return None
        return self._cards_due()

    def key_cards(self) -> None:
        title = "Key the hand" if self.fight.begun else "Key the cut"
        self.desk.open(
            CardEntry(
                self.desk, title, self._cards_due(), self.fight.rules.value("deck"), self.take_keyed
            )
        )

    def take(self, locked: Locked) -> None:
        if cutter := next_to_cut(self.fight):
            self.desk.watcher.dismiss()
            self.act(Action.of("cut", cutter.name, locked.cards[0]))
        else:
            super().take(locked)

    def tick(self) -> Hashable:
        position = super().tick()
        fight, settings = _fight(self.match.shown), self.desk.settings
        if self._practice:
            self._deal_for_practice(self._practice)
        if (
            settings["duel.odds_bar"]
            and fight.begun
            and not any(f.count_hidden for f in fight.fighters)
        ):
            self._odds = self._forecast(fight, settings["duel.hit_rate"] / 100) or self._odds
        else:
            self._odds = None
        queue = self.desk.library.evening.revision if fight.over else 0
        return position, self._odds, self._beat(fight), queue

    def _beat(self, fight: Fight) -> int:
        return int(self.desk.clock() * 3) if narration.earns_dance(fight) else 0

    def _deal_for_practice(self, camera: PracticeCamera) -> None:
        fight, wanted, position = self.fight, self.wanted(), self.match.latest.position
        if wanted and fight.begun:
            camera.hold_up(
                position, camera.deal(fight.thrower.name, fight.thrower.cards, wanted.cards)
            )
        elif wanted:
            camera.hold_up(position, camera.deal("cut", position, 1))
        elif not fight.throw:
            camera.hold_up("between hands", [])

    def announce(self, step: Step) -> None:
        fight, before, sound = _fight(step), step.before, self.desk.sound
        assert isinstance(before, Fight)
        if step.undone:
            self.desk.tell(narration.undo_advice(before, fight, step.undone))
            sound.tone("undo")
            sound.say(["undo"] * fight.begun)
            return
        if fight.outcome and fight.throws > before.throws:
            sound.tone(_TONES[fight.outcome.call])
        elif fight.winners:
            sound.tone("win")
        elif step.standing and step.standing.verb in ("show", "cut"):
            sound.tone("lock")
        if clips := narration.speech(before, fight):
            sound.say(clips)
        if fight.begun and not before.begun and fight.rules.has("fair_start"):
            second = next(
                b for a, b in zip(before.fighters, fight.fighters, strict=True) if b.cards < a.cards
            )
            self.desk.tell(f"Fair start: {narration.name_of(fight, second.name)}, discard 2.")
        elif fight.begun and not before.begun and fight.cuts:
            self.desk.tell("Put the cut cards back, and shuffle.")

    def lights_lamp(self) -> bool:
        return _fight(self.match.shown).throw is not None

    def warning(self) -> str:
        fight = _fight(self.match.shown)
        repeats = ", ".join(card_name(card, fight.rules.value("deck")) for card in fight.repeats)
        return super().warning() or f"Shown before in this fight: {repeats}" * bool(repeats)

    def draw(self, canvas: Canvas) -> None:
        fight = _fight(self.match.shown)
        _, middle, _, stage = board.regions(canvas)
        on_result = self._is_on_result(fight)
        board.draw_sides(canvas, fight, None if on_result else fight.turn)
        self._draw_middle(canvas, fight, middle, on_result)
        if fight.over:
            board.draw_ending(canvas, fight, stage, self.match.shown.standing, self._beat(fight))
        elif not fight.begun:
            self._cut_rows.draw(canvas, draw_cut(canvas, fight, stage))
        elif on_result:
            board.draw_result(canvas, fight, stage)
        else:
            board.draw_throw(canvas, fight, stage, fight.throws > self._throws_dismissed)

    def _draw_middle(self, canvas: Canvas, fight: Fight, box: Box, on_result: bool) -> None:
        label = (
            "PRACTICE: not kept" if self._practice else f"{fight.paces} paces" * bool(fight.paces)
        )
        canvas.text(label, box.strip(0, 22), 17, theme.EMBER if self._practice else theme.DUST)
        if fight.over:
            waiting = self.desk.library.evening.queue.waiting
            board.draw_next_up(canvas, box, waiting[0] if waiting else None)
            return
        # While a new question is on its way, the last picture stands in, so that none flickers.
        latest, source, sight = self.desk.watcher.sight, self.source(), self.sight()
        picture = latest if latest and latest.ask.source is source else None
        absent = "Key the cards" if fight.rules.has("deck") else "" if source else "No camera"
        draw_preview(canvas, box.strip(24, 112), picture, absent)
        canvas.text(sight.hint if sight else "", box.strip(137, 22), 19, theme.EMBER)
        row = box.strip(160, 22 if self._odds else 44)
        if fight.turn:
            direction = fight.side_of(fight.turn) * 2 - 1
            canvas.pointer(
                row.right if direction > 0 else row.x, row.y + row.h / 2, row.h * 0.7, direction
            )
            canvas.text(
                "next" if on_result else f"throw {fight.throws + 1}",
                row.inset(34),
                22,
                face=theme.POSTER,
            )
        if self._odds:
            board.draw_odds(
                canvas,
                box.strip(181, 28),
                self._odds.first_side_wins,
                self.desk.settings["duel.hit_rate"],
            )
