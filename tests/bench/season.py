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
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from duelstation.evening.changes import AddChallenge
from duelstation.games.huckster import FIGHT
from duelstation.games.spec import Simulation
from duelstation.journal import EVENING, GAME, Journal
from duelstation.pages.form import Form
from duelstation.pages.lists import Lists
from duelstation.session import Organiser
from duelstation.session.core.stored_games import StoredGames
from duelstation.session.modes import ModeStack
from duelstation.settings import Settings
from duelstation.station import Station
from tests.bench.timing import verdict

SIZES, DUELS_AN_EVENING, ROUNDS = (4_000, 40_000), 40, 5
_TURN_SECONDS = 0.005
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
        organiser = Organiser(
            games, Settings(data / "settings.toml", read_only=True), ModeStack(float)
        )
        lists, query = Lists(games.evening, organiser, threading.Event()), Form(evening)
        started = time.perf_counter()
        pages = [lists.by_name[name](query)() for name in ("games", "standings", "showdowns")]
        seconds = time.perf_counter() - started
        games.evening.results.save()
    assert pages[0]["rows"] and pages[1]["rows"]
    return seconds


def longest_turn(data):
    """The longest that the station's loop is held up by a look at all evenings, and by a change."""
    with Station(data, cameras=[]) as station, ThreadPoolExecutor(1) as phone:
        session = station.session
        lists = Lists(session.evening, session.organiser, threading.Event())
        station.step()
        sys.setswitchinterval(0.001)  # as the running station does
        turns = []
        for name in "standings", "games", "showdowns":
            started = time.perf_counter()
            job = phone.submit(lists.by_name[name](Form({"evening": "all"})))
            while not job.done():
                station.step()
                time.sleep(_TURN_SECONDS)
                turns.append(time.perf_counter() - started - _TURN_SECONDS)
                started = time.perf_counter()
        started = time.perf_counter()
        session.organiser.do(AddChallenge(*_PLAYERS[:2]))
        return max(turns), time.perf_counter() - started


def command(data, *words):
    started = time.perf_counter()
    program = [sys.executable, "-m", "duelstation", "--data", data, *words]
    subprocess.run(program, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def median(job, *args):
    return statistics.median(job(*args) for _ in range(ROUNDS))


def against_a_lone_evening(season, job, *args):
    """Median seconds after a season and with none, taken in turns so that they share any drift."""
    with tempfile.TemporaryDirectory() as folder:
        lone = Path(folder)
        store_season(lone, DUELS_AN_EVENING)
        job(lone, *args)  # which fills its cache
        pairs = [(job(season, *args), job(lone, *args)) for _ in range(ROUNDS)]
    return map(statistics.median, zip(*pairs, strict=True))


def run():
    for duels in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            data, everything = Path(folder), {"evening": "all"}
            store_season(data, duels)
            replayed = first_pages(data, everything)
            pages = median(first_pages, data, everything)
            whole_command = median(command, data, "standings", "--evening=all")
            for what, seconds in ("the pages", pages), ("the whole command", whole_command):
                words = f"{duels:,} duels, {what}: {seconds:.2f} s against {replayed:.1f} replayed"
                yield verdict(words, seconds / replayed, at_most=0.1)
            jobs = {"pages": (first_pages, {}), "command": (command, "standings")}
            for what, job in jobs.items() if duels == SIZES[-1] else ():
                after, alone = against_a_lone_evening(data, *job)
                words = f"tonight's {what}: {1000 * after:.1f} ms, and {1000 * alone:.1f} alone"
                yield verdict(words, after / alone, at_most=1.5)
            held, change = longest_turn(data)
            words = f"the screen waits {1000 * held:.0f} ms, and {1000 * change:.0f} for a change"
            yield verdict(f"{duels:,} duels, {words}", held / pages, at_most=0.1)
