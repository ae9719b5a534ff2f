from functools import partial

from duelstation.games.huckster.forecast import boss_advice, forecast
from tests.bench.timing import compare, verdict
from tests.games.helpers import DUEL, after


def boss_fight(players):
    return after("".join(f"fighter P{n} 52;" for n in range(players)) + f"boss Z {52 * players}")


def run():
    jobs = {
        f"boss advice for {n} players": partial(boss_advice, boss_fight(n), 0.5) for n in (3, 8)
    }
    seconds = compare(jobs | {"duels": partial(forecast, after(DUEL), 0.5, 20_000)}, 3)
    yield verdict("seconds for 20,000 duels", seconds.pop("duels"), at_most=3)
    for name, value in seconds.items():
        yield verdict(f"seconds for {name}", value, at_most=1)
