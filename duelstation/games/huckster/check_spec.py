"""The skill check, as the rest of the station knows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from duelstation.cards import Card, Wanted
from duelstation.games import spoken
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster.check import LEVELS, Check, Level
from duelstation.games.huckster.history import renamed
from duelstation.games.huckster.speech import say_line
from duelstation.games.results import Episode, Names, Result
from duelstation.games.spec import (
    GamePrompt,
    GameSpec,
    GameView,
    Offer,
    names_after,
    stored_names_after,
)
from duelstation.games.spoken import FreeText, Speech
from duelstation.poker import Hand, best_five
from duelstation.record import Action


@dataclass(frozen=True, kw_only=True)
class CheckView(GameView):
    name: str  # as the GM prepared it, or nothing
    told: str
    player: str | None
    specialty: str | None
    terms: str
    cards_due: int
    cards: tuple[Card, ...]
    unsure: frozenset[int]
    best_cards: tuple[Card, ...]  # the five that count, of a specialty's seven
    result: str | None
    passed: bool | None


class CheckPrompt(GamePrompt):
    cards: Wanted

    def __init__(self, check: Check) -> None:
        self._check = check
        self.is_over = check.over
        self.deck = check.rules.value("deck")
        self.has_hand = check.result is not None and not check.voided
        self.is_named = not check.cards  # rather than shown
        self.shower = check.player or ""
        # The top card matters only against a High Card difficulty.
        by_rank = check.difficulty is not None and check.difficulty.hand == Hand.HIGH_CARD
        self.cards = Wanted(check.cards_due, jokers=check.jokers, by_rank=by_rank)
        self._levels = [level for level in LEVELS if by_rank or not level.top]

    @cached_property
    def lines_to_say(self) -> Speech:
        return tuple(map(FreeText, self._check.telling.spoken))

    def hands(self) -> list[Offer]:
        return [Offer(level.label, Action.of("hand", level.word)) for level in self._levels]

    def step_hand(self, step: int) -> Action | None:
        levels = self._levels
        if result := self._check.result:
            levels = [one for one in levels[::step] if (one > result if step > 0 else one < result)]
        return Action.of("hand", levels[0].word) if levels else None

    def say_terms(self) -> Speech:
        assert self._check.difficulty is not None
        level = _say_level(self._check.difficulty)
        if self._check.rules.has("checks"):
            return "You must beat", level
        return "You need", level, "or better."

    def say_hand(self) -> Speech:
        return (_say_level(self._check.result),) if self._check.result else ()

    def verdict(self) -> Event:
        kind = EventKind.CHECK_PASSED if self._check.passed else EventKind.CHECK_FAILED
        words = "The check is passed." if self._check.passed else "The check has failed."
        return Event(kind, speech=(words, *say_line(self._check.told)), order=(words,))

    def another(self) -> list[Action]:
        """The opening lines of another check on the same terms."""
        return self._check.opening()


def _say_level(level: Level) -> str:
    return f"{level.label}." if level.top else spoken.hand(level.hand)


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
            summary=": ".join(filter(None, [state.player, f"Against {label}"])),
            name=state.telling.one("name"),
            told=state.told,
            player=state.player,
            specialty=(state.specialty_name or "A specialty") if state.specialty else None,
            terms=f"Better than {label}" if state.rules.has("checks") else f"{label} or better",
            cards_due=state.cards_due,
            cards=state.cards,
            unsure=state.unsure,
            best_cards=best_five(state.cards) if state.specialty and state.cards else (),
            result=state.result.label if state.result else None,
            passed=state.passed,
        )

    def events(self, before: Check, after: Check, action: Action) -> list[Event]:
        """The hand alone: its verdict waits until the referee has stopped stepping."""
        if after.voided or after.result is None:
            return []
        hand = Event(EventKind.HAND_SHOWN, speech=CheckPrompt(after).say_hand())
        return [Event(EventKind.DRAWN), hand] if after.cards else [hand]

    def undo_event(self, before: Check, after: Check, undone: Action) -> Event:
        return Event(EventKind.UNDONE, speech=("Undo the hand.",))

    def result(self, state: Check) -> Result:
        verdict = "Passed" if state.passed else "Failed"
        names = (state.player,) if state.player else ()
        title = ": ".join([state.telling.one("name") or "Skill check", *names])
        adventure = state.telling.one("adventure")
        episode = Episode(adventure, "", state.told) if adventure else None
        return Result(title, verdict, names, episode=episode)

    def players(self, lines: Sequence[str]) -> Names:
        return stored_names_after(lines, "player")

    def with_players(self, actions: list[Action], names: Names) -> list[Action]:
        return renamed(actions, names_after(actions, "player"), names, verbs=["player"])
