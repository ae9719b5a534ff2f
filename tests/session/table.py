"""Players with real decks, and a referee, none of whom can see the screen."""

import random
import re

from duelstation.cards import Card
from duelstation.games import spoken
from duelstation.poker import Hand, evaluate

NUMBERS = {spoken.number_words(number): number for number in range(100)}
DECK = [Card.parse(rank + suit) for rank in "23456789TJQKA" for suit in "cdhs"]
# The chart that is pinned to the barn's wall.
DAMAGE = dict(zip(Hand, (2, 3, 4, 5, 6, 7, 8, 9, 10), strict=False))
CALLS = {"hit": "HIT", "dodge": "DODGE", "self": "dodge HIT"}


class Table:
    """Does only what the voice says, and notes each throw as it really went.

    `nexts` gives the number of stray NEXT presses to make, each time that it is asked. With
    `shows_cards` the hands go where the camera's would; without, the referee steps to them.
    """

    def __init__(self, lane, decks, seed, nexts=lambda: 0, shows_cards=True):
        self.lane, self.chance = lane, random.Random(seed)
        self.decks = {name: self._shuffled(cards) for name, cards in decks.items()}
        self.nexts, self.shows_cards = nexts, shows_cards
        self.throws = []

    def _shuffled(self, cards):
        pile = DECK * -(-cards // len(DECK))
        return self.chance.sample(pile, cards)

    @property
    def counts(self):
        return {name: len(deck) for name, deck in self.decks.items()}

    def play(self):
        """Plays to the end, and returns the winner as the voice named them."""
        self.lane.press("NEXT")
        self.lane.wait(4)
        assert "Who throws first?" in self.lane.ear.last
        self.lane.press("NEXT")
        turn = self.lane.ear.last
        self.lane.wait(8)
        while not (winner := re.search(r"(The party|\w+),? wins!", turn)):
            turn = self._throw(turn)
        return winner[1]

    def _throw(self, turn):
        """Plays the turn that these words announce, and returns the words for the next."""
        thrower, target = self._who_throws(turn)
        unusual = re.search(r"Show (\w+) cards?\.", turn)
        cards = self._take(thrower, NUMBERS[unusual[1]] if unusual else 5)
        assert len(cards) == (NUMBERS[unusual[1]] if unusual else 5)
        hand = evaluate(cards)
        self._show(cards, hand)
        assert f"{spoken.hand(hand)} {spoken.number(DAMAGE[hand])[0]}" in self.lane.ear.last
        self._press_stray_nexts()

        call = self.chance.choices(list(CALLS), (5, 4, 1))[0]
        self.lane.press(CALLS[call])
        words = self.lane.ear.last
        orders = re.findall(r"(\w+) Discard ([\w-]+)\.", words)
        struck = {"hit": target, "self": thrower}.get(call)
        due = struck and min(DAMAGE[hand], len(self.decks[struck]))
        is_out = struck and due == len(self.decks[struck])
        if is_out:
            assert f"{struck} is knocked out." in words and not orders
        elif "wins!" not in words:
            assert orders == ([(struck, spoken.number_words(due))] if due else [])
        if due:
            self._take(struck, due)
        self.throws.append((thrower, target, hand, call))
        self._press_stray_nexts()
        self.lane.now += 7  # to listen, discard and draw
        return words

    def _who_throws(self, words):
        """The last one named, unless they are a foe's target. No name may come twice."""
        named = re.findall("|".join(self.decks), words)
        assert len(named) == len(set(named)) or "no cards left to draw" in words, words
        if "throws at" in words:
            return named[-2:]
        if "throws back" in words:
            return named[-1], named[0]
        *_, foe = (name for name in self.decks if name != named[-1])
        return named[-1], foe

    def _take(self, name, cards):
        taken, self.decks[name] = self.decks[name][:cards], self.decks[name][cards:]
        return taken

    def _show(self, cards, hand):
        if self.shows_cards:
            self.lane.now += 2
            assert self.lane.session.game.cards_to_read().cards == len(cards)
            self.lane.session.game.take_read(cards)
            self.lane.settle()
            return
        self.lane.press("PLUS")
        while not self.lane.ear.last.startswith(spoken.hand(hand)):
            assert "no better" not in self.lane.ear.last
            self.lane.press("PLUS", pause=0.4)

    def _press_stray_nexts(self):
        for _ in range(self.nexts()):
            sentences = len(self.lane.ear.sentences)
            self.lane.press("NEXT", pause=0.3)
            assert len(self.lane.ear.sentences) > sentences, "a press was met with silence"
