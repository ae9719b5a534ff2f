"""The shared deck, and drawing from it against a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from duelstation.cards import BLACK_JOKER, DECK, JOKER, RED_JOKER, SUITS, Card
from duelstation.games.story import DISCARDS, JOKERS, Draw, Option, Piece, Pile, Script, StagedTable
from duelstation.games.supers.character import Character, Power
from duelstation.games.supers.limits import JOKER_VALUES, XP

SPENT = "spent"
ACES = DECK[-4:]
_LOWEST = 2
_JACK = 11
_ACE = 14
_STYLES = {12: ", and an elegant one", 13: ", and a powerful one"}


@dataclass
class Attempt:
    """A check as it is put together. Its `kind` is action, attack or defence."""

    character: Character
    kind: str
    threshold: int = 0
    attribute: str = "AGI"
    power_place: int | None = None  # on the sheet, where two powers may be alike
    bonus: int = 0
    is_granted: bool = False  # the Master lets the attribute's day card count

    @property
    def power(self) -> Power | None:
        return None if self.power_place is None else self.character.powers[self.power_place]

    @property
    def least(self) -> int:
        """Its total with the lowest card."""
        return _LOWEST + self.character.attributes[self.attribute] + self.bonus


class Drawn(NamedTuple):
    card: Card
    value: int
    suit: int

    @property
    def face(self) -> int:
        """Its value if it is a real card: a joker never earns a face card's effect."""
        return 0 if self.card.is_joker else self.value


class CheckResult(NamedTuple):
    succeeded: bool
    total: int
    value: int
    by_ace: bool

    def damage_past(self, defence: "CheckResult | None") -> int:
        """What this attack deals. A defence that succeeds halves it, and an ace stops it all."""
        if defence is None or not defence.succeeded:
            return self.value
        return 0 if defence.by_ace else self.value // 2


def _rewriter(drawer: Character) -> str:
    """A red joker is always the players', whoever drew it."""
    return "one of the players" if drawer.is_npc else drawer.name


