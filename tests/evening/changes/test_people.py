"""A player keeps all that is theirs through a new spelling or a merge, and leaves cleanly."""

import random

import pytest

from duelstation.errors import RuleError
from duelstation.evening import KINDS, Player, export, standings
from duelstation.evening.changes import (
    BothAbsent,
    BringBack,
    Credit,
    DrawShowdown,
    EditPlayer,
    Heal,
    MergePlayers,
    RemovePlayers,
    Void,
)
from duelstation.games import SPECS
from duelstation.games.spec import Simulation
from duelstation.record import Action

WOUNDING = {
    "lines": "dodge; hand flush; hit; hand royal_flush; hit",
    "rules": ["rule wounds carry"],
}


def enrol(lane, *names):
    lane.evening.roster.put(map(Player, names))


def rename(lane, old, new):
    return str(lane.organiser.do(EditPlayer(old, {"name": new})))


def table(lane):
    rows = standings(lane.evening.history.entries(), lane.evening.roster.is_stand_in)
    return {row.name: (row.wins, row.losses) for row in rows}


def exported(lane):
    evening = lane.evening
    entries, showdowns = evening.history.entries(), evening.showdowns()
    files = (export(kind, entries, evening, showdowns) for kind in KINDS)
    return b"".join(files).decode()


def play(lane, game, record):
    lane.games.close(lane.games.begin(game, record))


@pytest.mark.parametrize("new", ["Zoë O'Marsh", "DOK", "שרה כהן"])
def test_a_corrected_name_keeps_everything(lane, new):
    enrol(lane, "Dok", "Ann", "Bob", "Cy")
    lane.queue.draw_showdown(["Dok", "Ann"])
    lane.duel("dok", "Ann", **WOUNDING)
    lane.evening.begin_next()
    lane.organiser.do(Credit(lane.duel("Left", "Bob"), ["Dok", "Bob"]))
    play(lane, "check", [Action.of("player", "Dok", "Bluff"), Action.of("difficulty", "pair")])
    lane.queue.draw_showdown(["Dok", "Ann", "Bob", "Cy"])
    lane.duel("Dok", "Cy")
    lane.queue.add("Bob", "Dok")
    wounds = lane.games.wounds()["dok"]

    rename(lane, "Dok", new)
    lane.restart()
    assert table(lane)[new] == (3, 0) and lane.games.wounds()[new] == wounds > 0
    assert lane.titles == ["Ann v Bob", f"Bob v {new}"]
    lane.duel("Ann", "Bob")
    assert f"{new} v Ann" in lane.titles and lane.evening.showdowns(1)[0].bracket.champion == new
    assert "Dok" not in exported(lane) and "dok" not in exported(lane)


def test_whoever_takes_the_old_name_later_is_someone_else(lane):
    enrol(lane, "Ann", "Bob")
    lane.duel("Ann", "Bob")
    rename(lane, "Ann", "Anne")
    enrol(lane, "Ann")
    lane.duel("Bob", "Ann")
    rename(lane, "Anne", "Annie")
    assert table(lane) == {"Annie": (1, 0), "Bob": (1, 1), "Ann": (0, 1)}


def test_a_healing_still_heals_after_a_rename(lane):
    enrol(lane, "Dok")
    lane.duel("Dok", "Ann", **WOUNDING)
    lane.organiser.do(Heal(["Dok"]))
    rename(lane, "Dok", "Doc")
    assert set(lane.games.wounds()) == {"Ann"}


@pytest.mark.parametrize("game", ["quietus", "end-of-days"])
def test_a_story_follows_its_player(lane, game):
    for record in SPECS[game].random_games(Simulation(3, seed=1)):
        play(lane, game, record)
    enrol(lane, "Player 1")
    before = [entry.result for entry in lane.evening.history.entries()]
    rename(lane, "Player 1", "Zoë")
    after = [entry.result for entry in lane.evening.history.entries()]
    assert repr(after) == repr(before).replace("Player 1", "Zoë") != repr(before)
    for entry in lane.evening.history.entries():
        assert "Zoë" in repr(entry.tale()) and "Player 1'" not in repr(entry.tale().sheets)


def test_a_rename_during_a_bout_counts_and_reaches_the_rematch(lane):
    enrol(lane, "Dok", "Ann")
    lane.queue.draw_showdown(["Dok", "Ann"])
    match = lane.begin("Dok", "Ann")
    assert "shows the old name until it ends" in rename(lane, "Dok", "Doc")
    match.act(Action.of("yield", "Ann"))
    lane.games.close(match)
    rematch = lane.games.under_todays_names(match, match.latest.prompt.rematch())
    assert lane.queue.showdown.champion == "Doc" and Action.of("fighter", "Doc", 52) in rematch


