"""The organiser's changes say what else they alter, and can be undone."""

import pytest

from duelstation.errors import RuleError
from duelstation.evening import Player, standings
from duelstation.evening.changes import (
    AddChallenge,
    BothAbsent,
    BringBack,
    Credit,
    DrawShowdown,
    EditPlayer,
    EndShowdown,
    Heal,
    ImportSheet,
    MergePlayers,
    NewEvening,
    Redo,
    RemovePlayers,
    ReopenShowdown,
    Restore,
    SetRule,
    Undo,
    Void,
    WalkOver,
)
from duelstation.record import UNDO, Action
from duelstation.session import Unconfirmed

FOUR = ["Ann", "Bob", "Cy", "Di"]
WOUNDING = {"lines": "hand flush; hit; yield Bob", "rules": ["rule wounds carry"]}


@pytest.fixture
def do(lane):
    lane.evening.roster.put(map(Player, FOUR))
    return lane.organiser.do


def won_by_ann(lane):
    """Returns the games' ids: Ann beat Di, Bob beat Cy, and Ann beat Bob."""
    lane.queue.draw_showdown(FOUR)
    return lane.duel("Ann", "Di"), lane.duel("Bob", "Cy"), lane.duel("Ann", "Bob")


def asked(lane, change):
    revision = lane.evening.revision
    with pytest.raises(Unconfirmed) as refusal:
        lane.organiser.do(change, confirmed=False)
    assert lane.evening.revision == revision
    return refusal.value.effects


def champions(lane):
    return [showdown.bracket.champion for showdown in lane.evening.showdowns()]


def wins(lane):
    rows = standings(lane.evening.history.entries(), lane.evening.roster.is_stand_in)
    return {row.name: row.wins for row in rows if row.wins}


@pytest.mark.parametrize("swap", [False, True])
def test_correcting_an_ended_showdown_asks_first_and_reopens_it(lane, do, swap):
    semi, _, _ = won_by_ann(lane)
    do(EndShowdown(lane.queue.showdown.id))
    change = Credit(semi, ["Di", "Ann"]) if swap else Void(semi)
    assert asked(lane, change) == [
        "This takes the title from Ann, and the final must be fought again.",
        "Final: Ann v Bob no longer counts as that bout.",
    ]
    do(change)
    assert lane.titles == ["Di v Bob" if swap else "Ann v Di"]
    do(Undo())
    assert (champions(lane), lane.queue.showdown) == (["Ann"], None)


def test_a_showdown_that_could_not_reopen_by_itself_can_be_reopened_later(lane, do):
    semi, _, _ = won_by_ann(lane)
    first = lane.queue.showdown.id
    do(DrawShowdown(["Cy", "Di"]))
    assert "no champion" in do(Void(semi)).effects[0]
    with pytest.raises(RuleError, match="Another showdown is on"):
        do(ReopenShowdown(first))
    do(EndShowdown(lane.queue.showdown.id))
    do(ReopenShowdown(first))
    assert lane.titles == ["Ann v Di"]


def test_an_earlier_evenings_champion_is_asked_about_too(lane, do):
    semi, _, _ = won_by_ann(lane)
    do(NewEvening(1))
    assert "the title of evening 1 from Ann" in asked(lane, Void(semi))[0]


@pytest.mark.parametrize("by_undo", [False, True])
def test_a_result_that_comes_back_puts_out_its_rematch(lane, do, by_undo):
    lane.queue.draw_showdown(FOUR)
    first = lane.duel("Ann", "Di")
    do(Void(first), confirmed=False)
    for pair in ("Di", "Ann"), ("Bob", "Cy"), ("Di", "Bob"):
        lane.duel(*pair)
    change = Undo() if by_undo else Restore(first)
    effects = asked(lane, change)
    assert "takes the title from Di" in effects[0] and "Game 2 (Di v Ann) becomes void." in effects
    do(change)
    assert (lane.titles, wins(lane)) == (["Ann v Bob"], {"Ann": 1, "Bob": 1, "Di": 1})
    do(Redo() if by_undo else Undo())
    assert (champions(lane), wins(lane)) == (["Di"], {"Di": 2, "Bob": 1})


