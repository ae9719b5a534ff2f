"""The rulings of Card-draw supers' second edition."""

import random

import pytest

from duelstation.errors import DuelstationError
from duelstation.games import SPECS
from tests.games.helpers import after, play, prose, words_of

TEMPUS = "character Tempus hero 12 10 8 12 0 'Stop time' major 20 'ages a little'"
BO = "character Bo hero 10 10 10 10 0"
THUG = "character Thug npc 10 5 5 10 0"
CARDS = "day_card 2c; day_card 2d; day_card 9h; day_card 7s"  # PF, PP, AGI, and the power
DAY = f"{TEMPUS}; setup begin; {CARDS}"
FIGHT = f"{THUG}; {DAY}; do fight; card Kc; card 3c"  # the thug's 18 leads Tempus's 11
HIT = f"{FIGHT}; turn attack; approach PF; card 9d"  # 19, against a defence of 16
THREE = f"{THUG}; {TEMPUS}; {BO}; setup day_cards=off; setup begin; day_card 2c; day_card 3c"
PARTY = f"{THREE}; do fight; fighters begin; card 4c; card Kc; card 5c"  # Tempus, Bo, Thug


RULED = ";".join(map(str, SPECS["supers"].opening([])[1:]))


def state(lines):
    return after(f"edition 2; {lines}", "supers")


def check(lines):
    return tuple(state(lines).report()["check"].values())


def health(lines):
    return {name: sheet["pf"] for name, sheet in state(lines).report()["characters"].items()}


def next_evening(story):
    return ";".join(map(str, SPECS["supers"].legacy(story)))


@pytest.mark.parametrize(
    ("rule", "way", "total"),
    [
        ("granted", "approach AGI; difficulty grant", 27),
        ("granted", "approach power1; difficulty attribute; attribute AGI", 25),
        ("granted", "approach power1; difficulty attribute; attribute AGI; difficulty grant", 34),
        ("granted", "approach AGI; difficulty bonus; bonus -2", 16),
        ("granted", "approach grant; approach AGI", 27),
        ("full", "approach AGI", 27),
        ("half", "approach AGI", 22),
    ],
)
def test_which_day_cards_count(rule, way, total):
    assert (
        check(f"setup day_cards={rule}; {DAY}; do act; {way}; difficulty easy; card Ts")[0] == total
    )


def test_no_suggested_build_is_safe_from_failing_a_heroic_check():
    for kind in "hero", "npc":
        asked = f"setup day_cards=off; setup begin; do {kind}; name X"
        for build in words_of(state(asked))[:-1]:
            sheet = state(f"{asked}; build {build}").report()["characters"]["X"]
            assert max(sheet["pf"], sheet["pp"], sheet["agi"]) <= 14


def test_a_defence_is_8_plus_agi_until_the_master_changes_it():
    assert state(f"{FIGHT}; turn attack").scene.stage.result == "Defence 16"
    changed = f"{FIGHT}; turn attack; approach defence; defence 20; approach PF; card 9d"
    assert check(changed) == (19, False)
    assert state(f"{changed}; turn pass; turn attack").scene.stage.result == "Defence 20"


def test_a_failed_defence_takes_the_hit_with_no_complication():
    lines = f"{HIT}; defend defend; card 3d"
    assert health(lines)["Tempus"] == 3
    assert "complicat" not in repr(state(lines).entries) + repr(state(lines).scene)
    assert "complicat" not in prose(f"edition 2; {lines}", "supers")


def test_any_attribute_or_a_power_can_defend():
    assert health(f"{HIT}; defend way; approach PP; card 9s")["Tempus"] == 8
    sheet = state(f"{HIT}; defend way; approach power1; card 3d").report()["characters"]["Tempus"]
    assert (sheet["pf"], sheet["uses"]) == (8, {"Stop time": 3})
    assert health(f"{HIT}; defend grant; defend defend; card 3d")["Tempus"] == 8


def test_an_attack_that_needs_a_power_costs_no_turn_without_one():
    asked = f"{FIGHT}; turn attack; approach defence; defence 25"
    assert "PF" not in words_of(state(asked))
    assert state(f"{asked}; approach back").prompt.question == "Round 1: Thug's turn."