def test_a_merge_adds_games_wounds_and_details_and_leaves_one_place(lane):
    roster = lane.evening.roster
    roster.put([Player("Ada", ("Bluff",), None, "wild"), Player("A. Quill", ("Riding",), 40)])
    for name in "Ada", "A. Quill":
        lane.duel(name, "Bob", **WOUNDING)
    wounds = lane.games.wounds()
    lane.queue.draw_showdown(["Ada", "A. Quill", "Bob", "Cy"])
    lane.duel("A. Quill", "Bob")
    lane.queue.add("Ada", "A. Quill")
    lane.queue.add("A. Quill", "Di")

    assert lane.organiser.do(MergePlayers("a. quill", "ada")).words == (
        "A. Quill is merged into Ada, with 2 games."
    )
    lane.restart()
    assert lane.evening.roster.players == (Player("Ada", ("Bluff", "Riding"), 40, "wild"),)
    assert table(lane) == {"Ada": (3, 0), "Bob": (0, 3)}
    assert lane.games.wounds()["Ada"] == wounds["Ada"] + wounds["A. Quill"]
    assert lane.titles == ["Ada v Di", "Cy v Ada"]  # the place that had won a bout is kept
    with pytest.raises(RuleError, match="another place"):
        lane.organiser.do(BringBack(lane.queue.showdown.id, 0))


def test_two_who_fought_each_other_are_not_merged_until_that_is_void(lane):
    enrol(lane, "Ann", "Anne")
    game = lane.duel("Ann", "Anne")
    revision = lane.evening.revision
    with pytest.raises(RuleError, match="both in game 1"):
        lane.organiser.do(MergePlayers("Anne", "Ann"))
    assert lane.evening.revision == revision
    lane.organiser.do(Void(game))
    lane.organiser.do(MergePlayers("Anne", "Ann"))
    assert lane.entry(game).result.status == "void"


@pytest.mark.parametrize(
    ("source", "into", "words"),
    [
        ("Nobody", "Ann", "No player, game or challenge"),
        ("Ann", "Nobody", "Nobody on the roster"),
        ("ANN", "Ann", "two different"),
        ("Left", "Ann", "whoever plays"),
    ],
)
def test_a_merge_that_makes_no_sense_says_why(lane, source, into, words):
    enrol(lane, "Ann")
    with pytest.raises(RuleError, match=words):
        lane.organiser.do(MergePlayers(source, into))


def test_removing_a_player_says_what_it_does_and_does_it(lane):
    enrol(lane, "Ann", "Bob", "Cy", "Di")
    lane.queue.draw_showdown(["Ann", "Bob", "Cy", "Di"])
    lane.duel("Ann", "Di")
    lane.duel("Bob", "Cy")
    lane.queue.add("Di", "Ann")
    lane.queue.add("Di", "Cy")
    effects = [
        "This gives the title to Bob.",
        "Final: Bob goes through without a duel.",
        "The challenge Di v Ann leaves the queue.",
    ]
    assert lane.organiser.propose(RemovePlayers(["Ann"])).effects == effects
    assert lane.organiser.do(RemovePlayers(["Ann"])).effects == effects
    assert (lane.titles, lane.queue.showdown.champion) == (["Di v Cy"], "Bob")
    assert lane.queue.showdown.rounds[0][0].winner == "Ann" and table(lane)["Ann"] == (1, 0)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_done_a_showdown_ends_and_no_result_is_lost(lane, seed):
    chance, organiser = random.Random(seed), lane.organiser
    names = [f"Rider {n}" for n in range(chance.randint(2, 11))]
    enrol(lane, *names)
    organiser.do(DrawShowdown(names))
    for turn in range(40):
        if not lane.queue.waiting:
            break
        bout, roll = chance.choice(lane.queue.waiting), chance.random()
        if roll < 0.15:
            organiser.do(BothAbsent(bout.id))
        elif roll < 0.3:
            organiser.do(RemovePlayers([bout.left]))
        elif roll < 0.5:
            rename(lane, bout.right, f"Renamed {turn}")
        else:
            lane.duel(*chance.sample([bout.left, bout.right], 2))
        fought = [b for _, b in lane.queue.showdown.bouts() if b.winner and not b.is_bye]
        assert len(fought) == len(lane.evening.history.ids())
        due = [name for one in lane.queue.waiting for name in (one.left, one.right)]
        assert len(set(due)) == len(due) and all(map(lane.evening.roster.find, due))
    assert lane.queue.showdown.is_over


@pytest.mark.parametrize("taken", ["Bob", "Left"])
def test_a_rename_never_takes_over_somebody_elses_games(lane, taken):
    enrol(lane, "Ann")
    lane.duel(taken, "Cy")
    with pytest.raises(RuleError, match="already has games"):
        rename(lane, "Ann", taken)


def test_a_merged_player_never_has_to_fight_themselves(lane):
    enrol(lane, "Ann", "Anne")
    lane.queue.draw_showdown(["Ann", "Anne", "Bob", "Cy"])
    lost = lane.duel("Bob", "Anne")
    lane.organiser.do(MergePlayers("Anne", "Ann"))
    lane.organiser.do(Credit(lost, ["Ann", "Bob"]))
    lane.duel("Ann", "Cy")
    assert (lane.titles, lane.queue.showdown.champion) == ([], "Ann")


@pytest.mark.parametrize("played", ["Zoe\u0308 O’Hara", 'Doc "Q"  1', "שרה כהן", "🤠", "Straße"])
def test_a_players_games_are_found_however_the_name_was_stored(lane, played):
    game = lane.duel(played, "Doc 12")
    lane.duel("Doc 12", "Ann")
    assert [entry.kept.id for entry in lane.evening.history.games_of(played.upper())] == [game]
