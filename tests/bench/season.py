"""The first standings and history page after a start, with a season stored.

Each is set against the same look-ups with the cache deleted, which replays every game.
"""

import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from duelstation._session import Organiser, StoredGames
from duelstation._web.form import Form
from duelstation._web.lists import Lists
from duelstation.games.huckster import FIGHT
from duelstation.games.spec import Simulation
from duelstation.journal import EVENING, GAME, Journal
from duelstation.settings import Settings
from tests.bench.timing import verdict

SIZES, DUELS_AN_EVENING, ROUNDS = (4_000, 40_000), 40, 5
_PLAYERS = [f"Rider {number}" for number in range(60)]


def store_season(data, duels):
    """Every evening has the same duels, so that tonight's are alike in seasons of any length."""
    chance, records = random.Random(1), FIGHT.random_games(Simulation(DUELS_AN_EVENING, seed=1))
    evening = [FIGHT.with_players(record, tuple(chance.sample(_PLAYERS, 2))) for record in records]
    with closing(Journal(data / "journal.sqlite3")) as journal:
        for number in range(1, duels // DUELS_AN_EVENING + 1):
            with journal.together():
                journal.set_facts(EVENING, {str(number): {}})
                for record in evening:
                    game, _ = journal.begin(FIGHT.name, record)
                    journal.close_game(game)
                    journal.set_facts(GAME, {game: {"evening": number}})
        assert journal.flush(300)


def first_pages(data, evening):
    """Starts the stored games afresh, and times what the History tab then asks for."""
    with closing(Journal(data / "journal.sqlite3")) as journal:
        games = StoredGames(journal, time.monotonic)
        organiser = Organiser(games, Settings(data / "settings.toml", read_only=True))
        lists, query = Lists(games.evening, organiser, threading.Event()), Form(evening)
        started = time.perf_counter()
        pages = [lists.by_name[name](query)() for name in ("games", "standings", "showdowns")]
        seconds = time.perf_counter() - started
        games.evening.results.save()
    assert pages[0]["rows"] and pages[1]["rows"]
    return seconds


def command(data, *words):
    started = time.perf_counter()
    program = [sys.executable, "-m", "duelstation", "--data", data, *words]
    subprocess.run(program, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def median(job, *args):
    return statistics.median(job(*args) for _ in range(ROUNDS))


def run():
    tonight = {}
    for duels in (DUELS_AN_EVENING, *SIZES):
        with tempfile.TemporaryDirectory() as folder:
            data, everything = Path(folder), {"evening": "all"}
            store_season(data, duels)
            replayed = first_pages(data, everything)
            tonight[duels] = median(first_pages, data, {}), median(command, data, "standings")
            if duels not in SIZES:
                continue
            for what, seconds in (
                ("the pages", median(first_pages, data, everything)),
                ("the whole command", median(command, data, "standings", "--evening=all")),
            ):
                words = f"{duels:,} duels, {what}: {seconds:.2f} s against {replayed:.1f} replayed"
                yield verdict(words, seconds / replayed, at_most=0.1)
    for place, what in enumerate(("pages", "command")):
        alone, after = tonight[DUELS_AN_EVENING][place], tonight[SIZES[-1]][place]
        words = f"tonight's {what}: {1000 * after:.0f} ms after a season, {1000 * alone:.0f} alone"
        yield verdict(words, after / alone, at_most=1.5)