def test_a_result_cannot_come_back_under_a_rematch_that_is_on(lane, do):
    lane.queue.draw_showdown(FOUR)
    first = lane.duel("Ann", "Di")
    do(Void(first))
    lane.begin("Ann", "Di")
    with pytest.raises(RuleError, match="being fought again, in game 2"):
        do(Restore(first))


def test_a_bout_that_was_begun_twice_is_decided_once(lane, do):
    lane.queue.draw_showdown(["Ann", "Bob"])
    paused = lane.begin("Ann", "Bob")
    lane.duel("Bob", "Ann")
    paused.act(Action.of("yield", "Bob"))
    lane.games.close(paused)
    assert champions(lane) == ["Bob"] and lane.evening.stage_of(lane.entry(paused.id)) == ""


def test_bringing_back_an_absent_player_asks_before_taking_the_title(lane, do):
    lane.queue.draw_showdown(FOUR)
    do(BothAbsent(lane.queue.waiting[0].id), confirmed=False)
    lane.duel("Bob", "Cy")
    assert "takes the title from Bob" in asked(lane, BringBack(lane.queue.showdown.id, 0))[0]


def test_a_showdown_takes_its_course_by_walkovers_with_no_question(lane, do):
    do(DrawShowdown([*FOUR, "Ed"]), confirmed=False)
    while waiting := lane.queue.waiting:
        assert do(WalkOver(waiting[0].id, waiting[0].left), confirmed=False).effects == []
    assert do(EndShowdown(lane.queue.showdown.id), confirmed=False).effects == []
    assert do(NewEvening(1), confirmed=False).effects == []


def test_a_yes_holds_only_for_the_effects_that_were_seen(lane, do):
    lane.queue.draw_showdown(FOUR)
    semi = lane.duel("Ann", "Di")
    lane.duel("Bob", "Cy")
    seen = asked(lane, Void(semi))
    assert seen == ["Final: Ann v Bob is no longer due."]
    lane.duel("Ann", "Bob")
    with pytest.raises(Unconfirmed, match="title"):
        do(Void(semi), seen=seen)


@pytest.mark.parametrize("how", ["give away", "reopen"])
def test_a_removed_players_challenge_never_returns(lane, do, how):
    do(AddChallenge("Ann", "Bob"))
    game = lane.duel("Ann", "Bob")
    do(RemovePlayers(["Bob"]))
    if how == "give away":
        do(Credit(game, ["Ann", "Cy"]))
    else:
        match = lane.games.reopen_last()
        match.act(UNDO)
        match.act(Action("void"))
        lane.games.close(match)
    assert lane.titles == []


@pytest.mark.parametrize("removed", FOUR)
@pytest.mark.parametrize("is_ended", [False, True])
def test_a_removed_player_never_returns_to_a_showdown(lane, do, removed, is_ended):
    games = won_by_ann(lane)
    if is_ended:
        do(EndShowdown(lane.queue.showdown.id))
    assert do(RemovePlayers([removed])).effects == []
    for game in games:
        do(Void(game))
        assert removed not in " ".join(lane.titles)
    ((seat, _),) = lane.queue.showdown.absentees
    with pytest.raises(RuleError, match="off the roster"):
        do(BringBack(lane.queue.showdown.id, seat))


def test_a_mistyped_name_is_questioned(lane, do):
    game = lane.duel("Left", "Right")
    assert asked(lane, Credit(game, ["Anne", "bob"])) == [
        "Nobody on the roster is called 'Anne'; did you mean Ann?"
    ]
    do(Credit(game, ["ann", "Right"]), confirmed=False)


def test_a_new_evening_says_what_it_would_end(lane, do):
    lane.queue.draw_showdown(FOUR)
    lane.queue.add("Cy", "Di")
    lane.begin("Ann", "Di")
    assert asked(lane, NewEvening(1)) == [
        "This ends the showdown, which has no champion yet.",
        "Ann v Di is unfinished, and stays in evening 1.",
        "The challenge Cy v Di leaves the queue.",
    ]


