"""How many presses the story games take on default settings, at worst."""

import itertools
import random
from dataclasses import replace

import pytest

from duelstation.cards import DECK
from duelstation.evening import Player
from duelstation.games import SPECS
from duelstation.games.events import EventKind
from duelstation.games.story import Choice, random_answer
from duelstation.record import UNDO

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
            lane.press("HIT" if verb(lane) in ("fall", "fate") else "NEXT")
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
        "Heroic: 20",  # the first that PF 14 can fail
        "Hard: 16",
        "Impossible: 25+",
    ]
    assert layouts[0] == layouts[1] == layouts[2] and layouts[0]["hit"] == "Grant day card"


def test_a_finale_does_not_take_the_last_kinds_button(lane):
    lane.begin("edition 2", "event finale", "card 2h", game="yarn")
    assert buttons(lane)["DODGE"] == "A day in town"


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
    lane.press("HIT NEXT")  # the ability and the bonds, after the press that drew the card
    assert verb(lane) == "told" and lane.game.scene.stage.result in ("A wins", "A loses")


KEYED = "edition 2", "usual cards keys"
TABLE = "setup begin", "players 3", *(f"{verb} {x}" for verb in ("name", "theme") for x in "ABC")


def key(lane, *labels):
    """Presses whichever button lists each label, until the game moves on. Returns the count."""
    count = 0
    asked = lane.session.game.match.latest
    while lane.session.game.match.latest is asked:
        offered = buttons(lane).items()
        lane.press(next(press for press, words in offered if {*labels} & {*words.split(", ")}))
        count += 1
    return count


def test_every_card_is_keyed_in_three(lane):
    lane.begin(*KEYED, *TABLE, game="end-of-days")
    game = lane.session.game
    for card in DECK:
        assert key(lane, game.keypad.rank_label(card), game.keypad.suit_label(card)) == 3
        assert game.match.latest.standing.args == (str(card),)
        game.act(UNDO)


def test_a_joker_is_keyed_and_named_in_four(lane):
    lane.begin(*KEYED, *TABLE, game="end-of-days")
    assert key(lane, "Joker") + key(lane, "choose") + key(lane, "Spades") == 4
    assert [str(piece.card) for piece in lane.game.scene.stage.pieces] == ["As"]
    check = "setup begin", "do npc_act", "approach PF", "difficulty easy"
    lane.begin(*KEYED, THUGS[0], *check, game="supers")
    assert key(lane, "Joker") + key(lane, "Black") + key(lane, "Agility") == 4
    assert lane.game.scene.stage.result == "Success: 113"


def test_back_steps_out_of_a_half_keyed_card_and_a_line_leaves_it_alone(lane):
    lane.begin(*KEYED, *TABLE, "hinder 2c", "answer 3c", game="end-of-days")
    assert buttons(lane)["plus"] == "Terror attacks"
    lane.press("HIT HIT BACK DODGE")
    lane.session.game.write("A gust")
    lane.press("MINUS")
    assert lane.session.game.match.lines[-2:] == ["note 'A gust'", "hinder 3s"]


@pytest.mark.parametrize(("presses", "health"), [("NEXT", 12), ("DODGE PLUS", 6)])
def test_healing_is_a_hold_and_one_question(lane, presses, health):
    lane.begin("edition 2", "character Ann hero 12 9 9 0 0", "setup begin", game="supers")
    lane.press("dodge")
    assert [label for label in buttons(lane).values() if "12" in label] == ["Full: 12"]
    lane.press(presses)
    assert verb(lane) == "do" and lane.game.scene.seats[0].health == (health, 12)


@pytest.mark.parametrize("name", ["Ann", "Reverend Aaron Montgomery-Webb"])
@pytest.mark.parametrize(
    ("game", "cards"), [("end-of-days", "table"), ("end-of-days", "keys"), ("quietus", "keys")]
)
def test_no_run_of_presses_on_next_settles_a_card_a_roll_or_a_fate(lane, game, cards, name):
    settling = {"hindrance", "hinder", "answer", "outcome", "attack", "ability", "player_die"}
    settling |= {"kind", "terror", "fall", "fate"}
    keyed = ["usual dice keys"] if game == "quietus" else []
    opening = *map(str, SPECS[game].opening([])), f"usual cards {cards}", *keyed, "setup begin"
    lane.begin(*opening, "players 4", *(f"name '{name}{n}'" for n in range(4)), game=game)
    mode = lane.session.game
    chance = random.Random(5)
    tried = set()
    while question := mode.prompt.question:
        is_a_choice = not isinstance(question, Choice) or len(question.options) > 1
        if question.verb in settling - tried and is_a_choice:
            tried.add(question.verb)
            asked = mode.match.latest
            lane.press("NEXT " * 4)
            assert mode.match.latest is asked and lane.session.modes.top is mode, question
        if isinstance(question, Choice):
            question = replace(question, options=[o for o in question.options if not o.is_rare])
        mode.act(random_answer(question, chance))
    assert len(tried) >= 3


@pytest.mark.parametrize("way_in", ["back", "next"])
@pytest.mark.parametrize("row", ["How to play", "The story so far", "Write in the chronicle"])
def test_back_returns_the_way_it_came(lane, way_in, row):
    lane.begin("edition 2", "event gain", "card 2c", game="yarn")
    game = lane.session.game
    asked = game.match.latest
    lane.press(way_in)
    menu = lane.session.modes.top
    lane.choose(row)
    lane.press("BACK")
    assert lane.session.modes.top is menu
    lane.press("BACK")
    assert lane.session.modes.top is game and game.match.latest is asked
