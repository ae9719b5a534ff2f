"""Stories as prose, and the chronicle that holds an evening."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from duelstation.games import SPECS
from duelstation.games.spec import Simulation
from duelstation.record import Action, parse_line
from tests.games.helpers import STORIES

CASES = Path(__file__).parents[1] / "released" / "story-cases"
MARKUP = "<script>x</script><b a='&amp;{0}"


def store(lane, game, actions):
    match = lane.games.begin(game, list(actions))
    lane.games.close(match)
    return match


def store_case(lane, name):
    first, *actions = filter(None, map(parse_line, (CASES / name).read_text().splitlines()))
    store(lane, first.args[0], actions)


@pytest.fixture
def run(lane, cli):
    def run(*args):
        assert lane.journal.flush()
        return cli("--data", lane.data, *args)

    return run


def page_of(run, *args):
    ran = run("export", "chronicle", *args)
    assert ran.status == 0, ran.err
    return BeautifulSoup(ran.out, "html.parser")


@pytest.mark.parametrize(
    ("case", "told"),
    [
        ("quietus-last-ability.txt", "Ann was the Brain"),
        ("eod-zero-tokens.txt", "Cy took two tokens from Ann."),
        ("yarn-complex-fray.txt", "Then comes the snag: a false charge."),
        ("supers-npc-glass.txt", "That put Giant out of the scene."),
    ],
)
def test_a_game_stored_in_the_first_edition_is_told_as_prose(lane, run, case, told):
    store_case(lane, case)
    text = " ".join(run("history", 1).out.split())
    assert told in text and "setup begin" not in text and "The story stops here" in text
    lines = run("history", 1, "--json").objects
    assert all({"words", "counts", "correction", "undone"} <= line.keys() for line in lines)


def test_what_was_undone_is_not_told_and_a_void_game_says_so(lane, run):
    lines = "edition 2", "event gain", "card Qc", "undo", "card Js", "void"
    store(lane, "yarn", map(parse_line, lines))
    text = run("history", 1).out
    assert "an estate" in text and "Artefact" not in text and "declared void" in text
    assert not page_of(run).select("article")


def test_the_chronicle_has_the_duels_the_bracket_the_stories_and_the_sheets(lane, run):
    lane.queue.draw_showdown(["Ann", "Bo", "Cy"])
    while lane.queue.waiting:
        lane.duel(lane.queue.waiting[0].left, lane.queue.waiting[0].right)
    for game in STORIES:
        store(lane, game, next(SPECS[game].random_games(Simulation(1, seed=4))))
    page = page_of(run)
    assert len(page.select(".duels li")) == 2 and len(page.select(".bout")) == 3
    assert page.select_one(".verdict").text == f"{lane.queue.showdown.champion} is the champion"
    titles = [heading.text for heading in page.select("article h2")]
    assert titles == ["Yarn cards", "Quietus", "End of Days", "Card-draw supers"]
    assert "side effect" in page.select("article")[-1].select_one(".sheet").text
    assert not page.select("[src], [href], script")
    assert set(re.findall(r"url\(.(\w+)", page.style.string)) == {"data"}


def test_players_words_stay_text_and_a_hidden_name_stays_hidden(lane, run):
    lane.queue.draw_showdown([MARKUP, "Bo"])
    lane.duel(MARKUP, "Bo")
    secret = "fighter Bo 52", "boss Wendigo 52", "hide Wendigo name", "first Bo", "yield Bo"
    store(lane, "huckster", map(parse_line, secret))
    hero = Action.of("character", MARKUP, "hero", 9, 9, 9, 9, 0, MARKUP, "major", 20, MARKUP)
    opening = Action.of("edition", 2), Action.of("campaign", 1, f"# {MARKUP}"), hero
    store(lane, "supers", [*opening, Action.of("setup", "begin"), Action.of("note", f"# {MARKUP}")])
    page = page_of(run)
    assert not page.select("script, b") and "Wendigo" not in page.text
    for place in ".won", "td bdi", ".duels h3", "article h3", "blockquote", "h4", ".sheet dd":
        assert any(MARKUP in element.text for element in page.select(place)), place


def test_each_evening_has_its_own_part(lane, run, tmp_path):
    assert run("export", "chronicle").err.startswith("There are no games")
    lane.duel("Ann", "Bo")
    lane.evening.begin_next()
    lane.duel("Cy", "Di")
    assert "Ann" not in page_of(run).body.text
    assert len(page_of(run, "--evening", "all").select("header")) == 2
