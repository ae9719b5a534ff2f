"""The shared deck, and drawing from it against a threshold."""

from typing import NamedTuple

from duelstation.cards import BLACK_JOKER, DECK, JOKER, RED_JOKER, SUITS, Card
from duelstation.games.story import DISCARDS, JOKERS, STOCK, Draw, Option, Pile, Script, Table
from duelstation.games.supers._character import XP, Character, Power

SPENT = "spent"
_JACK, _ACE = 11, 14
_STYLES = {12: ", and an elegant one", 13: ", and a powerful one"}
_EPIC_SECONDS = 30
_BONUSES = range(-20, 21)


class Drawn(NamedTuple):
    card: Card
    value: int
    flavour: str

    @property
    def face(self) -> int:
        """Its value if it is a real card: a joker never earns a face card's effect."""
        return 0 if self.card.is_joker else self.value


class Result(NamedTuple):
    succeeded: bool
    total: int
    value: int
    by_ace: bool


class Checks:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.pile = Pile((*DECK, RED_JOKER, BLACK_JOKER))
        self.last: Result | None = None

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
        table.track(pile, card, f"sheet of {character.name}")
        return card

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
            value = yield from table.number("joker_value", range(2, _ACE + 1), _ACE, name=name)
            suits = map(Option, SUITS, map(str.title, table.text["suits"]))
            suit = SUITS.index((yield from table.choose("joker_suit", suits, name=name)))
        elif value == _ACE:
            self.pile.places[card] = SPENT
        return Drawn(card, value, table.text["suits"][suit])

    def approach(self, character: Character) -> Script[tuple[str, Power | None]]:
        """The attribute, and the power if one is used."""
        name = character.name
        attributes = [Option(word, f"{word} {n}") for word, n in character.attributes.items()]
        attribute = yield from self._table.choose("attribute", attributes, name=name)
        ready = {str(n): power for n, power in enumerate(character.powers, 1) if power.uses}
        options = [Option("none", "No power")]
        options += [Option(n, f"{power.name} ({power.uses} left)") for n, power in ready.items()]
        return attribute, ready.get((yield from self._table.choose("power", options, name=name)))

    def attempt(
        self, character: Character, attribute: str, power: Power | None, threshold: int, what: str
    ) -> Script[Result]:
        table, name = self._table, character.name
        bonus = yield from table.number("bonus", _BONUSES, 0, name=name)
        drawn = yield from self.draw(character, what)
        day_key = f"power {character.powers.index(power) + 1}" if power else attribute
        terms = {
            attribute: character.attributes[attribute],
            "card of the day": character.day_values.get(day_key, 0),
            "bonus": bonus,
        }
        table.say("card", drawn.card, value=drawn.value, suit=drawn.flavour)
        for reason, value in terms.items():
            if value or reason == attribute:
                table.say("term", value=value, what=reason)
        total, by_ace = drawn.value + sum(terms.values()), drawn.face == _ACE
        self.last = result = Result(by_ace or total >= threshold, total, drawn.value, by_ace)
        verdict, style = "success" if result.succeeded else "failure", _STYLES.get(drawn.face, "")
        key = "ace" if by_ace else verdict
        table.say(key, heading=True, total=total, threshold=threshold, style=style)
        if result.succeeded and drawn.face == _JACK:
            character.xp = min(XP[-1], character.xp + 1)
            table.say("xp", name=name)
        if power:
            power.used += 1
            if result.succeeded:
                table.say("side_effect", side_effect=power.side_effect)
        if by_ace and not character.is_npc:
            yield from table.pause("epic", _EPIC_SECONDS, name=name)
        return result
