import random

import pytest

from duelstation.cards import format_cards
from duelstation.vision.indices.grouping import group_corners
from duelstation.vision.seen.geometry import gaps_in_fans
from duelstation.vision.seen.reading import UNO_INDICES
from tests.vision.corners import DOWN, corner, reading, row, whole_card


def cards(*corners):
    return format_cards(reading(*corners).cards)


@pytest.mark.parametrize("seed", range(30))
def test_any_corners_of_twins_on_a_table_make_two_cards(seed):
    chance = random.Random(seed)
    twins = [chance.sample(whole_card("Kh", x), chance.randint(1, 4)) for x in (100, 600)]
    assert cards(*twins) == "Kh Kh"


def test_twins_laid_edge_to_edge():
    assert cards(whole_card("Kh", 100)[:2], whole_card("Kh", 260)[:2]) == "Kh Kh"
    assert cards(whole_card("Kh", 100), whole_card("Kh", 260)) == "Kh Kh"


def test_three_corners_outvote_a_confident_fourth():
    assert cards(whole_card("6c", 100)[:3], whole_card("9c", 100)[3:]) == "6c"


def test_an_unclear_third_corner_does_not_outvote_a_clear_index():
    first, opposite, fourth, third = whole_card("6c", 100)
    other_card = fourth._replace(chances=corner("Ts", 0).chances, on_right=0)
    assert cards([first, opposite, third._replace(presence=0.5), other_card]) == "6c Ts"


def test_an_unclear_opposite_corner_adds_no_card():
    result = reading([corner("8s", 100), corner("8c=0.7 8s=0.3", 220, 270, DOWN)])
    assert (format_cards(result.cards), result.sure) == ("8s", True)


def test_two_clear_cards_stacked_almost_exactly_stay_two():
    assert (
        cards([corner("9d", 100), corner("Ah", 225, 270, DOWN)], whole_card("2c", 500)[:2])
        == "9d Ah 2c"
    )


def test_a_covered_suit_is_reported_but_not_sure():
    result = reading(row("2c,Kh=0.55 Kd=0.45"))
    assert (format_cards(result.cards), result.sure) == ("2c Kh", False)


def test_clutter_alone_is_nothing_and_beside_a_card_is_doubt():
    speck = corner("4s", 700, presence=0.6)
    assert cards([speck]) == ""
    assert (cards(row("2c"), [speck]), reading(row("2c"), [speck]).sure) == ("2c", False)


def test_a_jokers_marks_are_one_card_and_two_jokers_are_two():
    assert cards([corner("Jk", 100, height=80), corner("Jk", 220, 230, DOWN, height=80)]) == "Jk"
    assert cards([corner("Jk", 100), corner("Jk", 220, 380)]) == "Jk"
    assert cards(row("Jk,5c,Jk")) == "Jk 5c Jk"


def test_a_gap_in_a_fan_and_its_two_ends_are_looked_at_again():
    first, second, _, fourth, fifth = (c.pose for c in row("2c,3c,4c,5c,6c", x=100))
    gaps = gaps_in_fans([first, second, fourth, fifth])
    assert sorted(round(pose.x) for pose in gaps) == [68, 164, 260]
    assert gaps_in_fans([c.pose for c in whole_card("2c", 100)]) == []


def test_a_small_mark_squeezed_between_two_indices_is_no_card():
    assert len(reading(row("Kd,3h"), [corner("7d", 316, height=26)]).cards) == 2
    assert len(reading(row("Kd,7d,3h")).cards) == 3


def test_a_card_in_a_jokers_picture_is_no_card():
    joker = [corner("Jk", 100), corner("Jk", 220, 270, DOWN)]
    assert len(reading(joker, [corner("As", 165, 170)]).cards) == 1
    assert len(reading(joker, [corner("As", 300)]).cards) == 2


def test_the_large_sign_in_the_middle_of_an_uno_card_is_not_its_twin():
    sign = corner("Qc", 160, 185, height=50, presence=0.85)
    corners = [corner("Qc", 100), corner("Qc", 220, 270, DOWN), sign]
    uno = [one._replace(kind=UNO_INDICES) for one in corners]
    assert len(group_corners(uno, 2, UNO_INDICES).cards) == 1


def test_a_lone_mark_with_no_clear_suit_is_a_card_only_if_the_finder_was_sure():
    mark = corner("Kd=0.55 Ks=0.45", 100)
    assert (cards([mark]), cards([mark._replace(found=0.4)])) == ("Kd", "")