def test_undoing_a_new_evening_keeps_the_games_played_in_it(lane, do):
    lane.duel("Ann", "Bob")
    do(NewEvening(1))
    lane.duel("Cy", "Di")
    assert "Evening 1 gains 1 game" in str(do(Undo()))
    lane.restart()
    assert (lane.evening.number, len(lane.evening.history.ids(1))) == (1, 2)
    lane.organiser.do(Redo())
    assert [len(lane.evening.history.ids(number)) for number in (1, 2)] == [1, 1]


def test_undoing_a_rename_takes_later_games_and_the_title_along(lane, do):
    lane.queue.draw_showdown(["Ann", "Bob"])
    do(EditPlayer("Ann", {"name": "Anne"}))
    lane.duel("Anne", "Bob")
    assert do(Undo()).effects == []
    assert (champions(lane), wins(lane)) == (["Ann"], {"Ann": 1})


def test_wounds_follow_undoing(lane, do):
    game = lane.duel("Ann", "Bob", **WOUNDING)
    do(Credit(game, ["Bob", "Ann"]))
    assert lane.games.wounds() == {"Ann": 7}
    do(Undo())
    do(Credit(game, ["Ann", "Cy"]))
    do(Heal(["Cy"]))
    assert lane.games.wounds() == {}
    do(Undo())
    assert lane.games.wounds() == {"Cy": 7} and len(lane.evening.history.ids()) == 1


def test_an_undo_can_be_redone_until_something_else_happens(lane, do):
    do(AddChallenge("Ann", "Bob"))
    do(AddChallenge("Cy", "Di"))
    with pytest.raises(RuleError, match="now number 2: Cy v Di"):
        do(Undo(1))
    for change in Undo(), Undo(), Redo():
        do(change)
    assert lane.titles == ["Ann v Bob"]
    lane.duel("Ann", "Cy")
    with pytest.raises(RuleError, match="no change to redo"):
        do(Redo())


def test_two_edits_of_one_player_are_both_kept_or_the_later_is_refused(lane, do):
    do(EditPlayer("Ann", {"talent": "wild"}, before={"talent": ""}))
    do(EditPlayer("Ann", {"deck": "40"}, before={"deck": ""}))
    with pytest.raises(RuleError, match="changed elsewhere: talent wild"):
        do(EditPlayer("Ann", {"talent": "tough"}, before={"talent": ""}))
    do(EditPlayer("Ann", {"name": "Anne"}))
    with pytest.raises(RuleError, match="Ann has been changed to Anne"):
        do(EditPlayer("Ann", {"skill": "expert"}))
    assert lane.evening.roster.find("Anne") == Player("Anne", (), 40, "wild")


def test_two_edits_of_the_damage_table_are_both_kept_or_the_later_is_refused(lane, do):
    seen = "2,3,4,5,6,7,8,9,10,10"
    do(SetRule("damage", "1,3,4,5,6,7,8,9,10,10", seen))
    do(SetRule("damage", "2,3,4,5,6,7,8,9,10,20", seen))
    with pytest.raises(RuleError, match="High Card has just been changed to 1"):
        do(SetRule("damage", "0,3,4,5,6,7,8,9,10,10", seen))
    assert lane.settings["rules.damage"] == [1, 3, 4, 5, 6, 7, 8, 9, 10, 20]


def test_an_undo_leaves_a_rule_that_was_edited_in_the_file_since(lane, do):
    do(SetRule("deck", "uno"))
    lane.settings["rules.deck"] = "tarot"
    assert "stays as it is" in str(do(Undo())) and lane.settings["rules.deck"] == "tarot"


