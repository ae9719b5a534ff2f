"""Learning cards from pictures and at a stand, with the real networks."""

import cv2
import numpy as np
import pytest

from duelstation.errors import ImageError
from duelstation.vision import CardReader, Pack, teaching
from models.chance import Chance
from models.stage import Place, Stage
from tests.films.drawn import room
from tests.films.packs import (
    HEIGHT,
    WIDTH,
    coins_face,
    photograph,
    picture_face,
    sprite,
    taught_pack,
)
from tests.packs import lessons

NO_CARDS = Pack("new")
REST = Place(640, 360, 0.1)


@pytest.fixture(scope="module")
def reader():
    return CardReader()


@pytest.fixture
def stage():
    chance = Chance(3)
    return Stage(room(chance), chance)


def lesson_from(reader, frames, pack=NO_CARDS):
    """The first that gives a card, or else the last."""
    teacher = teaching.Teacher(reader)
    for frame in frames:
        if (lesson := teacher.see(frame, "As", pack)).card:
            break
    return lesson


def likeness(taught, face):
    learnt = taught.face()
    small = [cv2.resize(one, (10, 15), interpolation=cv2.INTER_AREA) for one in (learnt, face)]
    first, second = ((one / cv2.blur(one, (5, 5))).ravel() for one in small)  # in any light
    return np.corrcoef(first, second)[0, 1]


@pytest.mark.parametrize("seed", range(6))
def test_a_scan_and_a_photograph_both_give_the_whole_card_upright(reader, seed):
    face = picture_face(f"card {seed}")
    for picture in (face, cv2.resize(face, None, fx=4, fy=4), photograph(face, seed)):
        assert likeness(teaching.learn_card(reader, picture, "As"), face) > 0.85


@pytest.mark.parametrize("share", [0.5, 0.65])
def test_a_dark_foot_on_a_card_with_no_border_is_not_cut_off(reader, share):
    face = cv2.resize(picture_face("As")[14:-14, 14:-14], (WIDTH, HEIGHT))
    face[round(share * HEIGHT) :] //= 6
    learnt = teaching.learn_card(reader, photograph(face), "As").face()
    assert learnt.shape[1] / len(learnt) == pytest.approx(WIDTH / HEIGHT, rel=0.05)
    assert learnt[-30:-10, 20:-20].mean() < learnt[10:30, 20:-20].mean() / 3


def test_a_card_may_reach_from_the_top_of_a_wide_picture_to_its_foot(reader):
    picture = np.pad(picture_face("As"), ((2, 2), (90, 90), (0, 0)), constant_values=90)
    assert likeness(teaching.learn_card(reader, picture, "As"), picture_face("As")) > 0.85


@pytest.mark.parametrize("shape", [(480, 640), (600, 400), (1, 1), (5, 900)])
def test_a_picture_with_no_card_is_refused(reader, shape):
    with pytest.raises(ImageError, match="no card was found"):
        teaching.learn_card(reader, np.full((*shape, 3), 120, np.uint8), "As")


def test_a_picture_of_two_cards_is_refused(reader, stage):
    for x, name in [(450, "As"), (800, "Ks")]:
        stage.leave(sprite([picture_face(name)], 330), Place(x, 360))
    with pytest.raises(ImageError, match="more than one card"):
        teaching.learn_card(reader, stage.shoot(), "As")


def test_a_held_card_is_learnt_within_half_a_second_of_coming_to_rest(reader, stage):
    card = sprite([picture_face("As")], 300)
    lesson = lesson_from(reader, [*stage.bring(card, REST), *stage.hold(card, REST, 5)])
    assert likeness(lesson.card, picture_face("As")) > 0.85


def test_an_empty_view_teaches_nothing(reader, stage):
    assert lesson_from(reader, stage.wait(4)) == teaching.Lesson()


def thumbed(card):
    card = np.pad(card, ((150, 150), (0, 0), (0, 0)))
    for shade, width in [(0.7, 76), (0.85, 58), (1, 34)]:
        cv2.line(card, (100, 330), (140, 590), (120 * shade, 155 * shade, 215 * shade, 255), width)
    return card


@pytest.mark.parametrize(
    ("card", "hint"),
    [
        (cv2.GaussianBlur(sprite([picture_face("As")], 300), (0, 0), 5), teaching.BLURRED),
        (thumbed(sprite([picture_face("As")], 300)), teaching.COVERED),
        (sprite([picture_face("As")], 90), teaching.TOO_FAR),
    ],
    ids=["blurred", "covered", "far"],
)
def test_a_card_that_shows_badly_is_not_learnt(reader, stage, card, hint):
    assert lesson_from(reader, stage.hold(card, REST, 5, 1)) == teaching.Lesson(hint=hint)


def test_a_card_of_another_shape_than_the_packs_is_not_learnt(reader, stage):
    pack = Pack("old", tuple(lessons(["2c", "3c", "4c"])))
    card = cv2.resize(sprite([picture_face("As")], 300), None, fx=1, fy=0.83)
    frames = list(stage.hold(card, REST, 3, 1))
    assert lesson_from(reader, frames).card
    assert lesson_from(reader, frames, pack) == teaching.Lesson(hint=teaching.MISSHAPEN)


@pytest.mark.parametrize(("shown", "twin"), [("5h", "5h"), ("4h", ""), ("5s", "")])
def test_a_card_shown_twice_is_noticed_but_one_coin_is_a_difference(reader, stage, shown, twin):
    pack = taught_pack(reader, coins_face, ["5h", "6h", "4s"])
    card = sprite([np.rot90(coins_face(shown), 2)], 300)
    lesson = lesson_from(reader, stage.hold(card, REST, 5, 1), pack)
    assert (lesson.twin, lesson.card is None) == (twin, bool(twin))
