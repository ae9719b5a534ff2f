"""Uno and taught packs, with the real networks, on cards that are drawn here."""

import random

import cv2
import numpy as np
import pytest

from duelstation.cards import DECK, format_cards, parse_cards
from duelstation.vision import (
    ASIDE_HINT,
    FOREIGN_HINT,
    ORDINARY,
    UNO,
    CardReader,
    LiveReader,
    Pack,
    Wanted,
    teaching,
)
from duelstation.vision.faces import belief
from duelstation.vision.faces.album import album_of
from duelstation.vision.frames.picture import Picture
from duelstation.vision.indices.candidates import Candidate
from duelstation.vision.nets.cards import Fit
from duelstation.vision.seen.outlines import box
from duelstation.vision.seen.pose import Pose
from models.chance import Chance
from models.stage import Place, Stage
from tests.films.drawn import DrawnDeck, room
from tests.films.packs import (
    HEIGHT,
    WHITE,
    WIDTH,
    coins_face,
    picture_face,
    sprite,
    taught_pack,
    uno_face,
)
from tests.packs import lessons

HAND = "Ks Kh 9d 4c 4s"
TAUGHT = [*HAND.split(), "As", "2d", "7h", "Jc", "Qd", "Tc", "Jk", "trump-16"]
COINS = [rank + suit for rank in "23456" for suit in "cdhs"]
REST = Place(620, 340, 0.1)


@pytest.fixture(scope="module")
def reader():
    return CardReader()


@pytest.fixture(scope="module")
def pictures(reader):
    return taught_pack(reader, picture_face, TAUGHT)


@pytest.fixture(scope="module")
def coins(reader):
    return taught_pack(reader, coins_face, COINS)


def held(hand, frames=8):
    chance = Chance(1)
    stage = Stage(room(chance), chance)
    return [*stage.wait(2), *stage.bring(hand, REST), *stage.hold(hand, REST, frames, 2)]


def spread_of(draw, names, **how):
    return sprite([draw(name) for name in names.split()], **how)


def watched(reader, frames, pack, due=5):
    """The hand that locks, or else the last hint."""
    live = LiveReader(reader)
    locks = (live.see(frame, Wanted(due, jokers=1), pack) for frame in frames)
    locked = next(filter(None, locks), None)
    return format_cards(locked.cards) if locked else live.hint


@pytest.mark.parametrize("hand", ["2c 8d Jh As Jk", "3s 4h 5d 6c 7s", "9h Td Jc 8s Ad"])
def test_a_tight_uno_fan_is_read_by_its_corners(reader, hand):
    frames = held(spread_of(uno_face, hand, length=300, shown=0.3))
    assert format_cards(reader.read(frames[-1], pack=UNO).cards) == hand
    assert watched(reader, frames, UNO) == hand


def test_the_digit_of_a_draw_two_is_not_read_as_a_two(reader):
    picture = Picture(np.pad(uno_face("Ah"), ((50, 50), (50, 50), (0, 0))))
    on_the_digit = Candidate(1, Pose(110, 90, np.pi / 2, 54))
    (corner,) = reader.index_search.read(picture, [on_the_digit], [])
    assert [corner.label] == list(parse_cards("Ah"))


def test_a_far_fan_is_found_and_locks(reader):
    assert watched(reader, held(DrawnDeck().fan(parse_cards(HAND), 16), 4), ORDINARY) == HAND


def test_a_joker_with_only_a_star_is_found_by_its_card(reader):
    face = np.full((HEIGHT, WIDTH, 3), WHITE, np.uint8)
    cv2.circle(face, (100, 155), 45, (190, 105, 10), -1)
    angles = np.arange(10) * np.pi / 5
    star = np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile([12, 4.8], 5)[:, None]
    for _ in range(2):
        cv2.fillPoly(face, [(star + (24, 28)).astype(np.int32)], (30, 30, 30), cv2.LINE_AA)
        face = cv2.flip(face, -1)
    assert format_cards(reader.read(held(sprite([face]), 1)[-1]).cards) == "Jk"


def test_uno_and_ordinary_cards_never_pass_for_each_other(reader):
    uno = held(spread_of(uno_face, "3h 5h 7h 9h Th", length=300, shown=0.3))
    ordinary = held(DrawnDeck().fan(parse_cards(HAND), 40))
    for frames, pack in [(uno, ORDINARY), (ordinary, UNO)]:
        reading = reader.read(frames[-1], pack=pack)
        assert (reading.cards, reading.sure) == ((), False)
        assert {stray.is_foreign for stray in reading.strays} == {True}
        assert watched(reader, frames, pack) == FOREIGN_HINT


