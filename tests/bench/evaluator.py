import subprocess
import sys

import numpy as np
import pkrbot
import treys
from phevaluator import _pheval

from duelstation.cards import DECK
from duelstation.poker import evaluate, evaluate_many
from tests.bench.timing import compare, verdict

_START_UP = """
import time, numpy
started = time.process_time()
from duelstation.poker import evaluate
imported = time.process_time()
evaluate([0, 1, 2, 3, 4])
print((imported - started) * 1000, (time.process_time() - imported) * 1000)
"""


def rates(size):
    """Millions of hands a second. Each peer gets its own kind of card, made beforehand."""
    deck = np.tile(np.arange(52, dtype=np.uint8), (500_000, 1))
    array = np.ascontiguousarray(np.random.default_rng(0).permuted(deck, axis=1)[:, :size])
    codes = array[:50_000].tolist()

    def as_hands(make):
        cards = [make(card) for card in DECK]
        return [[cards[code] for code in hand] for hand in codes]

    ours = as_hands(lambda card: card)
    for_pkrbot = as_hands(lambda card: pkrbot.Card(str(card)))
    for_treys = [
        (hand[:2], hand[2:]) for hand in as_hands(lambda card: treys.Card.new(str(card)))[:10_000]
    ]
    by_treys = treys.Evaluator().evaluate
    by_pkrbot = pkrbot.evaluate
    by_pheval = getattr(_pheval, f"evaluate_{size}cards")
    jobs = {
        "array": lambda: evaluate_many(array),
        "single": lambda: [evaluate(hand) for hand in ours],
        "pkrbot": lambda: [by_pkrbot(hand) for hand in for_pkrbot],
        "phevaluator": lambda: [by_pheval(*hand) for hand in codes],
        "treys": lambda: [by_treys(hand, board) for hand, board in for_treys],
    }
    counts = {"array": len(array), "treys": len(for_treys)}
    return {
        name: counts.get(name, len(codes)) / seconds / 1e6
        for name, seconds in compare(jobs, 7).items()
    }


def run():
    for size, times_treys in ((5, 1.5), (7, 10)):
        rate = rates(size)
        print(
            f"{size} cards, million hands a second:",
            ", ".join(f"{n} {r:.3g}" for n, r in rate.items()),
        )
        peer = max(rate["pkrbot"], rate["phevaluator"])
        yield verdict(
            f"{size} cards, array / fastest compiled call", rate["array"] / peer, at_least=5
        )
        yield verdict(
            f"{size} cards, single call / treys",
            rate["single"] / rate["treys"],
            at_least=times_treys,
        )
    runs = [subprocess.check_output([sys.executable, "-c", _START_UP]).split() for _ in range(5)]
    importing, building = np.median(np.array(runs, float), axis=0)
    print(f"ms to import, after numpy: {importing:.1f}; to build tables: {building:.1f}")
    yield verdict("ms added to start-up", importing + building, at_most=50)
