"""A stored story means what it did in the release. Never change a pinned file.

Wording may change, and a question may take more answers. A changed ruling needs a line in a new
game's opening, so that a stored game keeps the old one.
"""

import json
import shlex
from pathlib import Path

import pytest

from duelstation.games import Play
from duelstation.record import parse_line
from tests.released.stories import CASES, TAKES, answers_to, end_of, games_in

PINNED = Path(__file__).with_name("stories-db5bf98")
RANDOM_GAMES = sorted(PINNED.glob("*.txt"))


@pytest.fixture(scope="module")
def ends():
    lines = (PINNED / "ends.jsonl").read_text("utf-8").splitlines()
    return {end.pop("title"): end for end in map(json.loads, lines)}


@pytest.mark.parametrize("path", RANDOM_GAMES + sorted(CASES.glob("*.txt")), ids=lambda p: p.stem)
def test_a_stored_story_replays_to_the_same_reports(path, ends):
    for title, game, lines in games_in(path):
        assert end_of(game, lines, ends[title]["report"]) == ends[title], title


@pytest.mark.parametrize("path", RANDOM_GAMES, ids=lambda path: path.stem)
def test_every_question_takes_the_answers_that_it_did(path):
    for title, game, lines in games_in(path):
        play = Play(game)
        listed = {}
        for line in lines:
            action = parse_line(line)
            if TAKES in line:
                listed[action.verb] = set(shlex.split(line.partition(TAKES)[2]))
            if action.verb in listed:
                assert listed[action.verb] <= set(answers_to(play.state.prompt)), (title, line)
            play.apply(action)


def test_no_pinned_game_is_missing(ends):
    paths = [*RANDOM_GAMES, *CASES.glob("*.txt")]
    assert {title for path in paths for title, _, _ in games_in(path)} == set(ends)
