"""A long campaign's replay, with its undos, costs time and memory in proportion to its actions."""

import random
import tracemalloc
from functools import partial
from pathlib import Path

from duelstation.games import SPECS, Play
from duelstation.games.story import random_answer
from duelstation.record import UNDO, parse_line
from tests.bench.timing import compare, verdict

STORED = Path(__file__).parents[1] / "released" / "story-cases" / "supers-5000-undo.txt"
SHORT = 500
LONG = 5000
MOST = 13  # ten would be exact, but the stored campaign grows from 5 characters to 16
CAST = [f"character C{n} {kind} 99 9 9 99 0" for n, kind in enumerate(["hero", "npc"] * 4)]
# These would end the game, or change the size of its cast.
LEFT_OUT = "do end, event end, do hero, do npc, turn join, over join, change retire, dies yes"


def endless(game, opening=()):
    """A second edition's random actions, of which one in twenty is an undo."""
    play = Play(game)
    chance = random.Random(1)
    actions = [*SPECS[game].opening([]), *map(parse_line, opening)]
    for action in actions:
        play.apply(action)
    while len(actions) < LONG:
        is_undo = len(actions) > 20 and chance.random() < 0.05
        action = UNDO if is_undo else random_answer(play.state.prompt, chance)
        if str(action) not in LEFT_OUT.split(", "):
            play.apply(action)
            actions.append(action)
    return actions


def replay(game, actions):
    play = Play(game)
    for action in actions:
        play.apply(action)
    return play


def ten_times(job):
    for _ in range(10):
        job()


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def undo_and_redo(play):
    for _ in range(50):
        last = play.last_action
        play.apply(UNDO)
        play.apply(last)


def run():
    stored = [*filter(None, map(parse_line, STORED.read_text("utf-8").splitlines()))][1:]
    for name, game, actions in [
        ("stored supers", "supers", stored),
        ("second-edition supers", "supers", endless("supers", CAST)),
        ("second-edition yarn", "yarn", endless("yarn")),
    ]:
        jobs = {size: partial(replay, game, actions[:size]) for size in (SHORT, LONG)}
        # Ten short replays last as long as one long one, and so meet the same noise.
        seconds = compare({SHORT: partial(ten_times, jobs[SHORT]), LONG: jobs[LONG]}, 5)
        seconds[SHORT] /= 10
        memory = {size: peak_bytes(job) for size, job in jobs.items()}
        undo = compare({size: partial(undo_and_redo, job()) for size, job in jobs.items()}, 3)
        for size in jobs:
            costs = f"{seconds[size]:.3f} s, {memory[size] / 1e6:.1f} MB"
            print(
                f"{name}, {size} actions: {costs}, {undo[size] * 20:.2f} ms to undo and act again"
            )
        yield verdict(f"{name}: time, 5,000 to 500", seconds[LONG] / seconds[SHORT], at_most=MOST)
        yield verdict(f"{name}: memory, 5,000 to 500", memory[LONG] / memory[SHORT], at_most=MOST)
