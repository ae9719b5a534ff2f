import pytest

from duelstation.errors import DuelstationError
from tests.games.helpers import after

WON = "hinder 2c; answer Ah;"
LOST = "hinder Ac; answer 2h;"
TIED = "hinder 5c; answer 5h;"
CALM = "may_attack no;"


def game(lines, names="ABC", rules="setup begin"):
    cast = "".join(f"name {name};" for name in names) + "theme Luck;" * len(names)
    return after(f"{rules}; players {len(names)}; {cast} scene done; {lines}", "end-of-days")


def tokens(lines, **options):
    return list(game(lines, **options).report()["tokens"].values())


@pytest.mark.parametrize(
    ("hindrances", "result"),
    [
        ([WON, WON, WON, LOST, LOST], [4, 2]),
        ([LOST] + [TIED] * 4, [2, 4]),
        ([WON, LOST, TIED, TIED, TIED], [3, 3]),
    ],
)
def test_e1_to_e3_more_wins_take_a_token_and_ties_count_for_nobody(hindrances, result):
    assert tokens("".join(hindrances), names="AB") == result


def test_e4_the_narrator_plays_first():
    with pytest.raises(DuelstationError, match="`hinder`"):
        game("answer Ah")


def test_e5_a_joker_is_named_and_can_tie_an_ace_and_matches_any_suit_when_hidden():
    story = game("hinder Ac; answer Jk; joker_rank A; joker_suit d; may_attack yes; reveal Jk")
    assert "nobody wins" in story.entries[3].text and story.prompt.verb == "attack"


@pytest.mark.parametrize(
    ("attack", "result"),
    [
        ("attack Ks; answer 3s", [2, 2, 5]),
        ("attack 3s; answer Ks", [6, 2, 1]),
        ("attack 3s; answer 3d", [4, 2, 3]),
    ],
)
def test_e2_e10_the_hindrances_are_paid_then_the_attack_which_ends_the_round(attack, result):
    lines = f"{WON} may_attack yes; reveal 9h; {attack}"
    assert (tokens(lines), game(lines).prompt.verb) == (result, "told")


def test_e7_e9_terrors_are_asked_in_order_and_a_wrong_suit_cannot_attack():
    story = game(f"{WON} may_attack yes; reveal 9s", names="ABCD")
    assert story.prompt.question.startswith("D, if your hidden card is in hearts, you may")
    assert game(f"{WON} may_attack yes; reveal 9h", names="ABCD").prompt.verb == "attack"
    assert "must attack" in game(WON, rules="setup terrors=must; setup begin").prompt.question


def test_e6_e8_after_five_cards_the_survivor_answers_with_the_hidden_one():
    story = game((TIED + CALM) * 4 + f"{TIED} may_attack yes; reveal 9h; attack 3s")
    assert story.prompt.verb == "last_answer"


def test_e11_e12_debts_stop_at_zero_and_a_tokenless_player_is_skipped():
    first = (
        f"{WON} may_attack yes; reveal 9h; attack 3s; answer Ks; told done; scene done;"  # 6, 2, 1
    )
    second = f"{WON} may_attack yes; reveal 8h; attack As; answer 3d; told done"
    report = game(first + second).report()
    assert list(report["tokens"].values()) == [8, 1, 0]
    assert (report["survivor"], report["narrator"], report["round"]) == ("A", "B", 3)


def test_e13_e14_e16_one_player_can_hold_everything_through_seven_rounds():
    rounds = [WON * 5, LOST * 5, WON * 5] + [TIED * 5] * 3
    lines = "".join(f"{hindrances} told done; scene done;" for hindrances in rounds)
    assert game(lines, names="AB").report()["survivor"] == "A"
    report = game(f"{lines} {TIED * 5} told done", names="AB").report()
    assert (report["over"], report["tokens"], report["winners"]) == (True, {"A": 6, "B": 0}, ["A"])


def test_e14_e16_a_shorter_game_can_end_in_a_shared_win():
    story = game(
        f"{TIED * 5} told done", names="AB", rules="setup rounds=other; setup begin; rounds 1"
    )
    assert story.report()["winners"] == ["A", "B"]


def test_e15_cards_are_not_reshuffled_and_the_station_never_deals():
    assert "already left" in game(f"{WON} hinder 2c", names="AB").warning
    assert game("").prompt.stock == ()
    with pytest.raises(DuelstationError):
        after("setup cards=station", "end-of-days")