def test_a_hidden_name_stays_out_of_the_list(lane, do):
    opening = [("fighter", "Ann", 52), ("boss", "Wendigo", 52), ("hide", "Wendigo", "name")]
    lines = [Action.of(*line) for line in [*opening, ("yield", "Wendigo")]]
    match = lane.games.begin("huckster", lines)
    lane.games.close(match)
    assert "Wendigo" not in str(do(Credit(match.id, ["Bob", "Wendigo"])))


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_duel_whose_bout_went_from_under_it_crowns_nobody(lane, do, is_removed):
    lane.queue.draw_showdown(["Ann", "Bob"])
    match = lane.begin("Ann", "Bob")
    change = RemovePlayers(["Bob"]) if is_removed else EndShowdown(lane.queue.showdown.id)
    assert "The unfinished duel Ann v Bob no longer decides that bout." in asked(lane, change)
    do(change)
    match.act(Action.of("yield", "Ann"))
    lane.games.close(match)
    assert "Bob" not in champions(lane)
    do(Undo())
    assert champions(lane) == ["Bob"]


def test_a_bout_cannot_be_reopened_once_the_organiser_has_built_on_it(lane, do):
    lane.queue.draw_showdown(FOUR[:3])
    lane.duel("Bob", "Cy")
    do(AddChallenge("Cy", "Di"))
    assert lane.games.last_finished
    do(WalkOver(lane.queue.waiting[0].id, "Bob"))
    assert lane.games.last_finished is None


def test_a_merge_asks_about_an_earlier_evenings_champion(lane, do):
    *_, final = won_by_ann(lane)
    do(Credit(final, ["Anne", "Bob"]))
    do(NewEvening(1))
    assert "title of evening 1 to Ann" in asked(lane, MergePlayers("Anne", "Ann"))[0]
    do(MergePlayers("Anne", "Ann"))
    assert "title of evening 1 from Ann" in asked(lane, Undo())[0]


def test_a_list_from_before_a_correction_brings_no_old_name_back(lane, do):
    do(EditPlayer("Ann", {"name": "Anne"}))
    do(RemovePlayers(["Di"]))
    assert asked(lane, AddChallenge("Ann", "Di")) == ["Di was taken off the roster."]
    do(DrawShowdown(["Ann", "Bob"]), confirmed=False)
    assert lane.queue.waiting[0].is_between(["Anne", "Bob"])


SHEET = [Player("Dok", deck=40), Player("Eve", talent="wild"), Player("Evie"), Player("Flo")]


def test_a_sheet_that_comes_again_undoes_none_of_the_organisers_work(lane):
    do = lane.organiser.do
    do(ImportSheet("a.csv", SHEET))
    do(EditPlayer("Dok", {"name": "Doc", "talent": "fierce"}))
    do(EditPlayer("Eve", {"talent": "tough"}))
    do(MergePlayers("Evie", "Eve"))
    do(RemovePlayers(["Flo"]))
    for evening, more in enumerate(([Player("Gus")], [Player("Gus"), Player("Hal")]), 1):
        outcome = do(ImportSheet("a.csv", [SHEET[0]._replace(deck=30), *SHEET[1:], *more]))
        assert lane.evening.roster.players == (
            Player("Doc", (), 30, "fierce"),
            Player("Eve", talent="tough"),
            *more,
        )
        assert f"Added: {more[-1].name}." in outcome.notes and "left off: Flo." in str(outcome)
        lane.duel("Doc", "Eve")
        do(NewEvening(evening))
        do(ImportSheet("late.csv", [Player("Gus")]))


def test_a_name_that_is_corrected_in_the_sheet_too_keeps_its_edits(lane):
    lane.organiser.do(ImportSheet("a.csv", SHEET))
    lane.organiser.do(EditPlayer("Dok", {"name": "Doc", "deck": "30"}))
    lane.organiser.do(ImportSheet("a.csv", [Player("Doc", deck=40), *SHEET[1:]]))
    assert lane.evening.roster.find("Doc").deck == 30


@pytest.mark.parametrize("how", ["alone", "next event", "all removed"])
def test_a_removed_player_can_sign_up_again(lane, how):
    do = lane.organiser.do
    do(ImportSheet("a.csv", SHEET))
    do(RemovePlayers(None if how == "all removed" else ["Flo"]))
    if how == "next event":
        lane.duel("Dok", "Eve")
        do(NewEvening(1))
    do(ImportSheet("b.csv", [Player("Flo")] + [Player("Dok"), Player("Gus")] * (how != "alone")))
    assert lane.evening.roster.find("Flo")
