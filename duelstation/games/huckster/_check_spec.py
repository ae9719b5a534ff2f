"""The skill check, as the rest of the station knows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from duelstation.cards import Card, Wanted
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster._check import LEVELS, Check
from duelstation.games.results import Move, Result
from duelstation.games.spec import GamePrompt, GameSpec, GameView
from duelstation.poker import Hand
from duelstation.record import Action


@dataclass(frozen=True, kw_only=True)
class CheckView(GameView):
    player: str | None
    specialty: str | None
    terms: str
    deck: str
    cards_due: int
    cards: tuple[Card, ...]
    unsure: frozenset[int]
    best_cards: tuple[Card, ...]  # the five that count, of a specialty's seven
    result: str | None
    passed: bool | None


class CheckPrompt(GamePrompt):
    cards: Wanted

    def __init__(self, check: Check) -> None:
        self._result, self.is_over, self.deck = check.result, check.over, check.rules.value("deck")
        self.camera_side = None if check.rules.has("deck") else 0
        # The top card matters only against a High Card difficulty.
        by_rank = check.difficulty is not None and check.difficulty.hand == Hand.HIGH_CARD
        self.cards = Wanted(check.cards_due, jokers=check.jokers, by_rank=by_rank)

    def step_hand(self, step: int) -> Action | None:
        levels = [level for level in LEVELS if self.cards.by_rank or not level.top]
        if result := self._result:
            levels = [one for one in levels[::step] if (one > result if step > 0 else one < result)]
        return Action.of("hand", levels[0].word) if levels else None


class CheckSpec(GameSpec[Check]):
    name = "check"
    new_game = staticmethod(Check)
    prompt = staticmethod(CheckPrompt)

    def view(self, state: Check, last: Action | None) -> CheckView | None:
        if state.difficulty is None:
            return None
        label = state.difficulty.label
        return CheckView(
            title="the skill check",
            summary=f"Against {label}",
            is_hand_locked=state.result is not None,
            player=state.player,
            specialty=(state.specialty_name or "A specialty") if state.specialty else None,
            terms=f"Better than {label}" if state.rules.has("checks") else f"{label} or better",
            deck=state.rules.value("deck"),
            cards_due=state.cards_due,
            cards=state.cards,
            unsure=state.unsure,
            best_cards=state.best_cards if state.specialty else (),
            result=state.result.label if state.result else None,
            passed=state.passed,
        )

    def events(self, before: Check, after: Check, action: Action) -> list[Event]:
        if after.result is None:
            return [Event(EventKind.UNDONE)]
        hand = Event(EventKind.HAND_SHOWN, hand=after.result.hand)
        if not after.cards:
            return [hand]  # the referee may still be stepping towards it, so there is no verdict
        return [hand, Event(EventKind.CHECK_PASSED if after.passed else EventKind.CHECK_FAILED)]

    def result(self, state: Check, moves: Sequence[Move]) -> Result:
        verdict = "Passed" if state.passed else "Failed"
        if state.player:
            return Result(f"Skill check: {state.player}", verdict, (state.player,))
        return Result("Skill check", verdict)
