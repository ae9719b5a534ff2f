"""The duel, played on the buttons."""

import random

import pygame
import pytest

from duelstation.devices.buttons import Button
from tests.screen.fit import faults

START = "NEXT NEXT NEXT"


def test_three_presses_start_a_duel_with_the_last_settings(start):
    station = start()
    assert "No camera" in station.words
    station.press("NEXT PLUS PLUS PLUS NEXT NEXT")
    station = start()
    station.press("HIT NEXT NEXT")
    assert (station.fight.paces, station.fight.turn) == (5, "Left")


def test_a_duel_on_buttons_alone(start):
    station = start("[duel]\nleft_cards = 8\nright_cards = 12")
    station.press(f"{START} PLUS PLUS PLUS MINUS")
    assert "Pair for 3 3 at stake Left throws at Right" in station.words
    station.press("HIT")
    assert "Right, discard 3" in station.words
    station.press("NEXT DODGE NEXT")
    assert "Show 3 cards" in station.words
    station.press("HIT")
    assert "What was the hand?" in station.words
    station.step_to("Three of a Kind")
    station.press("HIT")
    assert "Left wins!" in station.words and "Three of a Kind: knockout" in station.words
    station.press("NEXT", pause=5)
    assert "Resume" not in station.words


def test_undo_says_what_to_do_with_the_real_cards(start):
    station = start()
    station.press(f"{START} PLUS PLUS HIT BACK")
    assert "Hit undone. Right, take back 3." in station.words
    station.press("BACK BACK")
    assert "Left, take back 5" in station.words
    station.press("BACK BACK")
    assert "Pace it off" in station.words


def test_a_self_hit_needs_a_hold_and_a_confirmation(start):
    station = start()
    station.press(f"{START} PLUS")
    station.hold("DODGE")
    station.press("DODGE")
    assert station.fight.outcome.call == "dodge"
    station.press("BACK")
    station.hold("DODGE")
    station.press("HIT")
    assert "2 to the thrower" in station.words and "Left, discard 2" in station.words


def test_the_call_advances_the_turn_and_a_second_call_is_refused(start):
    station = start("[duel]\ncall_advances = false")  # a setting that is read, and does nothing
    station.press(f"{START} DODGE")
    station.press("DODGE HIT", pause=0.3)
    assert (station.fight.throws, station.fight.turn) == (1, "Right") and "Dodged" in station.words
    station.press("DODGE")
    assert station.fight.throws == 2


def test_a_royal_flush_earns_a_dance(start):
    station = start()
    station.press(START + " PLUS" * 12 + " HIT")
    station.wait(4)
    assert "Left wins!" in station.words and "victory dance" in station.words


def test_a_keyed_cut_with_a_tie(start):
    station = start()
    station.press("NEXT NEXT MINUS MINUS")
    station.press("NEXT NEXT NEXT")
    station.press("NEXT NEXT PLUS NEXT")
    assert "A tie!" in station.words
    station.press("NEXT NEXT NEXT")
    station.press("NEXT PLUS NEXT NEXT")
    assert "Right wins the cut" in station.words
    station.press("MINUS NEXT")
    assert station.fight.turn == "Left"


def test_recount_yield_and_void_from_the_pause_menu(start):
    station = start()
    station.press(START)
    station.hold("BACK")
    station.choose("Recount Right")
    station.press("DODGE MINUS NEXT")
    assert station.fight.summary() == "Left 52, Right 41; turn Left"
    station.hold("BACK")
    station.choose("Left yields")
    station.press("HIT")
    assert "Right wins! Left yields." in station.words
    station.hold("BACK")
    station.choose("Void")
    station.press("HIT")
    assert "no result" in station.words


def test_a_restart_resumes_on_the_same_result_and_can_undo_it(start):
    station = start()
    station.press(f"{START} PLUS PLUS HIT")
    station = start()
    station.choose("Resume the fight")
    assert "Right, discard 3" in station.words
    station.press("BACK")
    assert station.fight.summary() == "pair; Left 47, Right 52; turn Left"


def test_the_keyboard_and_the_mouse_mirror_the_buttons(start):
    station = start()

    def post(kind, **fields):
        station.now += 0.6
        pygame.event.post(pygame.event.Event(kind, fields))
        station.settle()

    for key in (pygame.K_RETURN, pygame.K_SPACE, pygame.K_RETURN, pygame.K_UP):
        post(pygame.KEYDOWN, key=key)
        post(pygame.KEYUP, key=key)
    hit = next(area for area, target in station.canvas.hotspots if target == Button.HIT)
    post(pygame.MOUSEBUTTONDOWN, button=1, pos=hit.center)
    post(pygame.MOUSEBUTTONUP, button=1, pos=hit.center)
    assert "Right, discard 2" in station.words
    post(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    assert "Paused" in station.words


@pytest.mark.parametrize("size", [(800, 480), (1024, 768), (1920, 1080)])
def test_the_counts_are_a_quarter_of_the_screen_high_and_names_stay_inside(start, size):
    station = start(f'[duel]\nleft = "{"Zoë Łucja " * 9}"\nright = "李 Жук"', size=size)
    station.press(START)
    (digits, _) = (line.image for line in station.canvas.lines if line.text == "52")
    assert digits.get_bounding_rect().h >= min(size[1], size[0] * 0.6) / 4
    assert "李 Жук" in station.words and faults(station.canvas) == []


def test_bad_settings_are_named_and_the_station_starts(start):
    station = start("[duel]\npaces = 9")
    assert "duel.paces must be a whole number from 2 to 5" in station.words
    station.press(f"NEXT {START}")
    assert station.fight.paces == 3


@pytest.mark.parametrize("seed", range(3))
def test_random_presses_never_break_it_or_leave_no_way_out(start, seed):
    rules = "all_in flourish talents fair_start".split()
    extras = '\njokers = "wild"\nwounds = "carry"\nroyal = "on_show"'
    extras += "\n[duel]\nleft_cards = 2\nright_cards = 9"
    station = start(
        "[rules]\n" + "\n".join(f"{rule} = true" for rule in rules) + extras if seed else None
    )
    chance = random.Random(seed)
    for _ in range(350):
        controls = station.screen.controls()
        assert Button.BACK in controls or station.screen is station.session.modes[0]
        button = chance.choices(list(Button), [2, 2, 5, 2, 5, 1])[0]
        station.press(button.name, held=1.0 if chance.random() < 0.2 else 0.05)
    while len(station.session.modes) > 1:
        station.session.modes.go_home()
    station.settle()
    assert "Duelstation" in station.words


def test_a_wrong_final_call_can_be_undone_even_after_finishing(start):
    station = start("[duel]\nright_cards = 2")
    station.press(f"{START} PLUS HIT")
    station.press("NEXT", pause=0.2)
    assert "Left wins!" in station.words
    station.press("NEXT", pause=5)
    station.choose("Reopen")
    station.press("BACK")
    assert start().session.games.waiting[0].latest.state.turn == "Left"
