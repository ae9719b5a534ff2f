from duelstation.vision.indices import candidates
from duelstation.vision.seen.pose import Pose
from tests.vision.corners import UP, corner, row, whole_card

INDEX = candidates.Candidate(0.5, Pose(100, 100, UP, 40))


def test_an_index_is_read_once_the_likelier_thing_at_its_place_is_refused():
    askew = candidates.Candidate(0.7, Pose(103, 104, UP + 0.7, 48))
    assert candidates.first_choice([INDEX, askew]) == [askew]
    rest = candidates.without_repeats([INDEX, askew], [askew.pose])
    refused = corner("Jk", 103, 104, UP + 0.7, 48, presence=0.01)
    assert candidates.second_choice(rest, [refused]) == [INDEX]
    assert candidates.second_choice(rest, [corner("Td", 101)]) == []


def test_the_pips_of_a_card_that_shows_all_four_indices_are_not_read():
    pip, outside = (candidates.Candidate(0.3, Pose(x, 180, UP, 40)) for x in (160, 300))
    assert candidates.second_choice([pip, outside], whole_card("6c", 100)) == [outside]
    assert candidates.second_choice([pip, outside], whole_card("6c", 100)[:3]) == [pip, outside]


def test_gaps_are_guessed_in_a_fan_and_not_between_cards_on_a_table():
    assert len(candidates.gaps_in_fans(row("2c,3c,4c"))) == 2
    laid = [whole_card(name, 100 + 70 * place) for place, name in enumerate(["2c", "3c", "4c"])]
    assert candidates.gaps_in_fans([index for card in laid for index in card]) == []
