"""Plays stored and random first-edition stories, and gives a digest of all that each one showed.

To pin a release, run this file with that release installed, and keep what it prints.
"""

import hashlib
import json
import random
from pathlib import Path

from duelstation.errors import DuelstationError
from duelstation.games import SPECS, Play
from duelstation.games.story import play_at_random
from duelstation.record import UNDO, parse_line

CASES = Path(__file__).with_name("story-cases")
GAMES = "quietus", "end-of-days", "yarn", "supers"
SEEDS = range(12)
PROMPT_FIELDS = "verb question seconds allowed usual suggestions taken stock sides".split()


def all_that_shows(story):
    prompt = [getattr(story.prompt, field, None) for field in PROMPT_FIELDS]
    options = [option[:5] for option in getattr(story.prompt, "options", ())]
    legacy = [str(line) for line in story.legacy]
    return repr((prompt, options, story.board, story.report(), legacy, story.chances))


def digest(game, actions):
    play, hashed = Play(game), hashlib.sha256()
    for action in actions:
        try:
            shown = all_that_shows(play.apply(action))
        except DuelstationError as error:
            shown = str(error)
        hashed.update(shown.encode())
    return hashed.hexdigest()[:16]


def with_undos(game, seed):
    """A random game, in which some runs of actions are taken back and played again."""
    chance, standing = random.Random(seed), []
    for action, _ in play_at_random(SPECS[game].new_game(), random.Random(seed)):
        standing.append(action)
        yield action
        if chance.random() < 0.05:
            again = standing[-chance.choice([1, 1, 2, 40]) :]
            yield from [UNDO] * len(again) + again


def digests(seeds=SEEDS):
    found = {}
    for path in sorted(CASES.glob("*.txt")):
        first, *actions = filter(None, map(parse_line, path.read_text("utf-8").splitlines()))
        found[path.name] = digest(first.args[0], actions)
    for game in GAMES:
        found |= {f"{game} {seed}": digest(game, with_undos(game, seed)) for seed in seeds}
    return found


if __name__ == "__main__":
    print(json.dumps(digests(), indent=0))
