"""Stored games of the first editions play on, on the buttons."""

import random

import pytest

from duelstation.games.story import Roll
from duelstation.record import Action
from tests.station.driver import HeldUp


def begin(station, game, *rows):
    station.open_game("", game)
    for row in (*rows, "Begin"):
        station.choose(row)
    return station.screen


def next_until(station, screen, verb):
    for _ in range(900):
        question = screen.prompt.question
        if (question and question.verb) == verb:
            return
        # Keyed cards vary, so that a game is not all ties.
        is_keying = screen.keypad and not screen.shows_list
        presses = [key.name for key in screen.keypad.keys] if is_keying else ["NEXT"]
        station.press(random.Random(station.now).choice(presses))
    raise AssertionError(station.words)


@pytest.mark.parametrize(
    ("game", "opening", "ending"),
    [
        ("quietus", "", "Who made it out"),
        ("end-of-days", "setup rounds=other; setup begin; rounds 2", "The most tokens"),
    ],
)
def test_a_game_to_its_end_on_the_buttons_alone(start, game, opening, ending):
    station = start()
    station.open_game(opening, game)
    next_until(station, station.screen, None)
    assert ending in station.words
    station.press("NEXT")
    assert not station.session.games.waiting


def test_yarn_to_its_end(start):
    station = start()
    screen = begin(station, "yarn")
    for event in ("Random event", "A day in town", "Embodiment"):
        station.choose(event)
        next_until(station, screen, "event")
    assert "reconstructed" in station.words
    station.choose("End the yarn")
    assert "It had 5 events" in station.words


def test_supers_to_its_end_and_its_characters_return_next_evening(start):
    station = start()
    screen = begin(station, "supers")
    for deed in ("New hero", "New NPC", "A fight"):
        station.choose(deed)
        next_until(station, screen, "do")
    health = {
        name: sheet["pf"]
        for name, sheet in screen.match.latest.state.report()["characters"].items()
    }
    assert 0 in health.values()
    station.choose("End the evening")
    station = start()
    station.choose("Card-draw supers")
    station.choose("Go on with")
    station.press("BACK")  # an evening that is abandoned passes nothing on
    station.choose("Card-draw supers")
    station.choose("Go on with")
    station.choose("Begin")
    sheets = station.screen.match.latest.state.report()["characters"]
    assert station.screen.match.latest.state.edition == 2
    assert {name: sheet["pf"] for name, sheet in sheets.items()} == health


def test_an_epic_moment_has_a_30_second_clock(start):
    station = start()
    screen = begin(station, "supers", "Day cards", "Day cards")
    station.choose("New hero")
    next_until(station, screen, "do")
    next_until(station, screen, "card")
    station.choose("Key it")
    station.press("MINUS DODGE HIT")
    assert "Epic Moment" in station.words
    station.now += 12
    station.settle()
    assert "18" in station.canvas.words and screen.match.latest.state.scene.aces.count(None) == 1


def test_undo_gives_no_fresh_deal_even_after_a_restart_and_a_duel(start):
    station = start()
    screen = begin(station, "quietus")
    next_until(station, screen, "conflict")
    station.press("NEXT")
    dealt = screen.match.latest.standing
    station.press("BACK")
    station.hold("BACK")
    station.choose("Main menu")
    station.press("HIT NEXT NEXT DODGE")
    station = start()
    station.choose("Resume the fight")  # the newer of two, so both are offered
    station.choose("Resume Quietus")
    station.press("NEXT")
    assert station.screen.match.latest.standing == dealt


def test_a_card_can_be_shown_to_the_camera_and_a_wrong_one_is_refused(start, fan):
    camera = HeldUp(fan("9h"))
    station = start(cameras=[camera])
    screen = begin(station, "quietus")
    next_until(station, screen, "premise_card")
    station.wait_for("Use the camera")
    station.choose("Use the camera")
    station.wait_for("cannot be this card")
    camera.frame = fan("5c")
    station.wait_for("Band")
    assert screen.match.latest.state.prompt.verb == "backdrop"


@pytest.mark.parametrize("opening", ["", "edition 2"])
def test_back_undoes_a_typed_character_and_never_voids_it(start, opening):
    station = start()
    station.open_game(opening, "supers")
    for name in ("Ada", "Bo"):
        station.screen.act(Action.of("character", name, "hero", 20, 10, 10, 20, 0))
    station.press("BACK")
    station = start()
    station.choose("Resume")
    station.press("BACK")
    (match,) = station.session.games.waiting
    assert (match.latest.standing.args[0], len(station.session.modes)) == ("Ada", 1)


def test_a_die_waits_for_a_press_and_can_be_keyed_instead(start):
    station = start()
    screen = begin(station, "quietus")
    while not isinstance(screen.prompt.question, Roll):
        station.press("NEXT")
    assert [row.label for row in screen.list.rows()] == ["Roll this one for us", "Key it"]
    asked = screen.match.latest
    station.choose("Key it")
    station.press("BACK")
    assert screen.match.latest is asked and screen.shows_list
    station.choose("Key it")
    station.press("DODGE DODGE")
    assert screen.match.latest.standing.args == ("4",)