def test_only_a_hero_is_glass():
    blow = "turn attack; approach PF; card 2s; defend take"
    for kind, left in ("npc", 58), ("hero", 0):
        cast = f"character Giant {kind} 60 5 4 60 0; character Foe npc 14 5 5 14 0"
        card = "day_card 9c;" if kind == "hero" else ""
        begun = f"{cast}; setup day_cards=off; setup begin; {card} do fight; card 3c; card Kc"
        assert health(f"{begun}; {blow}")["Giant"] == left


@pytest.mark.parametrize("rule", ["granted", "full", "half", "off"])
def test_the_higher_card_on_agi_speaks_first_under_any_house_rule(rule):
    cards = ["2c", "3c", "Qc", "2d", "3d", "Kd"] if rule != "off" else ["Qc", "Kd"]
    cast = f"character Ann hero 10 10 12 10 0; {BO}; setup day_cards={rule}; setup begin"
    story = state(";".join([cast, *(f"day_card {card}" for card in cards)]))
    assert story.scene.order == ("Bo", "Ann")


def test_targets_are_the_other_side_and_the_end_is_offered_when_it_is_down():
    blow = f"{PARTY}; turn attack; approach PF; card Td; defend take"
    assert state(blow).prompt.question == "One side is down. End the fight?"
    assert state(f"{blow}; over end").prompt.verb == "do"
    assert state(f"{blow}; over fight_on; turn attack").scene.stage.heading == "Bo attacks Tempus"
    assert state(f"{PARTY}; turn ally").scene.stage.heading == "Tempus attacks Bo"


@pytest.mark.parametrize(
    ("cards", "order", "next_up"),
    [
        ("card Ac", "Tempus Guard Bo Thug", "Bo"),
        ("card 6c", "Tempus Bo Guard Thug", "Guard"),
        ("card 4d; card 2d; card 9d", "Tempus Bo Guard Thug", "Guard"),
        ("card 4d; card 9d; card 2d", "Tempus Bo Thug Guard", "Thug"),
    ],
)
def test_an_npc_steps_in_at_their_initiative(cards, order, next_up):
    joined = f"{PARTY}; turn pass; turn join; joiner npc; name Guard; build minion; {cards}"
    assert state(joined).report()["order"] == order.split()
    assert state(joined).prompt.question == "Round 1: Bo's turn."
    if next_up != "Bo":
        assert state(f"{joined}; turn pass").prompt.question == f"Round 1: {next_up}'s turn."


def test_an_epic_moments_clock_runs_beside_the_next_question():
    story = state(f"{DAY}; do act; approach PP; difficulty heroic; card As")
    assert (story.prompt.verb, story.prompt.seconds, story.scene.stage.mood) == ("do", 30, "epic")


def test_a_campaign_keeps_its_name_day_cards_rules_and_choices():
    named = f"setup rename; title 'Bat Town'; setup builds=free; {DAY}; do sleep; {CARDS}"
    played = f"{named}; do act; approach power1; difficulty heroic; card As"
    first = state(f"{played}; do sheet; change agility; value 5; change nothing; do end")
    second = f"{next_evening(first)}; setup begin"
    for fact in "day", "characters", "campaign":
        assert state(second).report()[fact] == first.report()[fact]
    assert state(second).report()["cards"]["spent"] == ["As"]
    assert state(f"{second}; do act").prompt.likely == "power1"
    assert state(f"{second}; do act; approach PF").prompt.likely == "heroic"
    assert state(f"{second}; do hero; name X; build own").prompt.verb == "power_count"


def test_a_first_edition_campaign_carries_on():
    first = after(f"{THUG}; setup day_cards=half; setup cards=keys; {DAY}; do end", "supers")
    story = state(f"{next_evening(first)}; setup begin")
    assert story.report()["characters"] == first.report()["characters"]
    assert (story.source("cards"), story.prompt.verb) == ("keys", "do")


def test_an_absent_hero_sits_out_and_keeps_their_sheet():
    lines = f"{BO}; {TEMPUS}; setup 1; setup begin; {CARDS}"
    assert state(f"{lines}; do act").scene.stage.result == "Tempus"
    assert "fight" not in words_of(state(lines))
    assert "absent Bo" in next_evening(state(f"{lines}; do end"))
    back = state(f"{lines}; do attendance; present 1; present done")
    assert back.prompt.question.startswith("Bo, draw")
    mispressed = state(f"{lines}; do attendance; present 2; present 2; present done")
    assert mispressed.report() == state(lines).report()


