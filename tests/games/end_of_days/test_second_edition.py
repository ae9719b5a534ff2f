"""The rulings of End of Days' second edition."""

import pytest

from duelstation.errors import RuleError
from tests.games.helpers import after, prose, words_of

TABLE = "players 3; name Ann; name Bo; name Cy; theme Magic; theme Guns; theme Cash"
BEGUN = f"edition 2; setup begin; {TABLE}"
KEYED = f"edition 2; setup cards=keys; setup begin; {TABLE}"
ANN_FALLS = f"{BEGUN}; hindrance narrator; hindrance attack; outcome terror; told done"
TIES = "hindrance tie;" * 5 + "told done;"


def state(lines):
    return after(lines, "end-of-days")


def tokens(lines):
    return list(state(lines).report()["tokens"].values())


def test_only_who_won_is_asked_and_one_answer_says_that_a_terror_attacks():
    assert words_of(state(f"{BEGUN}; hindrance survivor")) == [
        "survivor",
        "narrator",
        "tie",
        "attack",
    ]
    won = f"{BEGUN}; hindrance survivor; hindrance tie; hindrance attack"
    assert tokens(won) == [4, 2, 3]
    assert tokens(f"{won}; outcome survivor") == [6, 2, 1]
    assert tokens(f"{won}; outcome tie") == [4, 2, 3]


def test_no_terror_attacks_before_the_survivor_has_played():
    with pytest.raises(RuleError):
        state(f"{BEGUN}; hindrance attack")


def test_the_fifth_card_can_wake_a_terror():
    five = f"{BEGUN}; {'hindrance narrator;' * 5} told attack"
    assert "plays their hidden card" in state(five).scene.stage.detail
    assert tokens(f"{five}; outcome survivor") == [4, 4, 1]


def test_cards_are_an_option_and_a_terror_must_then_show_the_suit():
    played = f"{KEYED}; hinder Kc; answer 2d; hinder attack"
    assert state(f"{played}; reveal 5h").prompt.verb == "hinder"
    assert tokens(f"{played}; reveal 5d; attack As; answer 3d") == [0, 4, 5]


def test_whoever_falls_to_no_tokens_tells_a_death_or_an_escape():
    story = state(ANN_FALLS)
    assert story.prompt.question == "Ann, tell your death or your escape."
    assert (story.scene.stage.result, story.scene.stage.mood) == ("Ann falls", "death")
    assert "Ann got away" in prose(f"{ANN_FALLS}; fall escaped", "end-of-days")


def test_every_story_is_concluded():
    assert "do you stay dead" in state(f"{ANN_FALLS}; fall died; {TIES * 6}").prompt.question
    lines = f"{ANN_FALLS}; fall died; {TIES * 6} fate remained; story done"
    assert state(lines).prompt.question == "Cy, conclude your story."
    story = state(f"{lines}; story done")
    assert [seat.role for seat in story.scene.seats] == ["Remained a Terror", *["Survived"] * 2]
    assert story.report()["winners"] == ["Cy"]


def test_a_latecomer_brings_three_tokens_and_a_leaver_takes_theirs():
    joined = f"{BEGUN}; {TIES} hindrance join; name Di; theme Luck"
    assert tokens(joined) == [3, 3, 3, 3]
    assert state(f"{joined}; {TIES * 2}").report()["survivor"] == "Di"
    report = state(f"{joined}; hindrance leave; leaver Bo").report()
    assert (report["tokens"], report["survivor"]) == ({"Ann": 3, "Cy": 3, "Di": 3}, "Cy")
    assert report["round"] == 2


def test_nobody_comes_or_goes_in_the_middle_of_a_round_and_two_must_stay():
    assert "join" not in words_of(state(f"{BEGUN}; hindrance tie"))
    assert "leave" not in words_of(state(f"{BEGUN}; hindrance leave; leaver Cy"))


def test_the_tale_never_takes_back_a_fall_without_a_word():
    def fate_of_ann(lines):
        told = prose(f"{lines}; story done; story done", "end-of-days")
        return told.partition("What became of them ")[2]

    escaped = fate_of_ann(f"{ANN_FALLS}; fall escaped; {TIES * 6} fate died")
    assert escaped.startswith("In the end, Ann died.") and "no way out" not in escaped
    wins_back = "hindrance tie; hindrance attack; outcome terror; told done"
    revived = fate_of_ann(f"{ANN_FALLS}; fall died; {wins_back}; {TIES * 5} story done")
    assert revived.startswith("Ann, once left for dead, came back and lived.")
