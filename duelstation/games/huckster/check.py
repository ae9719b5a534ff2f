"""A skill check: draw five, or seven with a specialty, against the GM's difficulty."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from duelstation.cards import Card, check_twins
from duelstation.errors import RuleError, quoted
from duelstation.games.base import State, expect, shown_cards
from duelstation.games.huckster.house_rules import HouseRules
from duelstation.games.huckster.telling import OF_A_CHECK, Telling
from duelstation.poker import Hand, evaluate
from duelstation.poker.odds import count_hands, count_high_cards
from duelstation.record import Action

_TEN = 8
_ACE = 12
_TOP_CARDS = dict(enumerate(("ten", "jack", "queen", "king", "ace"), _TEN))


class Level(NamedTuple):
    """A rung of the ladder. Only a High Card has a `top` rank, and only from ten up."""

    hand: Hand
    top: int = 0

    @classmethod
    def of(cls, cards: tuple[Card, ...]) -> "Level":
        hand = evaluate(cards)
        top = min(max(cards).rank, _ACE)  # a joker counts as an ace
        return cls(hand, top if hand == Hand.HIGH_CARD and top >= _TEN else 0)

    @classmethod
    def parse(cls, text: str) -> "Level":
        word = text.lower().replace("-", "_").replace(" ", "_")
        return {level.word: level for level in LEVELS}.get(word) or cls(Hand.parse(text))

    @property
    def word(self) -> str:
        return f"{_TOP_CARDS[self.top]}_high" if self.top else self.hand.word

    @property
    def label(self) -> str:
        return f"{_TOP_CARDS[self.top].title()}-high" if self.top else self.hand.label


LEVELS = (
    Level(Hand.HIGH_CARD),
    *(Level(Hand.HIGH_CARD, top) for top in _TOP_CARDS),
    *(Level(hand) for hand in Hand if hand not in (Hand.HIGH_CARD, Hand.FIVE_OF_A_KIND)),
)


@dataclass(frozen=True)
class Check(State):
    """A skill check: its terms, and its `result` once a hand is shown or named."""

    rules: HouseRules = HouseRules()
    difficulty: Level | None = None
    specialty: bool = False
    result: Level | None = None
    cards: tuple[Card, ...] = ()
    unsure: frozenset[int] = frozenset()
    voided: bool = False
    player: str | None = None
    specialty_name: str | None = None
    telling: Telling = Telling()

    @property
    def over(self) -> bool:
        return self.voided or self.result is not None

    @property
    def cards_due(self) -> int:
        return 7 if self.specialty else 5

    @property
    def jokers(self) -> int:
        return 2 if self.rules.has("jokers") else 0

    def passes(self, level: Level) -> bool:
        if self.difficulty is None:
            raise RuleError("A check needs its `difficulty` first.")
        return level > self.difficulty if self.rules.has("checks") else level >= self.difficulty

    @property
    def passed(self) -> bool | None:
        return None if self.result is None or self.voided else self.passes(self.result)

    @property
    def told(self) -> str:
        """The GM's line for how it went."""
        if self.passed is None:
            return ""
        return self.telling.one("passed" if self.passed else "failed")

    def opening(self) -> list[Action]:
        """The lines that begin a check on these terms."""
        assert self.difficulty is not None
        lines = self.rules.actions() + self.telling.actions()
        if self.player:
            named = [self.specialty_name] if self.specialty and self.specialty_name else []
            lines.append(Action.of("player", self.player, *named))
        specialty = ["specialty"] if self.specialty else []
        return [*lines, Action.of("difficulty", self.difficulty.word, *specialty)]

    @property
    def chance(self) -> float:
        """The exact chance of passing, from a full shuffled deck."""
        hands = count_hands(self.cards_due, self.jokers)
        wins = sum(n for hand, n in hands.items() if hand and self.passes(Level(hand)))
        for top, draws in count_high_cards(self.cards_due, self.jokers).items():
            if self.passes(Level(Hand.HIGH_CARD, top if top >= _TEN else 0)):
                wins += draws
        return wins / sum(hands.values())

    def apply(self, action: Action) -> "Check":
        """The next state. A later `show` or `hand` replaces the result, to overrule a reading."""
        if action.verb == "void":
            expect(action, "", 0)
            return replace(self, voided=True)
        if self.voided or (self.over and action.verb not in ("show", "hand")):
            raise RuleError("The check is over; it can only be corrected, undone or voided.")
        if action.verb == "rule":
            return replace(self, rules=self.rules.apply(action))
        if action.verb == "tell":
            return replace(self, telling=self.telling.apply(action, OF_A_CHECK))
        if action.verb == "player":
            player, *named = expect(action, "NAME [SPECIALTY]", 1, 2)
            return replace(self, player=player, specialty_name=next(iter(named), None))
        if action.verb == "difficulty":
            word, *specialty = expect(action, "HAND [specialty]", 1, 2)
            if specialty and specialty[0].lower() != "specialty":
                raise RuleError("Write this action as `difficulty HAND [specialty]`.")
            return replace(self, difficulty=Level.parse(word), specialty=bool(specialty))
        if action.verb not in ("show", "hand"):
            raise RuleError(f"{quoted(action.verb)} is not an action in a skill check.")
        if self.difficulty is None:
            raise RuleError("A check needs its `difficulty` first.")
        if action.verb == "hand":
            level = Level.parse(" ".join(expect(action, "HAND", 1, 4)))
            return replace(self, result=level, cards=(), unsure=frozenset())
        cards, unsure = shown_cards(action.args)
        if len(cards) != self.cards_due:
            raise RuleError(f"This check takes {self.cards_due} cards, not {len(cards)}.")
        if sum(card.is_joker for card in cards) > self.jokers:
            raise RuleError("The deck has no such joker; set it aside and draw another card.")
        check_twins(cards)
        return replace(self, result=Level.of(cards), cards=cards, unsure=unsure)

    def report(self) -> dict[str, Any]:
        return {
            "difficulty": self.difficulty.word if self.difficulty else None,
            "hand": self.result.word if self.result else None,
            "passed": self.passed,
            "over": self.over,
        }

    def summary(self) -> str:
        if self.voided or self.difficulty is None:
            return "void" if self.voided else ""
        if self.result is None:
            return f"chance {self.chance:.2%}"
        return f"{self.result.word}; {'passed' if self.passed else 'failed'}"
