"""The rulings of Yarn cards' second edition."""

import random
import re

import pytest

from duelstation.cards import DECK
from duelstation.games.story import random_answer
from tests.games.helpers import after, prose

TOWN = "event town; townsfolk 2; name Sheriff; name Doctor; card Kh"


def state(lines):
    return after(f"edition 2; {lines}", "yarn")


def meanings(story):
    return " | ".join(piece.meaning for piece in story.scene.stage.pieces)


def dealt(story, chance):
    while story.answers_itself:
        story = story.apply(random_answer(story.prompt, chance))
    return story


@pytest.mark.parametrize("fray", [card for card in DECK if str(card)[0] != "2"])
def test_every_fray_that_is_an_ordeal_has_stakes(fray):
    story = dealt(state(f"event warp; card 2h; card {fray}"), random.Random(fray))
    assert "stakes" in meanings(story).partition("Snag")[0]


def test_a_simple_fray_has_one_stage_and_a_complex_one_is_never_that_simple():
    assert "stages" not in meanings(state("event warp; card 2h; card 3s; card Ah"))
    for card in DECK:
        told = meanings(state(f"event warp; card 2h; card 6s; card {card}"))
        assert not re.search(r"in 1 stage. Faced alone", told)


def test_a_motional_ordeal_has_stakes_and_stages():
    assert meanings(state("event motional; card 3h; card 9c")).endswith(
        "Medium stakes, in 3 stages"
    )


def test_no_quest_has_one_stage():
    for card in DECK:
        told = meanings(
            state(f"ruling quests_in_stages; event warp; card 2h; card Qs; card {card}")
        )
        assert told.endswith("stages"), told


def test_a_random_event_comes_whole_with_no_question():
    chance = random.Random(1)
    for _ in range(300):
        story = dealt(state("event random"), chance)
        assert (story.prompt.verb, story.report()["events"]) == ("event", 1)


def test_a_king_in_town_waits_on_the_board_until_it_is_taken_up():
    day = f"{TOWN}; event next; card 3h; card 2c"
    assert [note[:2] for note in state(day).scene.notes][1:] == [("Finale", "Sheriff")]
    played = state(f"{day}; event follow; card 2h")
    assert played.report()["open"] == ["completion"]
    ended = f"{day}; event follow; card 2h; event follow; pick rejection"
    assert state(ended).report()["open"] == [] and state(ended).scene.stage.result == "Rejection"


def test_a_king_in_town_may_be_taken_up_at_once_and_the_day_goes_on():
    story = state(f"{TOWN}; event follow; card 2h")
    assert story.prompt.options[0].label == "Next: Doctor"


def test_two_kings_in_town_are_told_apart():
    story = state(f"{TOWN}; event next; card Ks; event follow")
    assert [option.label for option in story.prompt.options] == [
        "Finale: Sheriff",
        "Finale: Doctor",
    ]


def test_a_revelation_takes_up_to_three_facts():
    lines = "event revelation; card 2h; card 3h; card 4h"
    for _ in range(2):
        lines += "; event follow; card 5h; card 6h"
    assert "follow" not in [option.word for option in state(lines).prompt.options]
    assert meanings(state(lines)).count("About the setting") == 3


def test_a_draw_more_than_three_levels_down_is_offered():
    story = state("event fight; card Ks; card Kd; card Kh; card Kc; event follow")
    assert [option.label for option in story.prompt.options] == [
        "Overrule the stakes",
        "Add: Company",
    ]


def test_earlier_events_and_open_hooks_stay_in_view():
    lines = "event hook; card 7h; card Th; event gain; card 2c"
    earlier, hook = state(lines).scene.notes
    assert (earlier.text, hook.label) == ("1. Hook", "Hook") and "pleads for help" in hook.text
    assert state(f"{lines}; event close").report()["open"] == []
    assert "The Hook of event 1 is left hanging" in prose(f"edition 2; {lines}; event end", "yarn")


def test_open_threads_are_limited_and_the_oldest_goes_to_the_chronicle():
    lines = f"{TOWN};" + "event hook; card 7h; card Th;" * 20
    assert state(lines).report()["open"] == ["finale", *["hook"] * 19]
    assert state(lines).scene.notes[1].label == "Finale"
    assert "holds 20" in state(f"{lines}; event gain").warning
    assert state(lines).status.endswith("1 Finale and 19 Hooks open")
    assert "The Hook of event 2 is left hanging" in prose(f"edition 2; {lines}", "yarn")
