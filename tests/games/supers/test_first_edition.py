from pathlib import Path

import pytest

from duelstation.errors import DuelstationError
from duelstation.games import supers
from duelstation.games.story import load
from tests.games.helpers import after

TEMPUS = "character Tempus hero 12 10 8 12 0 Time major 20 ages;"
THUG = "character Thug npc 20 5 5 20 0;"
DAY = "day_card 2c; day_card 3c; day_card 5c; day_card 7c;"


def game(lines, cast=TEMPUS, rules="setup day_cards=off"):
    return after(f"{cast} {rules}; setup begin; {lines}", "supers")


def act(card, tier="heroic", power="none", attribute="AGI"):
    return f"do act; attribute {attribute}; power {power}; difficulty {tier}; bonus 0; card {card};"


def attack(card, then=""):
    start = (
        "do fight; card 9c; card 2c; turn attack; attribute AGI; power none; defence 12; bonus 0;"
    )
    return f"{start} card {card}; {then}"


def sheet(story, name="Tempus"):
    return story.report()["characters"][name]


def told(story):
    return " ".join(entry.text for entry in story.entries)


def test_tempus_makes_18_against_20():
    story = game(act("Ts"))
    assert story.report()["check"] == {"total": 18, "succeeded": False}
    assert "10 for the card, a note of agility +8 AGI 18 against 20" in told(story)


@pytest.mark.parametrize(
    ("rule", "power", "total"), [("full", "none", 23), ("full", "1", 25), ("half", "none", 20)]
)
def test_s9_the_attributes_day_card_or_the_powers_never_both(rule, power, total):
    assert (
        game(DAY + act("Ts", power=power), rules=f"setup day_cards={rule}").report()["check"][
            "total"
        ]
        == total
    )


def test_s11_s12_day_cards_leave_the_deck_an_ace_is_14_and_a_joker_goes_back():
    story = game("day_card Jr; day_card Ac; day_card 3c; day_card 5c; day_card 7c", rules="")
    assert (sheet(story)["day"]["PF"], story.prompt.verb) == (14, "do")
    assert len(story.report()["cards"]["stock"]) == 50 and story.scene.aces.count(None) == 1


def test_s12_a_thin_deck_warns():
    cast = "".join(f"character H{n} hero 9 9 9 9 0 P minor 5 x Q minor 5 y;" for n in range(8))
    cards = "".join(f"day_card {rank}{suit};" for rank in "23456789TJ" for suit in "cdhs")
    assert game(cards, cast, "").warning == "Only 14 cards are left in play."


@pytest.mark.parametrize(
    ("card", "tier", "xp"), [("Js", "hard", 1), ("Js", "heroic", 0), ("Qs", "hard", 0)]
)
def test_s21_a_jack_earns_xp_on_a_success(card, tier, xp):
    assert sheet(game(act(card, tier)))["xp"] == xp


def test_s7_impossible_needs_a_power_and_then_an_ace_succeeds():
    with pytest.raises(DuelstationError):
        game(act("As", "impossible"))
    story = game(act("As", "impossible; threshold 60", power="1"))
    assert (story.prompt.verb, story.prompt.seconds, story.report()["check"]["succeeded"]) == (
        "epic",
        30,
        True,
    )
    assert story.report()["cards"]["spent"] == ["As"]


@pytest.mark.parametrize(
    ("joker", "event"), [("Jr", "rewrites"), ("Jb", "twists"), ("Jk; colour black", "twists")]
)
def test_s4_s5_a_joker_is_named_and_is_never_an_ace(joker, event):
    story = game(act(joker) + "joker_value 14; joker_suit h")
    assert event in told(story) and story.report()["check"]["total"] == 22
    assert story.prompt.verb == "do" and "spent" not in story.report()["cards"]


@pytest.mark.parametrize(("card", "effect"), [("2c", False), ("Kc", True)])
def test_s15_a_power_is_used_either_way_but_has_its_side_effect_on_success(card, effect):
    story = game(act(card, power="1"))
    assert (sheet(story)["uses"], "Side effect" in told(story)) == ({"Time": 3}, effect)


