"""An adventure's file, its commands, and its foes in the queue."""

import random
import tomllib
from functools import partial

import cv2
import numpy as np
import pytest

from duelstation.errors import RecordError, RuleError
from duelstation.evening import Player
from duelstation.evening.adventure import Foe, PreparedCheck, own_adventure, read_adventure
from duelstation.evening.changes import (
    AddChallenge,
    AddFight,
    EditPlayer,
    ImportAdventure,
    MoveChallenge,
    MovePart,
    RemovePart,
    RemovePlayers,
    Undo,
    Void,
)
from tests.station.driver import actions

FILE = """\
title = "Dry Gulch"

[[foe]]
name = "Foreman"
called = "the lamp"
decks = 2
struck_rate = 0.1
hits = [
    "A pick bites.",  # [[check]]
    "Dust.",
]

[[check]]
name = "The gate"
difficulty = "two_pairs"

[[foe]]
name = "Mule"
"""
PARTS = [
    Foe("Foreman", "the lamp", cards=104, struck_rate=0.1, hits=("A pick bites.", "Dust.")),
    PreparedCheck("The gate", "two_pairs"),
    Foe("Mule"),
]


def read(text, encoding="utf-8"):
    return read_adventure(text.encode(encoding), "gulch.toml", None)


@pytest.fixture
def run(cli, tmp_path):
    (tmp_path / "gulch.toml").write_text(FILE)
    return partial(cli, "--data", tmp_path / "data")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n\n", "\n\n\n  "),
        ("[[foe]]", "[Foe]"),
        ("[[check]]", "[[ checks ]]"),
        ("called", "Called"),
        (" = ", "\xa0=\xa0"),
        ("two_pairs", "Two Pair"),
        ("decks = 2", 'decks = "2"'),
        ("decks = 2", "cards = 104"),
        ('"the lamp"', '"""\nthe\n  lamp"""'),
    ],
)
def test_an_ordinary_file_reads_as_a_clean_one(old, new, encoding):
    assert read(FILE.replace(old, new), encoding)[:2] == ("Dry Gulch", PARTS)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("decks = 2", "decks = 77", 6, "1 to 8"),
        ("decks = 2", "decks = true", 6, "whole number"),
        ("decks = 2", "deck = 2", 6, "the nearest is decks"),
        ("decks = 2", "decks = 1\ncards = 77", 7, "does not agree"),
        ("0.1", "10", 7, "from 0 to 1"),
        ("0.1", "nan", 7, "from 0 to 1"),
        ("0.1", "0,1", 7, "cannot be read"),
        ('"Foreman"', "“Foreman”", 4, "straight quotation marks"),
        ('"Foreman"', '"Foreman', 4, "cannot be read"),
        ('"Foreman"', '"""Foreman', 4, "not closed"),
        ('"Foreman"', '"Foreman\\u0007"', 4, "cannot be shown"),
        ('bites.",', 'bites."', 10, "cannot be read"),
        ('"Dust."', f'"{"x" * 161}"', 8, "number 2, that is longer"),
        ('[[foe]]\nname = "F', '[foe.Foreman]\nname = "F', 3, "not something that a foe has"),
        ('[[foe]]\nname = "F', '["Foreman"]\nname = "F', 3, "[[foe]]"),
        ('difficulty = "two_pairs"', "", 13, "'difficulty' is missing"),
        ("two_pairs", "hard", 15, "ten_high"),
        ("\n[[check]]", "\n", 14, "already on line 4"),
        ("\n[[check]]", "\n[[door]]", 13, "[[check]]"),
        ("Mule", "FOREMAN", 18, "line 3 has the same name"),
        ('"Mule"', '"Mule"\npicture = "data:image/jpeg;base64,AAAA"', 19, "damaged"),
    ],
)
def test_a_mistake_names_its_line_and_no_secret(old, new, line, words):
    with pytest.raises(RecordError, match=f"^gulch.toml, line {line}: ") as refusal:
        read(FILE.replace(old, new))
    assert words in str(refusal.value)
    assert "foreman" not in str(refusal.value).lower() and "77" not in str(refusal.value)


def test_any_spoilt_file_is_read_or_refused_in_a_sentence():
    chance = random.Random(1)
    outcomes = set()
    for _ in range(600):
        text = list(FILE)
        for _ in range(chance.randint(1, 3)):
            text[chance.randrange(len(text))] = chance.choice(["", *"[]{}\"'=.,#\n\\9é"])
        try:
            outcomes.add(bool(read("".join(text)).parts))
        except RecordError as error:
            outcomes.add(False)
            assert str(error).startswith("gulch.toml") and "\n" not in str(error)
    assert outcomes == {True, False}


def test_the_commands_import_list_export_and_undo(run, tmp_path):
    listed = [{"kind": part.kind, "name": part.name} for part in PARTS]
    assert run("adventure", "import", tmp_path / "gulch.toml", "--json").objects == listed
    run("adventure", "import", tmp_path / "gulch.toml")
    assert len(run("changes", "--json").objects) == 1
    exported = run("adventure", "export").out
    assert read(exported)[:2] == ("Dry Gulch", PARTS)
    assert tomllib.loads(exported)["foe"][0]["decks"] == 2

    assert run("adventure", "import", "-", stdin=b"[[foe]]\ndecks = 1").status == 1
    other = run("adventure", "import", "-", stdin=b'[[foe]]\nname = "Mule"')
    assert "drops 1 foe and 1 check" in other.out
    run("undo")
    assert run("adventure", "list", "--json").objects == listed
    assert "Foreman" not in run("changes").out

    run("backup", tmp_path / "stick")
    run("undo")
    assert run("adventure", "list", "--json").objects == []
    run("restore", tmp_path / "stick")
    assert run("adventure", "export").out == exported


