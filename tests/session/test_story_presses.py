"""How many presses the story games take on default settings, at worst."""

import itertools
import random

import pytest

from duelstation.evening import Player
from duelstation.games.events import EventKind

HEROES = [
    f"character {name} hero 14 9 7 14 0 Flight minor 10 giddy Flames minor 10 singed"
    for name in ("Ann", "Bo", "Cy", "Di")
]
THUGS = [f"character Thug{n} npc 99 5 0 99 0" for n in (1, 2)]
MENU_PRESSES = 6  # from the main menu to any story game, by its rows


def verb(lane):
    question = lane.session.game.prompt.question
    return question and question.verb


def presses(lane):
    return sum(event.kind is EventKind.PRESSED for event in lane.events)


def press_for(lane, label):
    """Presses the one button whose label begins so."""
    presses = buttons(lane)
    lane.press(next(press for press, words in presses.items() if words.startswith(label)))


def buttons(lane):
    """Each press, in lower case for a hold, and what it does."""
    labels = {}
    for button, control in lane.session.modes.top.controls().items():
        labels[button.name] = control.label
        if control.held:
            labels[button.name.lower()] = control.held.label
    return labels


def begin(lane, game, *names):
    lane.session.evening.roster.put(map(Player, names))
    lane.begin_story(game)
    lane.press("NEXT" + " PLUS" * (len(names) - 3) + " NEXT" * (1 + len(names)))


def play_end_of_days(lane, who_wins, terror_after):
    begin(lane, "end-of-days", "Ann", "Bo", "Cy", "Di")
    lane.press("NEXT " * 4)
    while verb(lane) == "hindrance":
        hindrances = terror_after()
        for _ in range(hindrances or 5):
            lane.press(who_wins())
        if hindrances:
            lane.press(f"PLUS HIT {who_wins()}")
        while verb(lane) not in ("hindrance", None):
            lane.press("NEXT")
    lane.press("NEXT")
    assert lane.game is None
    return MENU_PRESSES + presses(lane)


@pytest.mark.parametrize("winner", ["HIT", "DODGE"])
def test_the_longest_end_of_days_for_four(lane, winner):
    assert play_end_of_days(lane, lambda: winner, lambda: 5) <= 100


def test_a_likely_end_of_days_for_four(lane):
    chance = random.Random(1)
    count = play_end_of_days(
        lane, lambda: chance.choice(["HIT", "DODGE"]), lambda: chance.randrange(4)
    )
    assert count <= 80


def test_any_check_by_any_of_four_heroes_takes_four(lane):
    lane.begin("edition 2", *HEROES, *THUGS, "setup begin", game="supers")
    ways = itertools.cycle(["PF", "PP", "AGI", "Flight", "Flames"])
    for name, tier in itertools.product(
        ["Ann", "Bo", "Cy", "Di"], ["Easy", "Medium", "Hard", "Heroic"]
    ):
        for label in "A check", name, next(ways), tier:
            press_for(lane, label)
        if verb(lane) == "joker_suit":  # which its drawer must name
            lane.press("NEXT")
        assert verb(lane) == "do" and lane.game.scene.stage.heading.startswith(f"{name} tries")


def test_the_last_of_eight_heroes_is_one_press_too(lane):
    heroes = [f"character H{n} hero 9 9 9 9 0" for n in range(8)]
    lane.begin("edition 2", *heroes, "setup begin", game="supers")
    for label in "A check", "H7":
        press_for(lane, label)
    assert lane.game.question == "How does H7 go about it?"


def test_next_repeats_the_last_answer_and_no_other_button_moves(lane):
    lane.begin("edition 2", HEROES[0], "setup begin", game="supers")
    layouts = []
    for way, tier in ("Flight", "Hard"), ("Flames", "Impossible"), ("Flames", "Easy"):
        press_for(lane, "A check")
        press_for(lane, way)
        layouts.append(buttons(lane))
        press_for(lane, tier)
        if verb(lane) == "joker_suit":
            lane.press("NEXT")
    assert [layout.pop("NEXT") for layout in layouts] == [
        "Medium: 12",
        "Hard: 16",
        "Impossible: 25+",
    ]
    assert layouts[0] == layouts[1] == layouts[2] and layouts[0]["hit"] == "Grant day card"


def test_a_nights_sleep_for_four_takes_one(lane):
    lane.begin("edition 2", *HEROES, "setup begin", game="supers")
    press_for(lane, "Sleep")
    assert verb(lane) == "do" and lane.game.scene.stage.result == "Day 2"
    assert all(trait.card for seat in lane.game.scene.seats for trait in seat.traits)


@pytest.mark.parametrize(
    ("attack", "defence"),
    [(["PF"], ["Draw"]), (["Flames"], ["Another way", "PP"])],
    ids=["plain: 4", "nothing as usual: 5"],
)
def test_an_attack_with_its_defence(lane, attack, defence):
    cast = HEROES[0], *THUGS, "setup begin"
    cards = [f"day_card {rank}c" for rank in "23456"]
    fight = "do fight", "fighters begin", "card Kc", "card 2d", "card 3d"
    lane.begin("edition 2", *cast, *cards, *fight, game="supers")
    for label in "Attack", "Thug2", *attack, *defence:
        press_for(lane, label)
        while verb(lane) == "joker_suit":
            lane.press("NEXT")
    assert lane.game.question == "Round 1: Thug2's turn."
    assert "Thug2" in lane.game.scene.stage.result or lane.game.scene.stage.mood == "epic"


@pytest.mark.parametrize(("names", "count"), [("ABC", 9), ("ABCD", 16)])
def test_quietus_is_set_up_in_a_few(lane, names, count):
    begin(lane, "quietus", *names)
    while verb(lane) != "ready":
        lane.press("NEXT")
    assert presses(lane) == count


def test_a_conflict_in_quietus_takes_three(lane):
    cast = "edition 2; setup begin; players 3; name A; name B; name C; premise_card Ac"
    cast += "; backdrop_card 2s; stereotype_card Qc; stereotype_card Js; stereotype_card Kh"
    tied = "cast keep; friend B; friend C; friend A; ready done; conflict 2h"
    lane.begin(*f"{cast}; {tied}".split("; "), game="quietus")
    lane.press("NEXT NEXT")  # the ability and the bonds, after the press that drew the card
    assert verb(lane) == "told" and lane.game.scene.stage.result in ("A wins", "A loses")