def test_a_fall_still_shows_the_defence_and_its_side_effect_and_a_death_is_on_the_sheet():
    frail = HIT.replace("12 10 8 12", "12 10 8 2")
    lines = f"edition 2; {frail}; defend way; approach power1; card Js"
    detail = after(lines, "supers").scene.stage.detail
    assert all(words in detail for words in ("halved", "+1 XP", "ages a little", "of the scene"))
    sheets = play(f"{lines}; dies yes", "supers").tale().sheets
    assert [sheet[:2] for sheet in sheets] == [("Thug", "NPC"), ("Tempus", "1 XP, dead")]


def test_a_number_with_one_possible_value_is_not_asked():
    power = "power_count 1; power_name Flight; cost 49; side_effect giddy"
    story = state(f"setup builds=free; setup begin; do hero; name X; build own; {power}")
    assert story.prompt.verb == "day_card"


def test_a_beaten_npc_is_dropped_unless_kept():
    ended = f"{PARTY}; turn attack; approach PF; card Td; defend take; over end; do end"
    assert "Thug" not in health(f"{ended}; keep done")
    assert "Thug" in health(f"{ended}; keep 1; keep done")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("today Bo 1 1", "no `character` line for 'Bo'"),
        ("today Tempus 1 1", "today NAME PP AGI USED"),
        ("holds Tempus 'power 2' 2c", "cannot hold 2c"),
        ("holds Tempus PF Jk", "cannot hold Jk"),
        ("spent 2c", "Only an ace"),
        ("habit Tempus smoking yes", "A habit is one of"),
        ("campaign 0 X", "from 1 to"),
        (TEMPUS, "already in this game"),
    ],
)
def test_a_bad_opening_line_names_its_cause(line, cause):
    with pytest.raises(DuelstationError, match=cause):
        state(f"{TEMPUS}; {line}")


@pytest.mark.parametrize(
    "use",
    [
        "setup begin; {cards}; do act; attribute PF; power 2; difficulty easy; bonus 0",
        "edition 2; setup begin; {cards}; do act; approach power2; difficulty easy",
    ],
)
def test_two_powers_that_are_alike_are_still_two(use):
    twins = "character Bo hero 10 10 10 10 0" + " Flight minor 5 giddy" * 2
    lines = use.format(cards=f"{CARDS}; day_card Kc").replace("setup", f"{twins}; setup")
    seat = after(f"{lines}; card 5d", "supers").scene.seats[0]
    assert [(trait.value, str(trait.card)) for trait in seat.traits[3:]] == [
        ("×1", "7s"),
        ("×0", "Kc"),
    ]


def test_a_result_names_the_cast_as_they_came_and_a_fight_in_its_order():
    assert [seat.name for seat in state(THREE).scene.seats] == ["Tempus", "Bo", "Thug"]
    assert SPECS["supers"].result(state(THREE)).names == ("Thug", "Tempus", "Bo")
    assert SPECS["supers"].result(state(PARTY)).names == ("Tempus", "Bo", "Thug")


def test_the_summary_leaves_the_campaigns_name_to_the_scene():
    story = state(DAY)
    assert SPECS["supers"].view(story, None).summary == "Day 1 · 50 cards in the deck"
    assert story.scene.status == f"{story.campaign.name} · Day 1 · 50 cards in the deck"


def test_a_day_card_counts_only_if_granted_and_is_offered_just_where_it_turns_the_result():
    chance = random.Random(9)
    offers = 0
    for _ in range(50):
        values = dict(
            zip(["PF", "PP", "AGI", "power1"], chance.sample(range(2, 10), 4), strict=True)
        )
        cards = ";".join(f"day_card {value}h" for value in values.values())
        way = chance.choice([*values])
        value = chance.randrange(2, 10)
        threshold = chance.randrange(8, 25)
        asked = f"do act; approach {way}; difficulty threshold; threshold {threshold}"
        lines = f"{RULED}; {TEMPUS}; setup begin; {cards}; {asked}; card {value}s"
        total = value + {"PF": 12, "PP": 10}.get(way, 8)
        assert check(lines) == (total, total >= threshold)
        best = max(values[way], values["AGI"] if way == "power1" else 0)
        is_offered = state(lines).prompt.verb == "day_bonus"
        assert is_offered == (total < threshold <= total + best)
        if is_offered:
            offers += 1
            assert check(f"{lines}; day_bonus grant")[1]
    assert offers > 5


