"""Records that once went wrong: each as a new game plays it, and as it was stored."""

from pathlib import Path

import pytest

from duelstation.errors import RuleError
from duelstation.games import SPECS, Play
from duelstation.record import parse_line
from tests.games.helpers import words_of

CASES = Path(__file__).with_name("cases")


def case(name, more="", is_new=True):
    """The record and some more lines. A new game opens with today's rulings."""
    record = (CASES / f"{name}.txt").read_text("utf-8").splitlines() + more.split(";")
    (_, (game,)), edition, *actions = filter(None, map(parse_line, record))
    play = Play(game)
    for action in [*(SPECS[game].opening([]) if is_new else [edition]), *actions]:
        play.apply(action)
    return play


def told(play):
    return [paragraph.text for paragraph in play.tale().paragraphs]


def meanings(play):
    return " | ".join(piece.meaning for piece in play.state.scene.stage.pieces)


either_way = pytest.mark.parametrize("is_new", [True, False])


def test_the_last_player_is_at_the_table_too():
    stage = case("end-of-days-last-name-missing").state.scene.stage
    assert stage.detail == "At the table: Ann, Bo, Cy and Dee."


@pytest.mark.parametrize(
    ("fate", "result"),
    [("lived", "4 of 4 alive"), ("perished", "3 of 4 alive"), ("unknown", "3 of 3 alive")],
)
def test_a_leaver_is_counted_by_their_fate_and_never_wins(fate, result):
    story = case("quietus-leaver-counted-dead", f"undo; fate {fate}").state
    assert (story.scene.stage.result, story.report()["winners"]) == (result, ["Bo", "Cy", "Dee"])


@either_way
def test_a_beaten_npc_makes_room_for_a_ninth(is_new):
    play = case("supers-beaten-npcs-fill-the-cast", "name Ninth; build minion", is_new)
    assert [*play.state.report()["characters"]] == [
        "Tempus",
        *(f"N{n}" for n in range(2, 9)),
        "Ninth",
    ]
    assert ("N1", "NPC, beaten") in [sheet[:2] for sheet in play.tale().sheets]


@either_way
def test_a_fallen_hero_makes_checks_but_fights_only_once_healed(is_new):
    check = "approach PP; difficulty easy; card 9c"
    play = case("supers-down-hero-never-acts", f"{check}; do fight", is_new)
    assert play.state.report()["check"] == {"total": 19, "succeeded": True}
    assert not any("Tempus" in option.label for option in play.state.prompt.options)
    healed = case("supers-down-hero-never-acts", f"{check}; do heal; health 5; do fight", is_new)
    assert "Tempus: in" in [option.label for option in healed.state.prompt.options]


def test_a_joker_for_initiative_is_laid_once_and_told_with_its_fight():
    play = case("supers-initiative-joker-misfiled")
    assert [str(piece.card) for piece in play.state.scene.stage.pieces] == ["Jb", "5d"]
    before, _, after = " ".join(told(play)).partition("A fight")
    assert "joker" in after and "joker" not in before


def test_an_npcs_red_joker_is_the_players():
    asked = case("supers-npc-red-joker", "undo")
    assert asked.state.scene.stage.detail == "Now one of the players rewrites the scene."
    assert "one of the players rewrote the scene" in " ".join(told(case("supers-npc-red-joker")))


def test_the_texts_worked_example_fails_at_18():
    """Tempus tries to stop a bullet with his power: a ten, plus AGI 8, against Heroic."""
    story = case("supers-power-uses-health").state
    assert story.report()["check"] == {"total": 18, "succeeded": False}
    assert story.scene.stage.result == "Fails at 18"
    stands = case("supers-power-uses-health", "day_bonus stands")
    assert stands.state.report()["check"] == story.report()["check"]
    assert stands.state.report()["characters"]["Tempus"]["uses"] == {"Stop time": 3}
    assert "made only 18" in told(stands)[-2] and "price" not in told(stands)[-2]


def test_the_master_may_grant_the_day_card_that_would_turn_it():
    granted = case("supers-power-uses-health", "day_bonus grant")
    assert granted.state.report()["check"] == {"total": 20, "succeeded": True}
    assert "ages a little" in told(granted)[-2] and "complicated" not in told(granted)[-2]


@pytest.mark.parametrize(("die", "card"), [(2, "9 of clubs"), (3, "3 of hearts"), (6, "king of")])
def test_an_ace_snag_deals_three_cards_and_a_die_picks_one(die, card):
    play = case("yarn-ace-snag-no-draw", f"card 9c; card 3h; card Kd; die {die}")
    assert play.state.report()["cards"]["discards"] == 6 and play.state.prompt.verb == "event"
    assert f"The {card}" in play.state.scene.stage.pieces[-1].meaning


def test_a_club_ordeal_has_two_obstacles_and_offers_more():
    play = case("yarn-club-ordeal-one-obstacle", "card 4s; event follow; card Ac")
    assert meanings(play).endswith("Blocked: no way on | Trap: a pit | Terrain: a gorge")
    assert "follow" in words_of(play.state)


def test_a_quest_has_at_least_two_stages():
    assert "Low stakes, in 2 stages" in meanings(case("yarn-quest-one-stage"))


def test_a_stored_game_keeps_the_rulings_that_it_was_played_under():
    def stored(name):
        return case(name, is_new=False)

    report = stored("supers-power-uses-health").state.report()
    assert (report["check"], report["next"]) == ({"total": 24, "succeeded": True}, "do")
    assert "in 1 stage" in meanings(stored("yarn-quest-one-stage"))
    for name in "yarn-ace-snag-no-draw", "yarn-club-ordeal-one-obstacle":
        assert stored(name).state.prompt.verb == "event"
        assert "follow" not in words_of(stored(name).state)


def test_a_ruling_from_a_later_release_is_refused_by_name():
    play = Play("yarn")
    play.apply(parse_line("edition 2"))
    with pytest.raises(RuleError, match="no ruling 'wild_aces' for Yarn cards"):
        play.apply(parse_line("ruling wild_aces"))
