import csv
import io
import random

import pytest

from duelstation.errors import DuelstationError
from duelstation.evening import Entry, Standing, export, standings
from duelstation.evening.changes import Credit, Restore, Void
from duelstation.games.story import random_answer
from duelstation.poker import Hand
from duelstation.record import parse_line
from tests.games.helpers import STORIES

ARGUED = (
    "show 2c 2d 5h 8s Kd; hand flush; hit; undo; dodge; hand straight; self; recount Bob 3; hit"
)
AWKWARD = ["=1+1", "+A", "-2", "@SUM(A1)", "a;=cmd()", "Q \"x\", 'y' #z", "Zoë \\", "undo", "12"]


def table(lane, evening=None):
    return standings(lane.evening.history.entries(evening), lane.evening.roster.is_stand_in)


def exported(lane, kind):
    return export(kind, lane.evening.history.entries(), lane.evening)


def rows(lane, kind):
    return list(csv.DictReader(io.StringIO(exported(lane, kind).decode("utf-8-sig"))))


def monster_fight(lane):
    opening = "fighter Ann 52; boss Wendigo 77; hide Wendigo name; hide Wendigo count; first Ann"
    match = lane.games.begin("huckster", [*map(parse_line, opening.split(";"))])
    for line in ("hit", "hit", "recount Wendigo 63", "hand flush", "hit", "yield Wendigo"):
        match.act(parse_line(line))
    lane.games.close(match)
    return match.id


def test_standings_count_only_what_stands(lane):
    lane.duel("Ann", "Bob", f"{ARGUED}; dodge; dodge")
    lane.duel("bob", "Left")
    lane.organiser.do(Void(lane.duel("Bob", "Ann")))
    lane.begin("Ann", "Cy")
    assert table(lane) == [
        Standing("Ann", 1, 0, 3, 1, Hand.FLUSH),
        Standing("bob", 1, 1, 3, 1, Hand.ROYAL_FLUSH),
    ]


def test_the_log_tells_each_throw_and_correction(lane):
    game = lane.duel("Left", "Bob", f"{ARGUED}; dodge; dodge")
    lane.organiser.do(Credit(game, ["Ann", "Bob"]))
    log = lane.entry(game).log()
    assert [line.words for line in log if line.undone] == ["1. Ann, Flush: hit, Bob discards 7"]
    assert [line.words for line in log if line.is_correction] == [
        "Hand changed to Flush",
        "Undo",
        "Recount of Bob",
        "Given to Ann and Bob, from Left and Bob",
    ]
    assert ("2. Bob, Straight: self-hit, Bob discards 6", "47, 41") in [line[:2] for line in log]


def test_a_monster_keeps_its_secrets_everywhere_but_the_export(lane):
    game = monster_fight(lane)
    lane.organiser.do(Credit(game, ["Bob", "Wendigo"]))
    result = lane.entry(game).result
    told = str([lane.entry(game).log(), result._replace(unmasked=None), table(lane)])
    assert "Bob" in told
    assert not any(secret in told for secret in ("Wendigo", "77", "75", "70", "63", "56"))
    assert rows(lane, "games")[0]["players"] == "Bob, Wendigo"


def test_wounds_follow_corrections(lane):
    game = lane.duel("Ann", "Bob", "hand flush; hit; yield Bob", rules=["rule wounds carry"])
    assert lane.games.wounds() == {"Bob": 7}
    lane.organiser.do(Credit(game, ["Bob", "Ann"]))
    lane.restart()
    assert lane.games.wounds() == {"Ann": 7}
    lane.organiser.do(Void(game))
    assert lane.games.wounds() == {}


def test_impossible_corrections_are_refused_and_change_nothing(lane):
    game, unfinished = lane.duel("Ann", "Bob"), lane.begin("Cy", "Di").id
    abandoned = lane.duel("Cy", "Di", "void")
    revision = lane.evening.revision
    for correct, cause in [
        (lambda: lane.organiser.do(Credit(game, ["Ann", "ann"])), "twice"),
        (lambda: lane.organiser.do(Credit(game, ["Ann"])), "2 names"),
        (lambda: lane.organiser.do(Credit(game, ["Ann", "a\1b"])), "control"),
        (lambda: lane.organiser.do(Restore(game)), "no voided"),
        (lambda: lane.organiser.do(Restore(abandoned)), "no voided"),
        (lambda: lane.organiser.do(Void(abandoned)), "already"),
        (lambda: lane.organiser.do(Void(unfinished)), "still open"),
        (lambda: lane.organiser.do(Void("nothing")), "no game"),
    ]:
        with pytest.raises(DuelstationError, match=cause):
            correct()
    assert lane.evening.revision == revision


def test_a_corrected_game_cannot_be_reopened_from_its_stale_copy(lane):
    lane.organiser.do(Void(lane.duel("Ann", "Bob")))
    assert lane.games.last_finished is None


def test_a_new_evening_keeps_the_old_one(lane):
    lane.duel("Ann", "Bob")
    lane.queue.add("Ann", "Bob")
    lane.evening.begin_next()
    with pytest.raises(DuelstationError, match="Nothing"):
        lane.evening.begin_next()
    lane.restart()
    lane.duel("Cy", "Di")
    assert (lane.evening.number, lane.titles) == (2, [])
    assert [[row.name for row in table(lane, n)] for n in (1, 2)] == [["Ann", "Bob"], ["Cy", "Di"]]


def test_no_cell_of_any_table_is_a_formula(lane):
    for name in AWKWARD:
        lane.duel(name, "Bob")
    for kind in ("games", "throws", "standings"):
        cells = [cell for row in rows(lane, kind) for cell in row.values()]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert [row["thrower"].removeprefix("'") for row in rows(lane, "throws")] == AWKWARD


def test_exported_records_replay_to_the_corrected_results(lane, cli, tmp_path):
    chance = random.Random(3)
    for name in AWKWARD:
        lane.organiser.do(
            Credit(lane.duel("Left", "Right", "hit Right; yield Left"), ["Bob", name])
        )
    monster_fight(lane)
    for game in STORIES:
        match = lane.games.begin(game, [])
        while not match.latest.state.over and match.latest.position < 60:
            match.act(random_answer(match.latest.state.prompt, chance))
    lane.journal.begin("huckster", [parse_line("hit")])
    (tmp_path / "all.txt").write_bytes(exported(lane, "records"))
    ran = cli("replay", "--json", tmp_path / "all.txt")
    assert (ran.status, ran.err) == (0, "")
    winners = [line["winners"] for line in ran.objects if line.get("winners") and "counts" in line]
    assert winners == [[name] for name in [*AWKWARD, "Ann"]]
    kinds = [row["kind"] for row in rows(lane, "games")]
    assert kinds[-len(STORIES) - 1 :] == [*STORIES, "huckster"]
    assert rows(lane, "games")[-1]["status"] == "unreadable"


def test_wounds_are_known_after_a_restart_without_replaying_any_fight(lane, monkeypatch):
    for _ in range(3):
        lane.duel("Ann", "Bob", "hand flush; hit; yield Bob", rules=["rule wounds carry"])
    lane.restart()
    monkeypatch.setattr(Entry, "moves", None)
    assert lane.games.wounds() == {"Bob": 21}