def test_a_taught_pack_is_read_in_a_spread_whichever_way_up_each_card_is(reader, pictures):
    faces = [picture_face(name) for name in HAND.split()]
    frames = held(sprite([np.rot90(face, 2 * (place % 2)) for place, face in enumerate(faces)]))
    reading = reader.read(frames[-1], pack=pictures)
    assert (format_cards(reading.cards), reading.sure) == (HAND, True)
    assert watched(reader, frames, pictures) == HAND


def test_cards_that_differ_by_one_coin_or_by_colour_are_told_apart(reader, coins):
    chance = Chance(2)
    names = random.Random(2).sample(COINS, 20)
    for first in range(0, 20, 5):
        stage = Stage(room(chance), chance)
        for place, name in enumerate(names[first : first + 5]):
            turn = chance.gauss(0, 0.08)
            stage.lying.append((spread_of(coins_face, name), Place(240 + 200 * place, 360, turn)))
        assert watched(reader, stage.wait(8), coins).split() == names[first : first + 5]


def test_a_coin_that_is_covered_is_not_guessed(reader, coins):
    hand = "5c 4d 5h 4s 6c"
    frames = held(spread_of(coins_face, hand, length=300, shown=0.34))
    assert len(watched(reader, frames, coins).split()) != 5
    assert not reader.read(frames[-1], pack=coins).sure


@pytest.mark.parametrize("shift", [0, 8, 14])
def test_cards_that_differ_only_under_the_cover_tie_however_poor_the_outline(coins, shift):
    shown = np.zeros((22, 22), np.float32)
    shown[:, :8] = 1
    face = np.roll(coins_face("5h"), shift, axis=(0, 1))
    guesses = album_of(coins).guesses(face, shown)
    names = [coins.cards[guess.number].name for guess in guesses]
    chances = dict(zip(names, belief.chances(guesses, shown.mean()), strict=True))
    assert min(chances["4h"], chances["5h"]) > 0.2


def test_a_card_that_is_not_in_play_is_named_and_holds_up_the_hand(reader, pictures):
    frames = held(spread_of(picture_face, "Ks Kh trump-16 9d 4c 4s"))
    reading = reader.read(frames[-1], pack=pictures)
    assert (format_cards(reading.cards), reading.aside) == (HAND, ("trump-16",))
    assert watched(reader, frames, pictures) == ASIDE_HINT


@pytest.mark.parametrize("draw", [coins_face, uno_face, lambda name: picture_face(f"other {name}")])
def test_a_stranger_is_never_one_of_a_taught_pack(reader, pictures, draw):
    frames = held(spread_of(draw, "4s"))
    assert reader.read(frames[-1], pack=pictures).cards == ()
    assert watched(reader, frames, pictures, due=1) == FOREIGN_HINT


@pytest.mark.parametrize("draw", [coins_face, picture_face])
def test_a_card_with_no_index_is_the_wrong_pack_for_an_ordinary_hand(reader, draw):
    assert watched(reader, held(spread_of(draw, "4s")), ORDINARY, due=1) == FOREIGN_HINT


def test_a_card_of_no_pack_beside_a_full_hand_does_not_hold_it_up(reader, pictures):
    hand = spread_of(picture_face, f"{HAND} back")
    assert watched(reader, held(hand), pictures) == HAND


def test_a_taught_pack_with_indices_is_read_by_them_in_a_tight_fan(reader):
    def ordinary_face(name):
        return DrawnDeck().card(*parse_cards(name), 62)[..., :3].copy()

    lessons = [teaching.learn_card(reader, ordinary_face(str(c)), str(c)) for c in DECK[::5]]
    pack = Pack("indexed", tuple(lessons))
    hand = DECK[::5][:5]
    assert pack.indices == "french"
    assert watched(reader, held(DrawnDeck().fan(hand, 40)), pack) == format_cards(hand)


def test_one_camera_can_change_packs(reader, pictures):
    live = LiveReader(reader)
    for draw, pack, hand in [(picture_face, pictures, HAND), (uno_face, UNO, "2c 8d Jh As 3s")]:
        locks = (live.see(frame, Wanted(5), pack) for frame in held(spread_of(draw, hand)))
        assert format_cards(next(filter(None, locks)).cards) == hand


@pytest.mark.parametrize("is_taught", [False, True])
def test_a_dark_frames_own_edges_are_no_card_of_another_pack(is_taught, fan, monkeypatch):
    reader = CardReader()
    whole = Fit(box(960, 540), 1, np.ones((8, 8), np.float32), 1)
    monkeypatch.setattr(reader.card_search, "find", lambda *_: [whole])
    pack = Pack("drawn", tuple(lessons(["As", "Ks"]))) if is_taught else ORDINARY
    live = LiveReader(reader)
    for _ in range(25):
        live.see(fan("") // 20, Wanted(5), pack)
        assert live.hint == "too dark"
