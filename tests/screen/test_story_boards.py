"""No word on a story's screens is cut, covered or too small, at the largest tables."""

import pytest

from duelstation.games import SPECS
from duelstation.games.story import LONGEST_NOTE
from tests.games.crowds import crowded_moments
from tests.games.helpers import STORIES
from tests.screen.fit import SIZES, faults


def faults_of(station):
    station.station.step()
    return faults(station.canvas)


def walk(station, game, seeds, every=1, telling_apart=4):
    """Shows one in `every` kinds of moment, where a kind is so many of a moment's marks."""
    found = set()
    kinds = set()
    for seed in seeds:
        match = station.session.games.begin(game, SPECS[game].opening([]))
        for marks in crowded_moments(match, seed):
            kind = marks[:telling_apart]
            if kind not in kinds:
                kinds.add(kind)
                if len(kinds) % every == 0:
                    station.session.modes.go_home()
                    match.skip_ahead()  # so that nothing is animated
                    station.session.play(match)
                    found |= {f"{kind}: {fault}" for fault in faults_of(station)}
    station.session.modes.go_home()
    station.session.play(match)
    for presses in ("HIT", "PLUS") if every == 1 else ():  # the story's first page, and its last
        station.press(presses)
        found |= set(faults_of(station))
    assert len(kinds) > 3 and station.session.failsafe.faults == 0
    return sorted(found)


@pytest.mark.parametrize(("size", "every"), [(SIZES[0], 1), (SIZES[1], 8), (SIZES[2], 16)])
def test_every_kind_of_question_fits(start, size, every):
    station = start(size=size)
    seeds = [1 if every == 1 else 0]  # keyed cards bring more questions
    assert [fault for game in STORIES for fault in walk(station, game, seeds, every, 1)] == []


@pytest.mark.slow
@pytest.mark.parametrize("game", STORIES)
@pytest.mark.parametrize("size", SIZES)
def test_every_kind_of_moment_fits_in_many_games(start, game, size):
    assert walk(start(size=size), game, range(12)) == []


def test_the_longest_line_fits_as_it_is_typed_and_as_it_is_read(start):
    station = start()
    station.open_game("edition 2; event gain; card 2c", "yarn")
    for letter in "/" + "Wide Words, " * 90:
        station.screen.type(letter)
    assert len(station.screen.name) == LONGEST_NOTE
    assert station.session.modes.notice == "That is full: it holds 1,000 characters."
    assert faults_of(station) == []
    station.press("NEXT HIT PLUS")
    assert "Wide Words" in station.words and faults_of(station) == []