def test_a_picture_is_reduced_and_goes_with_the_export(run, tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (900, 1200, 3), np.uint8)
    cv2.imwrite(str(tmp_path / "mule.png"), noise)
    (tmp_path / "gulch.toml").write_text(f'{FILE}picture = "mule.png"')
    assert run("adventure", "import", tmp_path / "gulch.toml").status == 0
    (jpeg,) = read(run("adventure", "export").out).pictures.values()
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), 1).shape == (270, 360, 3)
    assert len(jpeg) <= 64_000

    (tmp_path / "in").mkdir()
    for name, words in ("../mule.png", "in the adventure's folder"), ("mule.png", "does not exist"):
        (tmp_path / "in" / "a.toml").write_text(f'{FILE}picture = "{name}"')
        refusal = run("adventure", "import", tmp_path / "in" / "a.toml").err
        assert "line 19" in refusal and words in refusal


def test_an_upload_keeps_a_picture_that_it_only_names(lane):
    named = read(f'{FILE}picture = "mule.png"')
    assert "must be added" in str(lane.organiser.do(ImportAdventure(named)))
    pictured = named._replace(parts=[Foe("Mule", picture="a")], pictures={"a": b"x"}, lacking=[])
    lane.organiser.do(ImportAdventure(pictured))
    lane.evening.pictures.add({})
    lane.organiser.do(ImportAdventure(named))
    assert [*lane.evening.adventure.parts.values()][-1].picture == "a"
    assert lane.evening.pictures.jpeg("a") == b"x"


def test_the_stations_own_has_three_foes_and_some_checks():
    kinds = [part.kind for part in own_adventure().parts]
    assert (kinds.count("foe"), kinds.count("check")) == (3, 4)


@pytest.fixture
def foes(lane):
    lane.evening.roster.put(map(Player, "ABCDEF"))
    lane.organiser.do(ImportAdventure(read(FILE)))
    return [key for key, part in lane.evening.adventure.parts.items() if part.kind == "foe"]


def test_a_fight_with_a_foe_is_queued_like_a_duel(lane, foes):
    lane.organiser.do(AddFight(foes[0], ["a", "B", "C"]))
    lane.organiser.do(EditPlayer("A", {"name": "Al"}))
    lane.organiser.do(RemovePlayers(["C"]))
    lane.organiser.do(ImportAdventure(read(FILE.replace("the lamp", "the glow"))))
    lane.restart()
    assert lane.titles == ["Al and B v the glow"]
    assert "leaves the queue" in str(lane.organiser.do(RemovePart(foes[0])))
    lane.organiser.do(Undo())

    def fight(lines):
        opening = actions(f"fighter Al 52; fighter B 52; boss Foreman 9; first B; {lines}")
        match = lane.games.begin("huckster", opening, challenge=lane.queue.waiting[0].id)
        assert lane.titles == []
        lane.games.close(match)
        return match.id

    lane.duel("Al", "B")  # which is no answer to it
    fight("dodge")
    lane.organiser.do(Void(fight("yield Foreman")))
    assert lane.titles == []
    with pytest.raises(RuleError, match="different players"):
        lane.organiser.do(AddFight(foes[0], ["B", "b"]))


def test_a_part_that_is_moved_keeps_its_id(lane, foes):
    lane.organiser.do(MovePart(foes[1], 0))
    assert [*lane.evening.adventure.parts][:2] == foes[::-1]


def pairs(lane):
    return " ".join("".join(challenge.players) for challenge in lane.queue.waiting)


@pytest.mark.parametrize(
    ("fought", "asked", "order"),
    [
        ("", "AB AC DE", "AB DE AC"),
        ("AB", "AC DE", "DE AC"),
        ("AB", "AC BD", "AC BD"),
        ("AB", "AC CD", "AC CD"),
        ("", "AB AC AD EF", "AB EF AC AD"),
    ],
)
def test_a_player_gets_a_bouts_rest_where_that_can_be_had(lane, fought, asked, order):
    if fought:
        lane.duel(*fought)
    for pair in asked.split():
        lane.organiser.do(AddChallenge(*pair))
    for played in range(len(order.split())):  # and nobody's place changes as the queue moves
        assert pairs(lane).split() == order.split()[played:]
        lane.duel(*lane.queue.waiting[0].players)


def test_the_organisers_order_and_the_storys_are_kept(lane, foes):
    lane.duel("A", "B")
    lane.organiser.do(AddFight(foes[0], ["A"]))
    lane.organiser.do(AddFight(foes[1], ["C"]))
    lane.organiser.do(AddChallenge("D", "E"))
    assert pairs(lane) == "DE A C"
    lane.organiser.do(MoveChallenge(lane.queue.waiting[1].id, 0))
    assert pairs(lane) == "A DE C"


def test_a_file_imported_again_after_a_loss_is_not_doubled_by_the_backup(start):
    def import_(text):
        station.session.organiser.do(ImportAdventure(read(text)))
        station.settle()

    station = start()
    import_(FILE)
    station.close()
    for path in station.data.glob("journal.sqlite3*"):
        path.unlink()
    station = start()
    import_(FILE.replace("Mule", "Ox"))
    station.press("HIT")
    names = [part.name for part in station.session.evening.adventure.parts.values()]
    assert sorted(names) == ["Foreman", "Mule", "Ox", "The gate"]