def test_a_granted_card_turns_an_attack_and_a_defence():
    missed = f"{RULED}; {FIGHT}; turn pass; turn attack; approach AGI; card 4s"
    assert health(f"{missed}; day_bonus grant; defend take")["Thug"] == 6
    assert state(f"{missed}; day_bonus stands").prompt.verb == "turn"
    failed = f"{RULED}; {HIT}; defend defend; card 3d"
    assert health(f"{failed}; day_bonus grant")["Tempus"] == 8
    assert health(f"{failed}; day_bonus stands")["Tempus"] == 3


def test_each_power_adds_its_own_attribute_and_a_new_one_is_asked_for_once():
    hero = "character Vi hero 14 9 7 14 0 Flames minor 10 singed Humming minor 10 hoarse"
    begun = f"{RULED}; {hero}; setup begin; {CARDS}; day_card 3h"
    draw = "difficulty easy; card 5s"
    assert check(f"{begun}; do act; approach power1; {draw}")[0] == 19
    named = f"{begun}; do act; approach power2; attribute PP; {draw}"
    assert check(named)[0] == 14
    changed = "approach attribute; which_power 1; attribute AGI"
    later = f"{RULED}; {next_evening(state(f'{named}; do end'))}; setup begin; do act; {changed}"
    assert [check(f"{later}; approach power{n}; {draw}")[0] for n in (1, 2)] == [12, 14]


def test_a_question_that_a_stored_game_never_asked_comes_only_with_its_ruling():
    fallen = f"{BO.replace('10 0', '0 0')}; {TEMPUS}; setup day_cards=off; setup begin"
    acting = f"{fallen}; day_card 2c; day_card 3c; do act"
    assert [state(f"{ruled}; {acting}").prompt.verb for ruled in ("", RULED)] == ["approach", "who"]
    beaten = "".join(f"character N{n} npc 5 5 5 {5 * (n == 0)} 0;" for n in range(8))
    joining = f"{beaten} {DAY}; do fight; card Kc; card 3c; turn join"
    assert [state(f"{r}; {joining}").prompt.verb for r in ("", RULED)] == ["name", "joiner"]


def test_a_full_cast_with_every_suggested_name_still_has_one_for_a_newcomer():
    names = "Tempus Cinder Bulwark Wisp Jolt Vesper Rook Mirage Thug Guard Rival Brute"
    names += " Mastermind Henchman Beast Robot"
    kinds = ["hero"] * 8 + ["npc"] * 8
    cast = "".join(
        f"character {n} {k} 9 9 9 0 0;" for n, k in zip(names.split(), kinds, strict=True)
    )
    cards = "".join(f"day_card {rank}c;" for rank in "23456789")
    story = state(f"{cast} setup day_cards=off; setup begin; {cards} do npc")
    assert story.prompt.suggestions == ("Thug",)


@pytest.mark.parametrize(
    ("gain", "changes"),
    [("AGI", {"agi": 9}), ("PF", {"pf": 13}), ("1", {"uses": {"Stop time": 5}})],
)
def test_xp_buys_a_point_at_the_masters_price(gain, changes):
    begun = DAY.replace("12 0", "12 5").replace("major 20", "major 24")
    before = state(begun).report()["characters"]["Tempus"]
    spent = f"{begun}; do spend; gain {gain}; price 3"
    assert state(spent).report()["characters"]["Tempus"] == before | changes | {"xp": 2}
    with pytest.raises(DuelstationError, match="from 1 to 2"):
        state(f"{spent}; do spend; gain PP; price 3")
    assert "spend" not in words_of(state(f"{spent}; do spend; gain PP; price 2"))


def test_the_turn_is_the_attackers_while_the_target_defends():
    scene = state(HIT).scene
    assert (scene.turn, [seat.name for seat in scene.seats if seat.is_active]) == (
        "Thug",
        ["Tempus"],
    )


def test_building_a_hero_shows_no_one_elses_sheet():
    built = f"setup begin; do hero; name Ann; build balanced; {CARDS}; do hero"
    for lines, result in (built, "A new hero"), (f"{built}; name Bo; build own", "Bo"):
        stage = state(lines).scene.stage
        assert (stage.result, stage.detail, stage.pieces) == (result, "", ())
