"""Random fights with real shuffled decks: many at once for the odds, or one through the rules.

Nobody hits themselves or an ally, goes all in or uses a flourish.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from duelstation.cards import JOKER, Card
from duelstation.games.base import show_action
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import DRAW, Fighter, HitRates
from duelstation.poker import Array, Hand, evaluate_many
from duelstation.record import Action

_EVERYTHING = 10_000


@dataclass(frozen=True)
class Deal:
    """All the chance in a batch of games. A fighter on N cards holds the first N of their deck."""

    decks: Array  # [game, fighter, place]
    hits: Array  # [game, throw, 1 if it is the boss who throws]

    @classmethod
    def shuffle(
        cls, fight: Fight, games: int, rates: HitRates, generator: np.random.Generator
    ) -> "Deal":
        counts = [fighter.cards for fighter in fight.fighters]
        decks = np.zeros((games, len(counts), max(counts) + DRAW), np.uint8)
        for place, fighter in enumerate(fight.fighters):
            cards = [*range(52)] * fighter.decks + [JOKER] * fight.jokers_of(fighter)
            # A count above the deck's size is met by going through the same cards again.
            order = generator.permuted(np.tile(np.array(cards, np.uint8), (games, 1)), axis=1)
            decks[:, place] = order[:, np.arange(decks.shape[2]) % len(cards)]
        most_throws = sum(math.ceil(count / DRAW) for count in counts) + 1
        return cls(decks, generator.random((games, most_throws, 1)) < rates)

    @property
    def games(self) -> int:
        return len(self.decks)


class Results(NamedTuple):
    winning_side: Array  # the place in Fight.sides
    throws: Array


def play_one(fight: Fight, deal: Deal, game: int) -> Iterator[Action]:
    """The actions that finish `fight` in one game of the deal, each checked by the real rules."""
    for hits in deal.hits[game]:
        if fight.over:
            return
        throws = fight.throws
        if fight.throw is None:
            deck = deal.decks[game, fight.fighters.index(fight.thrower), : fight.thrower.cards]
            show = show_action([Card(code) for code in deck[-fight.cards_due :].tolist()])
            yield show
            fight = fight.apply(show)
        if fight.throws == throws:
            call = Action("hit" if hits[int(fight.thrower.is_boss)] else "dodge")
            yield call
            fight = fight.apply(call)


def play_many(fight: Fight, deal: Deal) -> Results:
    """Finish a fight that has begun in every game of the deal at once."""
    return _Batch(fight, deal).finish()


class _Batch:
    """The rules of `Fight` again, over arrays with a row for each game. A test holds them equal."""

    def __init__(self, fight: Fight, deal: Deal) -> None:
        self.fight = fight
        self.deal = deal
        fighters = fight.fighters
        games = deal.games
        self.place = place = {fighter.name: number for number, fighter in enumerate(fighters)}
        self.boss = place[fight.boss.name] if fight.boss else -1
        self.second_side = place[fight.leaders[1].name]
        self.counts = np.tile([fighter.cards for fighter in fighters], (games, 1))
        self.turn = np.full(games, place[fight.thrower.name])
        # Sets of fighters are bit masks.
        self.out = np.full(games, sum(f.out << n for n, f in enumerate(fighters)))
        self.unanswered = np.full(games, sum(1 << place[name] for name in fight.unanswered))
        self.earned = np.full(games, fight.earned)
        self.last_player = np.full(games, place[fight.last_player or fight.players[-1].name])
        self.first_side = (1 << len(fighters)) - 1 - (1 << self.second_side)
        self.throws = np.zeros(games, int)

        masks = np.arange(1 << len(fighters))
        self.next_player = np.zeros((len(fighters), len(masks)), int)  # by [last player, out]
        for last in range(len(fighters)):
            for step in range(len(fighters), 0, -1):
                player = (last + step) % len(fighters)
                if player != self.boss:
                    self.next_player[last, masks >> player & 1 == 0] = player
        damages = [[self._damages(thrower, struck) for struck in fighters] for thrower in fighters]
        self.damage: Array = np.array(damages)  # by [thrower, struck, hand]

    def _damages(self, thrower: Fighter, struck: Fighter, doubled: bool = False) -> Array:
        damages = (self.fight.damage_between(hand, thrower, struck, doubled) for hand in Hand)
        return np.array([_EVERYTHING if damage is None else damage for damage in damages])

    def finish(self) -> Results:
        games = np.arange(self.deal.games)
        for number in range(self.deal.hits.shape[1]):
            if not len(games):
                break
            self._throw(games, number)
            games = self._pass_turn(self._undecided(games))
        return Results(1 - (self.out >> self.second_side & 1), self.throws)

    def _undecided(self, games: Array) -> Array:
        out = self.out[games]
        first_side_stands = out & self.first_side != self.first_side
        return games[first_side_stands & (out >> self.second_side & 1 == 0)]

    def _throw(self, games: Array, number: int) -> None:
        fight = self.fight
        thrower = self.turn[games]
        last = self.last_player[games]
        out = self.out[games]
        target = self.next_player[last, out]
        if self.boss >= 0:
            boss_target = np.where(out >> last & 1, target, last)
            target = np.where(thrower == self.boss, boss_target, self.boss)
        if number == 0:
            target[:] = self.place[fight.target.name]
        if number == 0 and fight.throw:
            hands = np.full(len(games), fight.throw.hand.value)
        else:
            hands = self._draw(games, thrower)
        damage = self.damage[thrower, target, hands]
        if number == 0 and fight.all_in:
            damage = self._damages(fight.thrower, fight.target, doubled=True)[hands]
            self.counts[games, thrower] *= fight.throw is not None
        hit = self.deal.hits[games, number, (thrower == self.boss).astype(int)]
        if fight.rules.has("royal"):
            hit = hit | (hands == Hand.ROYAL_FLUSH.value)
        left = np.maximum(0, self.counts[games, target] - damage * hit)
        self.counts[games, target] = left
        self.out[games] = out | (hit & (left == 0)).astype(int) << target
        self.unanswered[games] |= (thrower != self.boss).astype(int) << thrower
        self.earned[games] += fight.earning * (thrower != self.boss)
        self.throws[games] += 1

    def _draw(self, games: Array, thrower: Array) -> Array:
        held = self.counts[games, thrower]
        left = np.maximum(0, held - DRAW)
        self.counts[games, thrower] = left
        _, fighters, depth = self.deal.decks.shape
        start = (games * fighters + thrower) * depth + left
        cards = self.deal.decks.take(start[:, None] + np.arange(DRAW))
        hands = evaluate_many(cards)
        for size in set(held[held < DRAW].tolist()):
            hands[held == size] = evaluate_many(cards[held == size, :size])
        return hands

    def _pass_turn(self, games: Array) -> Array:
        """Give each game's turn to someone who can draw; return the games that go on."""
        waiting = games
        while len(waiting):
            player = self.next_player[self.last_player[waiting], self.out[waiting]]
            if self.fight.earning:
                answers = self.earned[waiting] >= len(self.fight.players)
                self.earned[waiting[answers]] -= len(self.fight.players)
            else:
                answers = (self.unanswered[waiting] >> player & 1 != 0) & (self.boss >= 0)
            self.turn[waiting] = turn = np.where(answers, self.boss, player)
            self.unanswered[waiting[answers]] = 0
            self.last_player[waiting[~answers]] = player[~answers]
            empty = self.counts[waiting, turn] == 0
            self.out[waiting[empty]] |= 1 << turn[empty]
            waiting = self._undecided(waiting[empty])
        return self._undecided(games)
