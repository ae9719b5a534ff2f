"""Each side's chance in a fight, and the boss that would make it even."""

import math
from typing import NamedTuple

import numpy as np

from duelstation.cards import MAX_DECKS
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.simulation import Deal, play_many
from duelstation.record import Action


class Forecast(NamedTuple):
    first_side_wins: float  # the party, or the duellist listed first
    throws: float


def forecast(fight: Fight, hit_rate: float, games: int = 2000) -> Forecast:
    """The odds from the present counts. Before the fight, each side opens half of the games."""
    if fight.over:
        return Forecast(float(fight.leaders[0].name in fight.winners), 0)
    if not fight.begun:
        starts = (fight.apply(Action.of("first", one.name)) for one in fight.leaders)
        wins, throws = np.mean([forecast(start, hit_rate, games // 2) for start in starts], axis=0)
        return Forecast(float(wins), float(throws))
    # One fixed seed, so that the figure changes only when the fight does.
    results = play_many(fight, Deal.shuffle(fight, games, hit_rate, np.random.default_rng(0)))
    return Forecast(float((results.winning_side == 0).mean()), float(results.throws.mean()))


def boss_advice(fight: Fight, hit_rate: float) -> tuple[Forecast, int]:
    """The party's odds, and the foe's size, jokers aside, that would make them even."""
    even = even_boss(fight, hit_rate)
    deck = fight.rules.deck_size
    jokers = (deck - 52) * math.ceil(even / deck)
    return forecast(fight, hit_rate, 1000), max(1, even - jokers)


def even_boss(fight: Fight, hit_rate: float) -> int:
    """The boss's starting count, up to eight decks, that brings the party nearest to even odds."""
    assert fight.boss is not None
    deck = fight.rules.deck_size
    chances: dict[int, float] = {}  # the party's, by the boss's count
    low, high = 0, MAX_DECKS * deck + 1
    # The odds turn from sure to hopeless within a deck, so the search starts near the balance.
    guess = min(high - 1, sum(player.cards for player in fight.players))
    step = 8
    while high - low > 1:
        sized = fight.change(fight.boss.name, cards=guess, decks=math.ceil(guess / deck))
        chances[guess] = forecast(sized, hit_rate, 240).first_side_wins
        if abs(chances[guess] - 0.5) <= 0.03:
            break
        if chances[guess] > 0.5:
            low = guess
            guess = min((low + high) // 2, low + step)
        else:
            high = guess
            guess = max((low + high) // 2, high - step)
        step *= 3
    return min(chances, key=lambda cards: (abs(chances[cards] - 0.5), -cards))
