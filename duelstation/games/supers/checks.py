"""The shared deck, and drawing from it against a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from duelstation.cards import BLACK_JOKER, DECK, JOKER, RED_JOKER, SUITS, Card
from duelstation.games.story import (
    DISCARDS,
    JOKERS,
    STOCK,
    Draw,
    Option,
    Piece,
    Pile,
    Script,
    StagedTable,
)
from duelstation.games.supers.character import XP, Character, Power

SPENT = "spent"
ACES = DECK[-4:]
THRESHOLDS = {"easy": 8, "medium": 12, "hard": 16, "heroic": 20}
DEFENCES, IMPOSSIBLE, BONUSES = range(1, 100), range(25, 100), range(-20, 21)
JOKER_VALUES = range(2, 15)
EPIC_SECONDS = 30
_JACK, _ACE = 11, 14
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


class Drawn(NamedTuple):
    card: Card
    value: int
    flavour: str

    @property
    def face(self) -> int:
        """Its value if it is a real card: a joker never earns a face card's effect."""
        return 0 if self.card.is_joker else self.value


class CheckResult(NamedTuple):
    succeeded: bool
    total: int
    value: int
    by_ace: bool


def sheet_of(character: Character) -> str:
    """The place in the pile of a hero's day cards."""
    return f"sheet of {character.name}"


class Checks:
    def __init__(self, table: StagedTable) -> None:
        self._table = table
        self.pile = Pile((*DECK, RED_JOKER, BLACK_JOKER))
        self.last: CheckResult | None = None

    @property
    def cards_in_play(self) -> int:
        return len(self.pile.at(STOCK) + self.pile.at(DISCARDS))

    def day_card(self, character: Character, what: str) -> Script[Card]:
        """Draws a card that stays on the sheet. A joker goes back, so the station deals none."""
        table, pile = self._table, self.pile
        if all(card.is_joker for card in pile.at(STOCK)):
            pile.shuffle_in(DISCARDS)
        stock = tuple(card for card in pile.at(STOCK) if not card.is_joker)
        question = table.question("day_card", name=character.name, what=what)
        prompt = Draw("day_card", question, (*DECK, *JOKERS), stock)
        card: Card
        while (card := (yield prompt)).is_joker:
            table.say("joker_back", card)
        table.track(pile, card, sheet_of(character))
        return card

    def release_day_cards(self, character: Character) -> None:
        for card in self.pile.at(sheet_of(character)):
            self.pile.places[card] = SPENT if card in ACES else DISCARDS
        character.day_cards, character.day_values = {}, {}

    def draw(self, character: Character, what: str) -> Script[Drawn]:
        """Draws for a check. Whoever draws it, an ace is spent and a joker's colour counts."""
        table, name = self._table, character.name
        card = yield from table.draw("card", self.pile, (JOKER,), name=name, what=what)
        if card == JOKER:
            card = RED_JOKER if (yield from table.choose("colour")) == "red" else BLACK_JOKER
            table.track(self.pile, card)
        value, suit = card.rank + 2, card.suit
        if card.is_joker:
            table.say("red" if card == RED_JOKER else "black", card, True, name=name)
            value, suit = yield from self.name_joker(name)
        elif value == _ACE:
            self.pile.places[card] = SPENT
        return Drawn(card, value, table.text["suits"][suit])

    def name_joker(self, name: str) -> Script[tuple[int, int]]:
        """The value and the suit that its drawer gives it."""
        value = yield from self._table.number("joker_value", JOKER_VALUES, _ACE, name=name)
        suit = yield from self._table.choose("joker_suit", self.suit_options(), name=name)
        return value, SUITS.index(suit)

    def suit_options(self) -> list[Option]:
        return list(map(Option, SUITS, map(str.title, self._table.text["suits"])))

    def resolve(self, attempt: Attempt, drawn: Drawn, day_slots: Sequence[str]) -> CheckResult:
        """Adds up a check, in which the day cards of these slots count, and says how it went."""
        table, character, power = self._table, attempt.character, attempt.power
        name, attribute = character.name, attempt.attribute
        day = {slot: value for slot in day_slots if (value := character.day_values.get(slot))}
        terms = {
            attribute: character.attributes[attribute],
            "card of the day": sum(day.values()),
            "bonus": attempt.bonus,
        }
        table.clear_pieces()
        table.say("card", drawn.card, value=drawn.value, suit=drawn.flavour)
        for reason, value in terms.items():
            if value or reason == attribute:
                table.say("term", value=value, what=reason)
        table.lay(Piece(attribute, figure=f"{terms[attribute]:+}"))
        table.lay(*(Piece(f"day {value:+}", character.day_cards[s]) for s, value in day.items()))
        if attempt.bonus:
            table.lay(Piece("bonus", figure=f"{attempt.bonus:+}"))
        total, by_ace = drawn.value + sum(terms.values()), drawn.face == _ACE
        self.last = CheckResult(by_ace or total >= attempt.threshold, total, drawn.value, by_ace)
        self._say_result(attempt, drawn, self.last)
        if self.last.succeeded and drawn.face == _JACK:
            character.xp = min(XP[-1], character.xp + 1)
            table.say("xp", name=name)
        if power and attempt.power_place is not None:
            character.powers[attempt.power_place] = power._replace(used=power.used + 1)
            if self.last.succeeded:
                table.say("side_effect", side_effect=power.side_effect, name=name)
        return self.last

    def _say_result(self, attempt: Attempt, drawn: Drawn, result: CheckResult) -> None:
        table, verdict = self._table, "success" if result.succeeded else "failure"
        key = "ace" if result.by_ace else verdict
        if key == "failure" and attempt.kind == "defence" and table.edition > 1:
            key = "undefended"
        sums = {"total": result.total, "threshold": attempt.threshold}
        table.say(key, None, True, style=_STYLES.get(drawn.face, ""), **sums)
        way = attempt.power.name if attempt.power else table.text["ways"][attempt.attribute]
        outcome = f"{attempt.kind}_{'ace' if result.by_ace else verdict}"
        table.say(outcome, drawn.card, False, name=attempt.character.name, way=way, **sums)
        if result.succeeded and drawn.face in _STYLES:
            table.say(f"style_{drawn.face}")
        if drawn.card.is_joker:
            table.say("red_twist" if drawn.card == RED_JOKER else "black_twist")
