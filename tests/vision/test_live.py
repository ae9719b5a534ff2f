"""The whole live path, with the real networks, on synthetic video that keeps no schedule."""

import math
from itertools import chain

import numpy as np
import pytest

from duelstation.cards import Card, format_cards, parse_cards
from duelstation.errors import ImageError
from duelstation.vision import CardReader, LiveReader, Wanted
from models.chance import Chance
from models.stage import Place, Stage
from tests.films.drawn import DrawnDeck, room

HAND = "Ks Kh 9d 4c 4s"
CARDS = list(parse_cards(HAND))
REST = Place(620, 300, 0.1)


@pytest.fixture(scope="module")
def reader():
    return CardReader()


@pytest.fixture
def live(reader):
    return LiveReader(reader)


@pytest.fixture
def deck():
    return DrawnDeck()


@pytest.fixture
def stage(deck):
    """A dim room, with a card on its floor."""
    return stage_with(deck, "7h")


def stage_with(deck, floor, height=24, flicker=0.0):
    chance = Chance(1)
    stage = Stage(room(chance), chance, flicker)
    for number, card in enumerate(parse_cards(floor)):
        stage.leave(deck.card(card, height), Place(1120 - 210 * number, 600, number + 0.5))
    return stage


def first_lock(live, *actions, due=5):
    for frame in chain(*actions):
        if locked := live.see(frame, Wanted(due)):
            return format_cards(locked.cards)
    return None


def shown(stage, sprite, frames=10, tremor=2):
    yield from stage.bring(sprite, REST)
    yield from stage.hold(sprite, REST, frames, tremor)
    yield from stage.take_away(sprite, REST)


@pytest.mark.parametrize("floor_height", [18, 36])
@pytest.mark.parametrize("empty_frames", [0, 7])
def test_a_floor_card_neither_joins_a_hand_nor_fills_in(reader, deck, empty_frames, floor_height):
    for count, due, result in [(5, 5, HAND), (4, 5, None), (5, 6, None)]:
        stage = stage_with(deck, "7h", floor_height)
        live = LiveReader(reader)
        hand = stage.hold(deck.fan(CARDS[:count], 36), REST, 8)
        assert first_lock(live, stage.wait(empty_frames), hand, due=due) == result
        assert live.hint == ("" if result else f"{count} of {due} cards")


def test_seven_cards_are_too_many_for_five(live, deck, stage):
    fan = deck.fan([*CARDS, *parse_cards("2d Jc")], 36)
    assert first_lock(live, stage.bring(fan, REST), stage.hold(fan, REST, 12)) is None
    assert live.hint == "too many cards"


def test_a_hand_that_rests_for_a_second_and_leaves(live, deck, stage):
    assert first_lock(live, stage.wait(2), shown(stage, deck.fan(CARDS, 36))) == HAND


@pytest.mark.parametrize("speed", [8, 30, 90])
def test_a_hand_that_slides_past_gives_no_verdict(live, deck, stage, speed):
    path = [Place(300 + speed * frame, 300) for frame in range(10)]
    assert first_lock(live, stage.wait(2), stage.move(deck.fan(CARDS, 36), path)) is None


def test_a_fan_built_a_card_at_a_time(live, deck, stage):
    for count in range(1, 5):
        assert first_lock(live, stage.hold(deck.fan(CARDS[:count], 36), REST, 5)) is None
        assert live.hint == f"{count} of 5 cards"
    assert first_lock(live, stage.hold(deck.fan(CARDS, 36), REST, 8)) == HAND


@pytest.mark.parametrize("height", [22, 36])
def test_a_hand_laid_on_a_table_a_card_at_a_time(live, deck, stage, height):
    for number, card in enumerate(CARDS):
        place = Place(300 + 3.6 * height * number, 250, 0.05 * (-1) ** number)
        locked = first_lock(live, stage.lay(deck.card(card, height), place), stage.wait(8))
        assert locked == (HAND if number == 4 else None)


def test_a_hand_laid_down_at_once_or_lying_there_from_the_start(reader, deck, stage):
    laying = stage.wait(5), stage.lay(deck.fan(CARDS, 36), REST), stage.wait(6)
    assert first_lock(LiveReader(reader), *laying) == HAND
    assert first_lock(LiveReader(reader), stage.wait(6)) == HAND


@pytest.mark.parametrize("jolt", [(6, -4), (45, 20)])
def test_a_knock_does_not_turn_the_discards_into_a_hand(live, deck, jolt):
    stage = stage_with(deck, "7h 2c Jd 8s Qc")
    assert first_lock(live, stage.wait(12), stage.knock(*jolt), stage.wait(8)) is None
    assert len(live.reading.cards) == 5
    four = deck.fan(CARDS[:4], 36)
    assert first_lock(live, stage.knock(-jolt[0], -jolt[1]), shown(stage, four)) is None
    assert first_lock(live, shown(stage, deck.fan(CARDS, 36))) == HAND


def test_flickering_light_neither_stirs_the_floor_nor_stops_a_hand(live, deck):
    stage = stage_with(deck, "7h", flicker=0.3)
    assert first_lock(live, stage.wait(8), due=1) is None
    assert first_lock(live, shown(stage, deck.fan(CARDS[:4], 36))) is None
    assert first_lock(live, shown(stage, deck.fan(CARDS, 36))) == HAND


def test_five_cards_that_fall_are_not_a_hand(live, deck, stage):
    cards = [
        (deck.card(card, 22), Place(150 + 190 * number, 520, number * math.tau / 5))
        for number, card in enumerate(CARDS)
    ]
    assert first_lock(live, stage.wait(3), stage.drop(cards), stage.wait(12)) is None
    assert set(live.reading.cards) >= set(CARDS)


def test_a_dismissed_card_stays_dismissed_while_it_is_waved_about(live, deck, stage):
    card = deck.card(Card.parse("9c"), 36)
    assert first_lock(live, stage.hold(card, REST, 8), due=1) == "9c"
    live.dismiss()
    assert first_lock(live, stage.hold(card, REST, 25, tremor=9), due=1) is None
    assert live.hint == "lower last hand"


@pytest.mark.parametrize("tremor", [0, 1.5])
def test_a_hand_a_metre_from_a_camera_module_3(live, deck, tremor):
    stage = Stage(room(Chance(1), 1920, 1080), Chance(2))
    fan = deck.fan(CARDS, 24)
    assert first_lock(live, stage.wait(2), shown(stage, fan, 15, tremor)) == HAND


def test_frames_of_any_size_may_follow_each_other(live, deck, stage):
    specks = [np.zeros(shape, np.uint8) for shape in [(1, 1, 3), (3, 900, 3), (900, 2, 3)]]
    frames = [frame for speck in specks for frame in (speck, speck + 99, speck)]
    assert first_lock(live, frames, stage.hold(deck.fan(CARDS, 36), REST, 8)) == HAND
    with pytest.raises(ImageError):
        live.see(np.zeros((9, 9)), None)
