"""Taught packs in the journal: changing them, their limits, and damage."""

import json
import sqlite3
from contextlib import closing

import pytest

from duelstation.errors import DuelstationError
from duelstation.evening.changes import (
    AddPlayer,
    EditPlayer,
    MergePlayers,
    Redo,
    RemovePack,
    TeachPack,
    Undo,
)
from duelstation.journal import Backups
from tests.evening.conftest import Lane
from tests.journal.folders import back_up
from tests.packs import WHOLE, jpeg, lessons


def faces(lane, name="Tarot"):
    return {card: face.jpeg for card, face in lane.evening.packs.find(name).faces.items()}


def test_a_pack_is_one_object_until_it_changes_and_outlasts_a_restart(lane):
    packs = lane.evening.packs
    packs.teach("Tarot", [("As", jpeg("As"), "french"), *lessons(["trump-16"])])
    first = packs.find("TAROT").for_reader
    lane.organiser.do(AddPlayer({"name": "Ada"}))
    assert packs.find(" tarot").for_reader is first
    assert packs.teach("tarot", lessons(["Kh"])).for_reader is not first
    lane.restart()
    pack = lane.evening.packs.find("tarot").for_reader
    assert (pack.name, pack.cards[0]) == ("Tarot", ("As", jpeg("As"), "french"))
    assert [card.name for card in pack.cards] == ["As", "trump-16", "Kh"]


def test_teaching_again_and_removing_are_undone_with_no_copy_of_a_picture(lane):
    do = lane.organiser.do
    do(TeachPack("Tarot", lessons(["As", "Kh", "Trump-1"])))
    do(AddPlayer({"name": "Ada", "pack": "tarot"}))
    first = faces(lane)
    receipt = do(TeachPack("tarot", lessons(["As", "2c", "trump-1"], "new")))
    assert "4 cards: 1 new, 2 taught again and 1 kept" in receipt.words
    second = faces(lane)
    assert (second["As"], second["Kh"]) == (jpeg("newAs"), first["Kh"])
    assert "cannot read the cards of Ada" in str(do(RemovePack("TAROT")))
    assert lane.evening.packs.taught == [] and lane.evening.roster.find("Ada").pack == "tarot"
    lane.restart()
    for change, expected in (Undo, second), (Undo, first), (Redo, second):
        assert lane.organiser.do(change()).notes == [] and faces(lane) == expected
    assert len(json.dumps(lane.journal.contents.facts["change"])) < len(first["As"])


def test_old_faces_are_dropped_and_an_undo_that_needs_them_says_so(lane):
    for design in "abcdefghijkl":
        lane.organiser.do(TeachPack("Tarot", lessons(["As"], design)))
    assert len(lane.journal.contents.facts["face"]) == 7
    for design in "kjihgf":
        assert lane.organiser.do(Undo()).notes == [] and faces(lane)["As"] == jpeg(f"{design}As")
    assert lane.organiser.do(Undo()).notes == ["The pack lacks 1 card, no longer kept."]


@pytest.mark.parametrize(
    ("name", "cards", "words"),
    [
        ("UNO", lessons(["As"]), "Uno is built in"),
        (" ordinary ", lessons(["As"]), "Ordinary is built in"),
        ("", lessons(["As"]), "needs a name"),
        ("None", lessons(["As"]), "needs a name"),
        ("x" * 41, lessons(["As"]), "longer than 40"),
        ("a\x1b[2J", lessons(["As"]), "control character"),
        ("Eleventh", lessons(["As"]), "limit of 10 packs"),
        ("../0", [(f"card {n}", b"", "") for n in range(120)], "121 cards, past the limit of 120"),
        ("../0", [*lessons(["Kh"]), ("Ks", bytes(64_001), "")], "limit of 64 kB"),
    ],
)
def test_a_refusal_changes_nothing(lane, name, cards, words):
    for number in range(10):
        lane.evening.packs.teach(f"../{number}", lessons(["As"]))
    revision = lane.evening.revision
    with pytest.raises(DuelstationError, match=words):
        lane.evening.packs.teach(name, cards)
    assert lane.evening.revision == revision


def test_a_players_pack_is_imported_edited_merged_and_undone(lane, cli, tmp_path):
    sheet = b"Name,Pack of cards,Welcome pack\nAda,uno,yes\nBo,Tarot,no\nCy,none,no\n"
    ran = cli("roster", "import", "-", "--json", "--data", tmp_path / "other", stdin=sheet)
    assert [player.get("pack") for player in ran.objects] == ["uno", "Tarot", None]
    assert "The camera has yet to be taught Tarot." in ran.err

    do = lane.organiser.do
    do(AddPlayer({"name": "Ada"}))
    do(AddPlayer({"name": "Adah"}))
    assert str(do(EditPlayer("Adah", {"pack": "Uno"}))) == "Adah is saved (pack Uno)."
    do(MergePlayers("Adah", "Ada"))
    assert lane.evening.roster.with_pack("UNO") == ["Ada"]
    do(Undo())
    do(Undo())
    assert lane.evening.roster.with_pack("UNO") == []


@pytest.fixture
def data(tmp_path):
    """It holds nothing but a pack, and has a backup."""
    with closing(Lane(tmp_path / "data")) as lane:
        lane.organiser.do(TeachPack("Tarot", lessons(WHOLE)))
        back_up(lane)
    return lane.data


def tamper(data, sql):
    with closing(sqlite3.connect(data / "journal.sqlite3")) as database, database:
        assert database.execute(sql).rowcount == 1


def restore(lane):
    with closing(Backups(lane.journal, lane.data / "backups")) as backups:
        assert backups.offer.holdings == ["0 games", "0 players", "1 pack"]
        backups.restore()
    lane.games.catch_up()


def test_a_damaged_face_costs_one_card_until_the_backup_is_restored(data, cli):
    one = "(SELECT min(key) FROM facts WHERE kind = 'face')"
    tamper(data, f"UPDATE facts SET body = replace(body, '/9j/', '/9k/') WHERE key = {one}")
    ran = cli("pack", "list", "--json", "--data", data)
    assert ran.objects == [{"name": "Tarot", "cards": 51}] and "cost 1 picture" in ran.err
    with closing(Lane(data)) as lane:
        assert len(faces(lane)) == 51
        restore(lane)
        assert faces(lane) == {name: jpeg(name) for name in WHOLE}


def test_a_lost_pack_joins_the_cards_that_were_taught_since(data):
    tamper(data, "DELETE FROM facts WHERE kind = 'pack'")
    with closing(Lane(data)) as lane:
        assert "cost 1 taught pack" in lane.journal.losses[0]
        lane.evening.packs.teach("Tarot", lessons(["As"], "new"))
        restore(lane)
        assert faces(lane) == {name: jpeg(name) for name in WHOLE} | {"As": jpeg("newAs")}


def test_a_backup_carries_the_packs_to_another_station(data, cli, tmp_path):
    assert "1 pack and the settings" in cli("backup", tmp_path / "stick", "--data", data).out
    assert cli("restore", tmp_path / "stick", "--data", tmp_path / "new").status == 0
    with closing(Lane(tmp_path / "new")) as lane:
        assert faces(lane) == {name: jpeg(name) for name in WHOLE}
