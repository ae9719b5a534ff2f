"""Each side's chance in a fight, and the boss that would make it even."""

import math
from bisect import bisect
from typing import NamedTuple

import numpy as np

from duelstation.cards import MAX_DECKS
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import HitRates
from duelstation.games.huckster.simulation import Deal, play_many
from duelstation.record import Action


class Forecast(NamedTuple):
    first_side_wins: float  # the party, or the duellist listed first
    throws: float


def rates_of(fight: Fight, hit_rate: float) -> HitRates:
    """The fight's own, or else this one for both sides."""
    return fight.hit_rates or HitRates(hit_rate, hit_rate)


def forecast(fight: Fight, hit_rate: float, games: int = 2000) -> Forecast:
    """The odds from the present counts. Before the fight, each side opens half of the games."""
    if fight.over:
        return Forecast(float(fight.leaders[0].name in fight.winners), 0)
    if not fight.begun:
        starts = (fight.apply(Action.of("first", one.name)) for one in fight.leaders)
        wins, throws = np.mean([forecast(start, hit_rate, games // 2) for start in starts], axis=0)
        return Forecast(float(wins), float(throws))
    # One fixed seed, so that the figure changes only when the fight does.
    deal = Deal.shuffle(fight, games, rates_of(fight, hit_rate), np.random.default_rng(0))
    results = play_many(fight, deal)
    return Forecast(float((results.winning_side == 0).mean()), float(results.throws.mean()))


def boss_advice(fight: Fight, hit_rate: float) -> tuple[Forecast, int]:
    """The party's odds, and the foe's size, jokers aside, that would make them even."""
    even = even_boss(fight, hit_rate)
    deck = fight.rules.deck_size
    jokers = (deck - 52) * math.ceil(even / deck)
    return forecast(fight, hit_rate, 1000), max(1, even - jokers)


def even_boss(fight: Fight, hit_rate: float) -> int:
    """The boss's starting count, up to eight decks, that brings the party nearest to even odds.

    A boss with one more deck throws more often, and may draw itself out sooner. So only within one
    number of decks are more cards sure to be harder, and each number is searched by itself.
    """
    boss = fight.boss
    assert boss is not None
    deck = fight.rules.deck_size
    leads: dict[int, float] = {}  # the boss's chance less a half, by its count

    def lead(cards: int) -> float:
        if cards not in leads:
            sized = fight.change(boss.name, cards=cards, decks=math.ceil(cards / deck))
            leads[cards] = 0.5 - forecast(sized, hit_rate, 240).first_side_wins
        return leads[cards]

    others = sorted(range(1, MAX_DECKS + 1), key=lambda decks: abs(decks - len(fight.players)))
    for decks in boss.decks, *others:
        counts = range((decks - 1) * deck + 1, decks * deck + 1)
        if lead(counts[-1]) >= 0 >= lead(counts[0]):
            bisect(counts, 0.0, key=lead)
            break
    return min(leads, key=lambda cards: (abs(leads[cards]), -cards))
