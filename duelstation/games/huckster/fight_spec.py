"""The fight, as the rest of the station knows it."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from duelstation.errors import RuleError
from duelstation.games.events import Event
from duelstation.games.huckster import history
from duelstation.games.huckster.events import fight_events, undo_event
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import HitRates
from duelstation.games.huckster.forecast import forecast, rates_of
from duelstation.games.huckster.house_rules import HouseRules
from duelstation.games.huckster.prompt import FightPrompt
from duelstation.games.huckster.simulation import Deal, play_many, play_one
from duelstation.games.huckster.view import fight_view
from duelstation.games.results import Names
from duelstation.games.spec import GameSpec, Odds, Simulation, stored_names_after
from duelstation.record import Action

_BATCH = 10_000


class FightSpec(GameSpec[Fight]):
    name = "huckster"
    log_title = "Throw by throw"
    can_be_simulated = has_standings = True

    new_game = staticmethod(Fight)
    view = staticmethod(fight_view)
    prompt = staticmethod(FightPrompt)
    undo_event = staticmethod(undo_event)
    result = staticmethod(history.fight_result)
    log = staticmethod(history.fight_log)
    throws = staticmethod(history.throw_rows)
    with_players = staticmethod(history.with_fighters)

    def events(self, before: Fight, after: Fight, action: Action) -> list[Event]:
        return list(fight_events(before, after, action))

    def odds(self, state: Fight, hit_rate: float) -> Odds | None:
        if not state.begun or any(one.public_count is None for one in state.fighters):
            return None
        return Odds(forecast(state, hit_rate).first_side_wins, str(rates_of(state, hit_rate)))

    def fighters(self, state: Fight) -> Names:
        return tuple(player.name for player in state.players)

    def players(self, lines: Sequence[str]) -> Names:
        return stored_names_after(lines, "fighter", "boss")

    def is_duel(self, text: str) -> bool:
        return "\nboss " not in f"\n{text}"

    def bears_on_wounds(self, text: str) -> bool:
        return "rule wounds carry" in text

    def random_games(self, simulation: Simulation) -> Iterator[list[Action]]:
        for opening, fight, deal in _deals(simulation):
            for game in range(deal.games):
                yield [*opening, *play_one(fight, deal, game)]

    def statistics(self, simulation: Simulation) -> tuple[str, dict[str, float]]:
        games = simulation.games
        first_side_wins = throws = 0
        for _, fight, deal in _deals(simulation):
            results = play_many(fight, deal)
            first_side_wins += int((results.winning_side == 0).sum())
            throws += int(results.throws.sum())
        who = "boss" if fight.boss else "first thrower"
        key = "boss_wins" if fight.boss else "first_wins"
        share = 1 - first_side_wins / games if fight.boss else first_side_wins / games
        mean = throws / games
        words = f"{games} fights: {mean:.1f} throws on average; the {who} wins {share:.1%}."
        return words, {"games": games, "mean_throws": mean, key: round(share, 9)}


def _opening(simulation: Simulation) -> list[Action]:
    rules = HouseRules()
    for rule in simulation.rules:
        rules = rules.apply(Action.of("rule", *rule.replace("=", " ").split()))
    deck = rules.deck_size
    if simulation.players is None and simulation.boss_decks is None:
        fighters = [Action.of("fighter", name, deck) for name in "AB"]
    else:
        players = simulation.players or 1
        decks = simulation.boss_decks or players
        fighters = [Action.of("fighter", f"P{n + 1}", deck) for n in range(players)]
        fighters.append(Action.of("boss", "Boss", deck * decks, f"decks={decks}"))
    return [*rules.actions(), *fighters, Action.of("paces", 3)]


def _deals(simulation: Simulation) -> Iterator[tuple[list[Action], Fight, Deal]]:
    """Batches of games, each with its opening and the fight begun. A coin lets a boss start."""
    opening = _opening(simulation)
    total = simulation.games
    fight = reduce(Fight.apply, opening, Fight())
    hit_rate = 0.5 if simulation.hit_rate is None else simulation.hit_rate
    boss_rate = simulation.boss_hit_rate
    if boss_rate is not None and fight.boss is None:
        raise RuleError("A duel has no boss; give --players or --boss-decks with --boss-hit-rate.")
    rates = HitRates(hit_rate, hit_rate if boss_rate is None else boss_rate)
    generator = np.random.default_rng(None if simulation.seed is None else simulation.seed % 2**64)
    boss_opens = int(generator.binomial(total, 0.5)) if fight.boss else 0
    for leader, games in zip(fight.leaders, (total - boss_opens, boss_opens), strict=True):
        first = Action.of("first", leader.name)
        for done in range(0, games, _BATCH):
            deal = Deal.shuffle(fight, min(_BATCH, games - done), rates, generator)
            yield [*opening, first], fight.apply(first), deal
