import shutil
from pathlib import Path

import pytest

from duelstation.cards import DECK
from duelstation.errors import RecordError
from duelstation.games import yarn
from duelstation.games.story import load
from duelstation.games.yarn.tables import load_tables
from tests.games.helpers import after


def game(lines, rules=""):
    return after(f"{rules}; setup begin; {lines}", "yarn")


def tree(lines, rules=""):
    story = game(lines, rules)
    assert story.prompt.verb == "event", story.prompt
    return ["  " * depth + text for depth, _, text in story.report()["tree"]]


def test_a_random_event_is_one_tree_with_its_further_draws():
    assert tree(
        "event random; card 5s; card 2h; card Tc; card 3d; either nothing;"
        "card 2c; card 6h; die 3; die 4"
    ) == [
        "Random event",
        "  Coloured by misfortune, loss or strife. A Warp",
        "    Warp",
        "      Ask what each of them wants here (the Ends): perhaps love or peace",
        "      In their way (the Fray) stands a fight",
        "        Fight",
        "          Medium stakes. Three matched sides",
        "      Afterwards comes a twist (the Snag): the enemy profits",
        "        Gain",
        "          A pack of animals (T13: Nuisance)",
        "            How many",
        "              That makes 7 such companions",
    ]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("event gain; card Jk; card Qs", "A province"),  # Y2
        ("event warp; card 2c; card Ac; card Ad", "a Quest"),  # Y3
        ("event ordeal; card Ah", "in 6 stages. Faced alone"),  # Y3, Y4
        ("event hook; card 2c; card Kd", "in peril"),  # Y4
        ("event revelation; facts 2; card 2s; card 9c; card 3h; card 4c; card Kc", "a hunch"),  # Y5
        ("event random; card Kh; card 2h; pick rejection", "rank +1"),  # Y6
        ("event ordeal; card 2s; card 3c; pick high", "High: to the death"),  # Y7
        ("event fight; card 2s; either overrule; pick low", "Low: nobody"),  # Y7
        ("event ordeal; card Qh", "4–5 stages"),  # Y8
        (
            "event revelation; facts 1; card 2s; card Kc; card Kd; card 2d; card 9d; card 4s",
            "where something is",
        ),  # Y9
        ("event obstacle; card Js; card 4h; card 4d", "Trap: a pit"),  # Y9
        ("event fight; card Kh; either nothing; card 8c", "A gang"),  # Y9
        ("event gain; card 7h; die 6", "That makes 7 such companions"),  # Y10
        ("event weft; card 2c; card As; pick own", "A mighty ally"),  # Y10
        ("event weft; card 5h; die 2; pick own", "only a dream"),  # Y10
        (
            "event weft; card 5h; die 1; card 2s; card 3s; card 4s; pick own",
            "About their enemy",
        ),  # Y10
        ("event embodiment; card Ks; card 4c; card Ad", "A group or a pact"),  # Y11
        (
            "event motional; card 9c; either wound; card 2c",
            "They flee. Mounted. It crosses deadly ground",
        ),
        ("event hook; card 2c; card Ad; either ordeal; card 2h", "Low stakes"),
    ],
)
def test_rulings(lines, words):
    assert words in "\n".join(tree(lines))


def test_y9_it_asks_below_depth_three():
    lines = "event fight; card Kh; either nothing; card Kc; card Kd; card Ks"
    assert game(lines).prompt.verb == "deeper"
    assert tree(f"{lines}; deeper no")[-1].strip() == "Left to the referee: Company"


def test_y2_the_deck_is_reshuffled_when_empty():
    lines = "".join(
        f"event motional; card {card}; {'either nothing;' * (str(card)[0] in 'A9K')}"
        for card in DECK
    )
    assert len(game(f"{lines} event gain").prompt.stock) == 52


def test_house_rule_odd_channel_cards_are_false():
    lines = "event revelation; facts 1; card 2s; card 2c; card {}"
    assert "false" in tree(lines.format("3c"), "setup odd=false")[-1]
    assert (
        "false"
        not in tree(lines.format("4c"), "setup odd=false")[-1] + tree(lines.format("3c"))[-1]
    )


def test_a_day_in_town_gives_each_an_event_and_remembers_them():
    events = "card 3c; card 2s; next done; card 6c; card 3s; next done;"
    day = f"event town; townsfolk 2; name Ann; name Bo; {events}"
    for lines in (day, f"{day} event town; same_folk yes; {events}"):
        assert [line for line in tree(lines) if line[0] != " "] == ["A day in town", "Ann", "Bo"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"4:c"', '"4,5:c"', "too many for 5c"),
        ('"2-T:d"', '"3-T:d"', "no row for 2d"),
        ('"4:c"', '"four"', "does not name cards"),
        ("another_embodiment", "more", "known events"),
        ('"4:c" =', '"4:c"', "not valid TOML"),
    ],
)
def test_a_bad_edit_to_a_table_is_named(tmp_path, old, new, cause):
    folder = Path(yarn.__file__).parent
    shutil.copy(folder / "tables.toml", tmp_path)
    text = (folder / "embodiment.toml").read_text("utf-8")
    (tmp_path / "embodiment.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(RecordError, match=f"embodiment.toml.*{cause}"):
        load_tables(tmp_path, load(folder / "text.toml")["events"])