class Checks(StagedTable):
    """The part of the table that draws cards and adds them up."""

    def __init__(self) -> None:
        super().__init__()
        self.pile = Pile((*DECK, RED_JOKER, BLACK_JOKER))
        self.last_check: CheckResult | None = None

    def draw_for_sheet(self, character: Character, what: str) -> Script[Card]:
        """Draws a card that stays on the sheet. A joker goes back, so the station deals none."""
        if all(card.is_joker for card in self.pile.stock):
            self.pile.shuffle_in(DISCARDS)
        stock = tuple(card for card in self.pile.stock if not card.is_joker)
        question = self.question("day_card", name=character.name, what=what)
        prompt = Draw("day_card", question, (*DECK, *JOKERS), stock, drawer=character.name)
        card: Card
        while (card := (yield prompt)).is_joker:
            self.say("joker_back", card)
        self.track(self.pile, card, character.sheet_place)
        return card

    def release_day_cards(self, character: Character) -> None:
        for card in self.pile.at(character.sheet_place):
            self.pile.move(card, SPENT if card in ACES else DISCARDS)
        character.day_cards = {}
        character.day_values = {}

    def draw_for(self, character: Character, what: str) -> Script[Drawn]:
        """Draws for a check. Whoever draws it, an ace is spent and a joker's colour counts."""
        name = character.name
        card = yield from self.draw("card", self.pile, (JOKER,), name=name, what=what)
        if card == JOKER:
            colour = yield from self.ask("colour", self.options("colour"))
            card = RED_JOKER if colour == "red" else BLACK_JOKER
            self.track(self.pile, card)
        if card.is_joker:
            key = "red" if card == RED_JOKER else "black"
            self.say(key, card, heading=True, name=name, player=_rewriter(character))
            drawn = yield from self.name_joker(card, name)
            self.restage(pieces=self.stage.pieces[:-1])  # it is laid again, as what it was named
            return drawn
        if card in ACES:
            self.pile.move(card, SPENT)
        return Drawn(card, card.rank + 2, card.suit)

    def name_joker(self, joker: Card, name: str) -> Script[Drawn]:
        """Asks for the value and the suit that its drawer gives it."""
        value = yield from self.number("joker_value", JOKER_VALUES, _ACE, name=name)
        suit = yield from self.choose("joker_suit", self.suit_options(), name=name)
        return Drawn(joker, value, SUITS.index(suit))

    def suit_options(self) -> list[Option]:
        return list(map(Option, SUITS, map(str.title, self.text["suits"])))

    def attribute_of(self, character: Character, power_place: int) -> str:
        """The attribute that a power adds, if that is settled."""
        return ""

    def offer_day_card(self, attempt: Attempt, failure: CheckResult) -> Script[str]:
        """The slot of a day card that the Master grants, to turn a failure."""
        yield from ()
        return ""

    def resolve(self, attempt: Attempt, day_slots: Sequence[str]) -> Script[CheckResult]:
        """Draws and adds up a check, in which the day cards of these slots count."""
        character = attempt.character
        drawn = yield from self.draw_for(character, f"the {attempt.kind}")
        result = self._add_up(attempt, drawn, day_slots)
        if not result.succeeded and (slot := (yield from self.offer_day_card(attempt, result))):
            result = self._add_up(attempt, drawn, [slot])
        self._say_result(attempt, drawn, result)
        if result.succeeded and drawn.face == _JACK:
            character.xp = min(XP[-1], character.xp + 1)
            self.say("xp", name=character.name)
        if attempt.power_place is not None:
            power = character.powers[attempt.power_place]
            character.powers[attempt.power_place] = power._replace(used=power.used + 1)
            if result.succeeded:
                self.say("side_effect", side_effect=power.side_effect, name=character.name)
        return result

    def _add_up(self, attempt: Attempt, drawn: Drawn, day_slots: Sequence[str]) -> CheckResult:
        self.clear_pieces()
        self.say("card", drawn.card, value=drawn.value, suit=self.text["suits"][drawn.suit])
        total = drawn.value + self._add_terms(attempt, day_slots)
        by_ace = drawn.face == _ACE
        has_succeeded = by_ace or total >= attempt.threshold
        self.last_check = CheckResult(has_succeeded, total, drawn.value, by_ace)
        return self.last_check

    def _add_terms(self, attempt: Attempt, day_slots: Sequence[str]) -> int:
        """Shows all that is added to the card, and gives its sum."""
        character = attempt.character
        attribute = character.attributes[attempt.attribute]
        self.say("term", value=attribute, what=attempt.attribute)
        self.lay(Piece(attempt.attribute, figure=f"{attribute:+}"))
        day = {slot: value for slot in day_slots if (value := character.day_values.get(slot))}
        if day:
            self.say("term", value=sum(day.values()), what="card of the day")
            self.say("day_card_counts", name=character.name)
        for slot, value in day.items():
            self.lay(Piece(f"day {value:+}", character.day_cards[slot]))
        if attempt.bonus:
            self.say("term", value=attempt.bonus, what="bonus")
            self.lay(Piece("bonus", figure=f"{attempt.bonus:+}"))
        return attribute + sum(day.values()) + attempt.bonus

    def _say_result(self, attempt: Attempt, drawn: Drawn, result: CheckResult) -> None:
        verdict = "success" if result.succeeded else "failure"
        if result.by_ace:
            verdict = "ace"
        is_undefended = verdict == "failure" and attempt.kind == "defence" and self.edition > 1
        sums: dict[str, Any] = {"total": result.total, "threshold": attempt.threshold}
        style = _STYLES.get(drawn.face, "")
        self.say("undefended" if is_undefended else verdict, heading=True, style=style, **sums)
        name = attempt.character.name
        way = attempt.power.name if attempt.power else self.text["ways"][attempt.attribute]
        self.say(f"{attempt.kind}_{verdict}", drawn.card, name=name, way=way, **sums)
        if result.succeeded and style:
            self.say(f"style_{drawn.face}")
        if drawn.card.is_joker:
            self.say("red_twist" if drawn.card == RED_JOKER else "black_twist")
