"""Runs a real station again and again on one folder, killing each at a random moment.

Each is forked from this process, so that the libraries are imported only once. Every line printed
is one life: the presses that it made and the steps that it showed as saved, then what was stored.
"""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from duelstation.games import SPECS
from duelstation.journal import Backups, read_offline
from duelstation.session.huckster.fight_mode import FightMode
from tests.station.driver import Driver


def live(data, report, chance):
    """Plays for ever. `acted` is reported before the journal hears of it, `shown` after drawing."""
    Backups.first_seconds = Backups.every_seconds = 0.05
    station = Driver(data)
    journal, refresh = station.journal, station.station.display.refresh
    begin, append = journal.begin, journal.append

    def noting_begin(game, opening):
        with journal.together():  # nothing is saved until this block ends
            game_id, ticket = begin(game, opening)
            for position, action in enumerate(opening):
                report("acted", game_id, position, str(action))
        return game_id, ticket

    def noting_append(game, position, action):
        report("acted", game, position, str(action))
        return append(game, position, action)

    def noting_refresh(change):
        refresh(change)
        match = getattr(station.screen, "match", None)
        if match and "UNSAVED" not in station.words and match.shown.standing.verb != "paces":
            report("shown", match.id, match.shown.position)

    journal.begin, journal.append = noting_begin, noting_append
    station.station.display.refresh = noting_refresh
    station.settle = station.station.step
    while True:
        if isinstance(station.screen, FightMode) and station.fight.begun and not station.fight.over:
            station.press(chance.choice(["PLUS", "PLUS HIT NEXT", "DODGE NEXT", "DODGE BACK"]))
        else:
            station.press("NEXT")


def one_life(data, chance):
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            live(data, lambda *news: os.write(writing, f"{json.dumps(news)}\n".encode()), chance)
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading) as pipe:
        # Counted in steps, so that a slow machine gets as far. With none it dies while starting.
        steps, lines = chance.randrange(7), []
        while sum("acted" in line for line in lines) < steps and (line := pipe.readline()):
            lines.append(line)
        time.sleep(chance.uniform(0, 0.015 if steps else 0.06))
        os.kill(child, signal.SIGKILL)
        news = [json.loads(line) for line in [*lines, *pipe]]
    return os.WIFSIGNALED(os.waitpid(child, 0)[1]), news


def main(data, lives):
    chance = random.Random(6)
    for spec in SPECS.values():
        spec.menu_entry()  # so that each life need not read the games' texts again
    for _ in range(lives):
        was_killed, news = one_life(data, chance)
        games = read_offline(data).contents.games
        stored = {game.id: game.lines for game in games.values()}
        print(json.dumps({"was_killed": was_killed, "news": news, "stored": stored}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
