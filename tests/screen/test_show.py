"""What the crowd sees: the motion, the bars, the lamps and the attract loop."""

import re
from itertools import pairwise

import cv2
import numpy as np
import pygame
import pytest

from duelstation.devices.buttons import Button
from duelstation.devices.lamp import DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN
from duelstation.look import theme

DUEL = "fighter Doc 52; fighter Zoë 52; paces 3; first Doc"
FULL_HOUSE, ROYAL_FLUSH = "show Ks Kh Kd 4c 4s", "show As Ks Qs Js Ts"
MOMENTS = {
    "rare hand": FULL_HOUSE,
    "hit": f"{FULL_HOUSE}; hit",
    "dodge": f"{FULL_HOUSE}; dodge",
    "self-hit": f"{FULL_HOUSE}; self",
    "last stand": f"recount Zoë 11; {FULL_HOUSE}; hit",
    "knockout": f"{ROYAL_FLUSH}; hit",
}
RATE = 30  # frames a second
MAIN_MENU = ["Next up", "Duel", "Other fights", "Story games", "The evening", "Station"]


def picture(station):
    return pygame.surfarray.array3d(station.canvas.surface)


def film(station, seconds, step=1):
    for _ in range(round(seconds * RATE)):
        station.now += 1 / RATE
        station.station.step()
        yield pygame.surfarray.pixels3d(station.canvas.surface)[::step, ::step].copy()