@pytest.mark.parametrize(
    ("card", "then", "health"),
    [
        ("3d", "", 20),
        ("9d", "defend no", 11),
        ("9d", "defend yes; bonus 0; card Qh", 16),
        ("9d", "defend yes; bonus 0; card Jh", 11),
        ("Ad", "epic done; defend no", 6),
        ("Ad", "epic done; defend yes; bonus 0; card Ah", 20),
    ],
)
def test_s1_to_s3_s6_attack_and_defence(card, then, health):
    story = game(attack(card, then), TEMPUS + THUG)
    assert (sheet(story, "Thug")["pf"], story.prompt.verb) == (health, "turn")


def test_s20_glass_drops_to_one_hit_and_dies_only_by_choice():
    cast = TEMPUS + "character Wisp hero 30 4 5 30 0;"
    assert sheet(game(attack("4d", "defend no; dies no"), cast), "Wisp")["pf"] == 0
    assert "Wisp" not in game(attack("4d", "defend no; dies yes"), cast).report()["characters"]


@pytest.mark.parametrize(
    ("thug", "cards", "first"),
    [
        (5, "card 2c; card Ac", "Thug"),
        (5, "card 5c; card 8c", "Tempus"),
        (8, "card 5c; card 5d; card 2c; card 3c", "Thug"),
    ],
)
def test_s6_s19_initiative_ties_go_to_agi_then_a_redraw(thug, cards, first):
    story = game(f"do fight; {cards}", TEMPUS + f"character Thug npc 9 5 {thug} 9 0;")
    assert (story.report()["order"][0], story.prompt.verb) == (first, "turn")
    assert story.scene.aces.count(None) == ("Ac" in cards)


def test_s22_a_reminder_in_round_four_and_no_forced_end():
    story = game("do fight; card 9c; card 2c;" + "turn pass;" * 6, TEMPUS + THUG)
    assert story.warning.startswith("Round 4") and story.prompt.verb == "turn"


def test_s17_s18_sleep_restores_all_but_health():
    worn = (
        act("As", power="1")
        + "epic done; do sheet; change health; value 3; change patience; value 1;"
        "change agility; value 2; change nothing;"
    )
    assert game(worn + act("2c", attribute="PF")).report()["check"]["total"] == 14
    story = game(f"{worn} do sleep")
    assert sheet(story) == {"pf": 3, "pp": 10, "agi": 8, "xp": 0, "uses": {"Time": 4}, "day": {}}
    assert len(story.report()["cards"]["stock"]) == 54


def test_s8_a_reshuffle_leaves_out_spent_aces():
    cards = [f"{rank}{suit}" for rank in "23456789TJQKA" for suit in "cdhs"]
    lines = "".join(act(card) + "epic done;" * (card[0] == "A") for card in cards)
    lines += "".join(act(joker) + "joker_value 2; joker_suit c;" for joker in ("Jr", "Jb"))
    assert len(game(lines + act("2c").removesuffix("card 2c;")).prompt.stock) == 50


def test_s13_s14_s16_a_hero_is_exactly_50_points_within_the_bands():
    start = "do hero; name Ann; build own;"
    story = game(
        f"{start} powers major; power_name Fire; cost 15; side_effect burns; pf 20; pp 11", ""
    )
    assert sheet(story, "Ann") == {
        "pf": 20,
        "pp": 11,
        "agi": 4,
        "xp": 0,
        "uses": {"Fire": 3},
        "day": {},
    }
    for bad in (
        "powers major; power_name Fire; cost 14",
        "powers minor; power_name Fire; cost 16",
        "powers major; power_name Fire; cost 30; side_effect burns; pf 21",
    ):
        with pytest.raises(DuelstationError, match="whole number"):
            game(f"{start} {bad}", "")
    free = game(f"{start} power_count 3; power_name Fire; cost 4", "", "setup builds=free")
    assert free.prompt.verb == "side_effect"


def test_every_suggested_build_is_50_points():
    text = load(Path(supers.__file__).with_name("text.toml"))
    for pf, pp, agi, powers in text["builds"].values():
        assert pf + pp + agi + sum(powers.values()) == 50


def test_an_ended_evening_passes_its_characters_on():
    legacy = game(act("Js", "hard") + "do end").legacy
    lines = [str(line) for line in legacy if line.verb == "character"]
    assert lines == ["character Tempus hero 12 10 8 12 1 Time major 20 ages"]
    assert game("do end; void").legacy == ()


@pytest.mark.parametrize(
    "cast", [TEMPUS * 2, "character X hero 5 5 5 6 0;", "character X hero 5 5 5;"]
)
def test_a_bad_character_line_is_refused(cast):
    with pytest.raises(DuelstationError):
        game("", cast)
