"""The `pack` command, and `--pack`."""

import cv2
import pytest

from duelstation.commands import pack_teach
from duelstation.errors import ImageError
from duelstation.evening import Packs
from duelstation.journal import read_offline
from duelstation.vision import TaughtCard, teaching
from tests.films.packs import picture_face
from tests.packs import on_a_table


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DUELSTATION_DATA", str(tmp_path / "data"))
    (tmp_path / "cards").mkdir()
    return tmp_path / "cards"


@pytest.fixture
def scans(monkeypatch):
    """Stands in for the networks: any picture that is not blank is all card."""

    def learn_card(reader, image, name):
        if image.std() == 0:
            raise ImageError("no card was found in it")
        return TaughtCard(name, cv2.imencode(".jpg", image)[1].tobytes())

    monkeypatch.setattr(pack_teach, "CardReader", lambda: None)
    monkeypatch.setattr(teaching, "learn_card", learn_card)


def save(folder, *names, picture=picture_face):
    for name in names:
        (folder / name).write_bytes(cv2.imencode(".png", picture(name))[1])


def stored(name):
    return set(Packs(read_offline(None)).find(name).faces)


def test_files_are_named_as_people_write_cards(scans, folder, cli):
    save(folder, "10H.JPG", "A♠.png", "joker.jpeg", "jb.png", "Trump-16.png", ".Kd.png", "._2c.jpg")
    (folder / "notes.txt").write_text("From the attic.")
    ran = cli("pack", "teach", "Zoë's / best", folder, "--json")
    assert ran.status == 0 and ran.objects == [{"name": "Zoë's / best", "cards": 5}]
    assert stored("zoë’s / BEST") == {"Th", "As", "Jk", "Jb", "Trump-16"}
    assert "notes.txt" in ran.err and "10h: Trump-16." in ran.err and "Kd" not in ran.err
    assert cli("pack", "list", "--json").objects == ran.objects
    assert cli("pack", "remove", "zoë's / best", "--json").objects == ran.objects
    assert cli("pack", "list", "--json").objects == []
    assert cli("undo").status == 0 and len(stored("Zoë's / best")) == 5


def test_a_bad_picture_is_named_and_costs_no_other_card(scans, folder, cli):
    save(folder, "As.png", "Ks.png")
    cli("pack", "teach", "old", folder)
    save(folder, "2c.png")
    save(folder, "3c.png", picture=lambda name: picture_face(name) * 0)
    (folder / "As.png").write_bytes(b"not a picture")
    ran = cli("pack", "teach", "old", folder, "--json")
    *errors, result = ran.objects
    assert ran.status == 1 and result == {"name": "old", "cards": 3}
    assert [error["file"] for error in errors] == [str(folder / n) for n in ("3c.png", "As.png")]
    assert "3c.png was not learnt: no card was found in it." in ran.err
    assert stored("old") == {"As", "Ks", "2c"}


def test_a_card_of_another_shape_than_the_packs_is_refused(scans, folder, cli):
    save(folder, "2c.png", picture=lambda name: picture_face(name)[:230])
    save(folder, "As.png", "Ks.png", "Qs.png")
    ran = cli("pack", "teach", "old", folder)
    assert ran.status == 1 and "2c.png was not learnt: its shape" in ran.err
    for name in ("As.png", "Ks.png", "Qs.png"):
        (folder / name).unlink()
    assert cli("pack", "teach", "old", folder).status == 1
    assert stored("old") == {"As", "Ks", "Qs"}


def test_cards_that_look_alike_are_reported_once_and_kept(scans, folder, cli):
    save(folder, "As.png", "Kh.png", picture=lambda _: picture_face("twin"))
    save(folder, "2c.png")
    ran = cli("pack", "teach", "old", folder)
    assert ran.err == "As and Kh cannot be told apart; check their pictures.\n"
    assert ran.status == 0 and stored("old") == {"As", "Kh", "2c"}


@pytest.mark.parametrize(
    ("name", "files", "words"),
    [
        ("old", ["As.jpg", "as.png"], "as.png are both As"),
        ("old", ["Jk.jpg", "Joker.png"], "name a second joker Jb"),
        ("old", ["notes.txt"], "has no pictures"),
        ("old", [f"{n}.jpg" for n in range(121)], "past the limit of 120"),
        ("Uno", ["As.jpg"], "built in"),
    ],
)
def test_a_refusal_comes_before_any_picture_is_read(folder, cli, name, files, words):
    for file in files:
        (folder / file).touch()
    ran = cli("pack", "teach", name, folder)
    assert ran.status == 1 and words in ran.err and ran.err.count("\n") == 1
    assert not (folder.parent / "data").exists()


@pytest.mark.parametrize("words", ["read x.jpg --pack", "watch x.avi --pack", "pack remove"])
def test_an_unknown_pack_is_refused_with_the_known_ones(folder, cli, words):
    ran = cli(*words.split(), "tarot")
    assert (ran.status, ran.err) == (1, "No pack is called 'tarot'; there are Ordinary and Uno.\n")


def test_a_running_station_takes_the_pack_at_once(scans, folder, cli, start):
    station = start()
    save(folder, "As.png")
    assert cli("pack", "teach", "Tarot", folder).status == 0
    assert set(station.session.evening.packs.find("tarot").faces) == stored("tarot") == {"As"}
    assert cli("pack", "remove", "tarot").status == 0
    assert station.session.evening.packs.taught == []


def test_a_taught_pack_is_read_and_watched(folder, cli, tmp_path):
    save(folder, "As.png", "Ah.png", "7d.png", "9c.png", "trump-16.png", picture=on_a_table)
    assert cli("pack", "teach", "old", folder).status == 0
    photo = tmp_path / "table.png"
    cv2.imwrite(str(photo), on_a_table("Ah.png", "trump-16.png", "As.png"))
    (read,) = cli("read", photo, "--pack", "OLD", "--json", "--draw", tmp_path / "marked").objects
    assert (read["cards"], read["aside"], read["hand"]) == (["Ah", "As"], ["trump-16"], "pair")
    assert "not in play: trump-16" in cli("read", photo, "--pack", "old").out

    video = cv2.VideoWriter(
        str(tmp_path / "hand.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, (960, 540)
    )
    for designs in [()] * 3 + [("7d.png", "9c.png")] * 12:
        video.write(on_a_table(*designs))
    video.release()
    (lock,) = cli("watch", tmp_path / "hand.avi", "--pack", "old", "--cards", 2, "--json").objects
    assert (lock["cards"], lock["aside"]) == (["7d", "9c"], [])