def patch_lights(frame):
    """The relative luminance of each 36th of the picture: the least area that WCAG counts."""
    light = (frame / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    return cv2.resize(light, (6, 6), interpolation=cv2.INTER_AREA).ravel()


def most_flashes_a_second(lights):
    """A flash is a rise and a fall, each of a tenth of full brightness."""
    most = 0
    for patch in np.transpose(lights):
        turns, low, high, is_rising = [], patch[0], patch[0], None
        for frame, light in enumerate(patch):
            low, high = min(low, light), max(high, light)
            rose, fell = light - low >= 0.1, high - light >= 0.1
            if (rose and is_rising is not True) or (fell and is_rising is not False):
                is_rising = bool(rose and is_rising is not True)
                low = high = light
                turns.append(frame)
        for start in turns:
            most = max(most, sum(start <= turn < start + RATE for turn in turns) / 2)
    return most


def test_the_flash_count_finds_a_strobe():
    assert most_flashes_a_second([[0.2 * (frame // 3 % 2)] for frame in range(60)]) == 5


@pytest.mark.parametrize("moment", MOMENTS)
def test_each_moment_moves_without_flashing_and_comes_to_rest(start, moment):
    station = start()
    station.open_game(DUEL)
    station.act(MOMENTS[moment])
    lights = [patch_lights(frame) for frame in film(station, 4, step=4)]
    assert sum((before != after).any() for before, after in pairwise(lights)) > RATE / 2
    assert most_flashes_a_second(lights) <= 3
    station.wait(7)
    frames = station.station.display.frames
    station.wait(2)
    assert station.station.display.frames == frames


@pytest.mark.parametrize(("motion", "moves"), [("gentle", True), ("off", False)])
def test_motion_can_be_turned_down(start, motion, moves):
    station = start(f'[screen]\nmotion = "{motion}"')
    station.open_game(DUEL)
    station.act(MOMENTS["knockout"])
    first, *_, last = film(station, 0.6)
    assert (last != first).any() == moves
    station.wait(4)
    first, *_, last = film(station, 0.3)
    assert (last == first).all(), "no confetti"


def test_a_slow_machine_drops_frames_and_keeps_time(start):
    pictures = []
    for steps in (1, 10):
        station = start()
        station.open_game(DUEL)
        station.act(MOMENTS["hit"])
        for _ in range(steps):
            station.now += 0.51 / steps
            station.station.step()
        pictures.append(picture(station))
    assert (pictures[0] == pictures[1]).all()


def test_an_undo_in_the_middle_of_a_knockout_shows_the_true_state_at_once(start):
    station = start()
    station.open_game(DUEL)
    station.act(ROYAL_FLUSH)
    station.wait(3)
    before = picture(station)
    station.press("HIT")
    station.press("BACK", pause=0.4)
    board = np.s_[:, :390]  # above the notice and the buttons
    assert (picture(station)[board] == before[board]).all()


def pixels_of(colour, frame):
    return int((frame == colour).all(axis=2).sum())


def test_a_bar_is_as_long_as_its_deck_with_the_stake_marked_on_it(start):
    station = start('[screen]\nmotion = "off"')
    station.open_game(DUEL)
    zoes_bar = np.s_[400:, 47:48]
    full = pixels_of(theme.RIGHT_SIDE, picture(station)[zoes_bar])
    station.act(FULL_HOUSE)
    assert pixels_of(theme.EMBER, picture(station)[zoes_bar]) == pytest.approx(full * 8 / 52, abs=3)
    station.act("hit")
    left = pixels_of(theme.RIGHT_SIDE, picture(station)[zoes_bar])
    assert left == pytest.approx(full * 44 / 52, abs=3)
    station.act("recount Zoë 10")
    left = pixels_of(theme.DANGER, picture(station)[zoes_bar])
    assert left == pytest.approx(full * 10 / 52, abs=3)


def test_a_hits_size_shows_its_damage(start):
    station = start('[screen]\nmotion = "off"')
    stars = []
    for hand in "high_card", "two_pairs", "full_house":
        station.open_game(f"{DUEL}; hand {hand}; hit")
        stars.append(pixels_of(theme.shade(theme.DANGER, 0.55), picture(station)))
        station.screen.leave()
    assert 0 < 1.5 * stars[0] < stars[1] < stars[2] / 1.5


def test_the_next_hand_joins_the_one_that_hit_and_does_not_cut_its_blow_short(start):
    station = start()
    station.open_game(f"{DUEL}; show 2c 2d 5h 9s Kc")
    station.act(f"hit; {FULL_HOUSE}")
    station.wait(1)
    both = "Pair: 3 damage", "Full House for 8"
    assert {*both, "Zoë, discard 3"} <= set(station.canvas.words)
    station.wait(1)
    assert station.session.view.show.banner.title == "Full House" and "Doc" not in station.words
    station.wait(2)
    assert {*both, "at stake"} <= set(station.canvas.words)


@pytest.mark.parametrize(
    ("moment", "title"),
    [("rare hand", "Full House"), ("last stand", "Last stand"), ("knockout", "Knockout!")],
)
def test_a_great_moment_takes_the_screen_and_an_undo_ends_it(start, moment, title):
    station = start()
    station.open_game(DUEL)
    station.act(MOMENTS[moment])
    station.wait(1.75)
    assert title in station.canvas.words and "47" not in station.canvas.words
    station.press("BACK", pause=0)
    assert station.session.view.show.banner is None and "Zoë" in station.canvas.words


@pytest.mark.parametrize("row", ["Recount Doc", "Doc yields", "Help", "Settings", "Skill check"])
def test_no_menu_hides_the_decks_and_each_lapses(start, row):
    station = start()
    station.open_game(f"{DUEL}; {FULL_HOUSE}; hit")
    station.hold("BACK")
    station.choose(row)
    assert station.canvas.words[:4] == ["Doc", "47", "Zoë", "44"]
    assert pixels_of(theme.LEFT_SIDE, picture(station)[:, :70]) > 2000
    station.wait(61)
    assert station.ear.last == "Back to the fight. Zoë to throw."


def test_holding_back_deep_in_a_fights_menus_returns_to_the_fight(start):
    station = start()
    station.open_game(DUEL)
    station.hold("BACK")
    station.choose("Doc yields")
    station.hold("BACK")
    assert station.screen is station.session.game


def test_a_yield_confirmed_twice_starts_no_rematch(start):
    station = start()
    station.open_game(DUEL)
    station.hold("BACK")
    station.choose("Doc yields")
    station.press("HIT HIT", pause=0.3)
    assert "Zoë wins!" in station.words and station.ear.last.endswith("Zoë wins!")


def test_the_ending_remembers_the_fight_and_says_who_is_next(start):
    station = start()
    station.session.evening.queue.add("Maud", "Ash")
    station.open_game("fighter Doc 30; fighter Zoë 20; paces 3; first Zoë")
    station.act("hand straight_flush; dodge; hand full_house; hit; dodge; hand pair; hit")
    station.wait(4)
    assert "Best hand Straight Flush Zoë, throw 1" in station.words
    assert "Turning point Full House hits Doc, throw 2" in station.words
    assert "Next up Maud v Ash" in station.words
    station.press("NEXT")
    assert station.ear.last.endswith("Next up, Maud against Ash")


def test_the_opening_gives_tonights_records_and_a_final_crowns_the_champion(start):
    station = start()
    station.open_game("fighter Doc 52; fighter Maud 52; first Doc; yield Maud")
    station.press("NEXT")
    station.session.evening.queue.draw_showdown(["Doc", "Zoë"])
    station.wait(1)
    station.press("NEXT")
    assert station.ear.last.startswith("The final! Doc against Zoë")
    station.press("NEXT")
    station.wait_for("Won 1, lost 0 tonight")
    assert "First fight tonight" in station.words
    station.press("NEXT")
    station.win_with_a_royal_flush()
    station.settle()
    assert "Champion of the showdown" in station.words and "a champion!" in station.ear.last


def test_a_draw_reveals_every_player_and_its_bracket_has_no_empty_page(start):
    station = start()
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    station.session.evening.queue.draw_showdown(names)
    station.settle()
    shown = []
    while station.session.view.slide:
        shown += [word for word in station.canvas.words if word in names and word not in shown]
        station.now += 2
        station.settle()
    assert (
        sorted(shown)
        == names
        == sorted(re.findall(r"Player\w", " ".join(station.ear.sentences))[:20])
    )
    station.choose("Showdown")
    for _ in range(station.screen.page_count()):
        assert set(names) & set(station.canvas.words)
        station.press("MINUS")


def lamps_over_a_second(station, pins):
    """For how many quarters of it each lamp is lit."""
    lit = []
    for _ in range(4):
        station.wait(0.25)
        lit.append([pins.pin(pin).state for pin in (DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN)])
    return np.sum(lit, axis=0).tolist()


def test_a_stands_lamp_blinks_for_its_throw_and_is_steady_once_the_hand_has_locked(start, pins):
    station = start(f"[lamp]\nright_pin = {RIGHT_LAMP_PIN}")
    station.open_game(DUEL)
    assert lamps_over_a_second(station, pins) == [2, 0]
    for record, lit in ((FULL_HOUSE, [4, 0]), ("hit", [0, 2]), ("hand pair", [0, 4])):
        station.act(record)
        assert lamps_over_a_second(station, pins) == lit
    station.act("yield Doc")
    assert lamps_over_a_second(station, pins) == [0, 0]


def test_the_attract_loop_shows_the_evening(start):
    station = start()
    station.open_game(f"{DUEL}; {ROYAL_FLUSH}; hit")
    station.session.evening.queue.draw_showdown(["Maud", "Ash"])
    station.wait(46)  # it puts the finished fight away too
    station.wait_for_slides()
    station.wait(8)
    station.wait_for("Tonight's standings")
    seen = []
    for _ in range(5):
        seen.append(station.words)
        station.wait(8)
    expected = "Doc 1–0", "The showdown", "Royal Flush", "How to play", "Next up: Final"
    assert [words in slide for words, slide in zip(expected, seen, strict=True)] == [True] * 5


@pytest.mark.parametrize("held", [0.05, 1.0])
def test_any_press_leaves_the_attract_loop_and_does_nothing_else(start, held):
    station = start("[screen]\nattract_seconds = 15")
    for button in Button:
        station.now += 16
        station.settle()
        assert station.session.view.slide
        station.press(button.name, held=held)
        assert len(station.session.modes) == 1 and station.screen.list.current.label == "Duel"


def test_the_attract_loop_never_covers_a_fight_or_a_set_up_and_can_be_off(start):
    station = start()
    station.press("HIT")
    for _ in range(2):
        station.now += 600
        station.wait(1)
        assert "Press any button" not in station.words
        station.press("NEXT")
    station = start("[screen]\nattract_seconds = 0")
    station.now += 600
    station.wait(1)
    assert station.session.view.slide is None


def test_the_main_menus_rows_are_all_in_sight_and_never_move(start):
    station = start()
    assert [row.label for row in station.screen.list.rows()] == MAIN_MENU
    station.session.evening.queue.add("Maud", "Ash")
    for _ in range(2):
        station.open_game(DUEL)
        station.session.modes.go_home()
    station.settle()
    assert [row.label for row in station.screen.list.rows()][1:] == MAIN_MENU[1:]
    assert set(MAIN_MENU[1:]) < set(station.canvas.words)


def test_a_monsters_secret_count_is_never_on_the_screen_on_the_way(start):
    station = start()
    station.choose("Monster")
    a_look_at_its_cards = "MINUS MINUS MINUS NEXT NEXT PLUS PLUS PLUS"
    for button in f"MINUS NEXT HIT HIT HIT DODGE {a_look_at_its_cards} NEXT NEXT NEXT".split():
        station.press(button)
        assert not {"62", "72", "82"} & set(re.findall(r"\d+", station.words))
    assert station.fight.boss.cards == 72 and station.fight.begun
