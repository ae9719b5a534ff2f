"""The spare remote: taps, holds and typed answers, each for one moment only."""

import asyncio
import base64

import cv2
import numpy as np
import pygame
import pytest

from duelstation.errors import DuelstationError
from duelstation.look import theme
from duelstation.pages import desk, main_thread
from duelstation.pages.form import Form
from duelstation.pages.remote import TAPS
from duelstation.record import Action
from duelstation.screen.picture import take_picture
from duelstation.session import NameEntry, Remote
from tests.session.lane import Lane

DUEL = "fighter Doc 52; fighter Zoë 52; paces 3; first Doc"
SHEET = {
    "name": "Zoë  O'Hara",
    "pf": 14,
    "pp": "8",
    "agi": 8,
    "powers": [{"name": "Flight", "is_major": True, "cost": 20, "side_effect": "gets # dizzy"}],
}


@pytest.fixture
def lane(tmp_path):
    with Lane(tmp_path) as lane:
        yield lane


@pytest.fixture
def phone(site):
    return site.organiser()


def decoded(url):
    return cv2.imdecode(np.frombuffer(base64.b64decode(url.split(",")[1]), np.uint8), 1)


def test_the_remote_shows_the_screen_and_works_the_menus(site, phone):
    remote = phone.remote()
    labels = {button["name"]: button["label"] for button in remote["buttons"]}
    assert (labels["HIT"], labels["DODGE"], labels["MINUS"]) == ("new duel", "story games", "down")
    screen = pygame.surfarray.array3d(site.driver.canvas.surface).swapaxes(0, 1)[..., ::-1]
    assert cv2.absdiff(decoded(remote["picture"]), screen.copy()).mean() < 4
    assert phone.tap(button="MINUS").status == 200
    assert site.driver.screen.list.place == 2 and phone.remote()["picture"] != remote["picture"]
    assert phone.tap(button="HIT").status == 200
    assert phone.tap(button="DODGE").error == "DODGE does nothing just now."
    assert phone.tap(button="FIRE").error == "'FIRE' is not a button."


def test_with_no_screen_or_sound_the_pages_warn_and_the_remote_works(site, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    site.restart()
    phone = site.organiser()
    assert decoded(phone.remote()["picture"]).shape == (480, 800, 3)
    assert phone.tap(button="HIT").status == 200
    site.driver.wait_for("Pace it off")
    assert {"No screen", "No sound"} <= set(site.session.view.warning.split(" · "))


@pytest.mark.parametrize("depth", [16, 24, 32])
def test_the_picture_is_right_whatever_the_displays_format(depth):
    surface = pygame.Surface((1366, 768), 0, depth)
    surface.fill(theme.EMBER)
    picture = decoded(take_picture(surface)())
    assert picture.shape == (384, 683, 3)
    assert np.allclose(picture[100, 100, ::-1], theme.EMBER, atol=10)


def test_a_hold_does_what_the_boxs_does(site, phone):
    site.open_game("huckster", DUEL)
    assert phone.remote()["buttons"][1] == {
        "name": "DODGE",
        "label": "it missed",
        "held": "self-hit",
    }
    assert phone.tap(button="HIT", held=True).error == "Holding HIT does nothing just now."
    phone.tap(button="DODGE", held=True)
    assert site.session.view.show.question == "Was that a self-hit?"
    assert site.driver.fight.throws == 0


def test_a_tap_that_arrives_twice_is_one_call(site, phone):
    site.open_game("huckster", DUEL)
    tap = phone.aim(button="DODGE")

    async def both():
        sent = (phone.request("POST", "remote/press", json=tap) for _ in range(2))
        return sorted(reply.status for reply in await asyncio.gather(*sent))

    assert site.finish(both()) == [200, 409]
    site.driver.now += 1.5  # past the fight's own lock-out
    assert "moved on" in phone.post("remote/press", tap).error
    assert site.driver.fight.throws == 1


@pytest.mark.parametrize("overtaken_by", ["the box", "the camera", "an undo"])
def test_a_tap_is_refused_once_the_station_has_moved_on(site, phone, overtaken_by):
    match = site.open_game("huckster", DUEL)
    tap = phone.aim(button="DODGE")
    if overtaken_by == "the box":
        site.driver.press("DODGE NEXT", pause=0.6)
    else:
        site.act("show Ks Kh Kd 4c 4s" + "; undo" * (overtaken_by == "an undo"))
    position = match.latest.position
    assert "moved on" in phone.post("remote/press", tap).error
    assert match.latest.position == position


def test_a_tap_that_was_long_on_its_way_is_refused_though_nothing_changed(site, phone):
    site.open_game("huckster", DUEL)
    tap = phone.aim(button="DODGE")
    site.driver.now += desk.TAP_SECONDS + 1
    assert "too late" in phone.post("remote/press", tap).error
    assert site.driver.fight.throws == 0


def test_a_tap_from_before_a_restart_is_refused(site, phone):
    tap = phone.aim(button="HIT")
    site.restart()
    phone.live = phone.watch("/organiser/live?remote")
    fresh = phone.aim(button="HIT")
    for old in (tap, fresh | {"moment": tap["moment"]}, fresh | {"stamp": tap["stamp"]}):
        assert phone.post("remote/press", old).status == 409
    assert len(site.session.modes) == 1


def test_a_tap_that_a_stuck_station_never_took_is_not_applied_later(site, phone, monkeypatch):
    monkeypatch.setattr(main_thread, "ANSWER_SECONDS", 0.05)
    request = phone.request("POST", "remote/press", json=phone.aim(button="HIT"))
    assert site.finish(request, turning=False).status == 503
    site.driver.settle()
    assert site.session.inputs == 0


def test_names_and_numbers_are_typed_into_a_story(site, phone):
    match = site.open_game("end-of-days")
    assert phone.remote()["asks"]["options"][0] == {"word": "begin", "label": "Begin"}
    phone.tap("answer", text="begin")
    assert "from 2 to 7" in phone.tap("answer", text="9").error
    phone.tap("answer", text="2")
    typed = phone.aim(text=" Zoe\u0308 <b> ")
    assert [phone.post("remote/answer", typed).status for _ in range(2)] == [200, 409]
    assert match.latest.standing == Action.of("name", "Zoë <b>")
    assert "already taken" in phone.tap("answer", text="zoë <b>").error
    assert site.session.modes.notice == "", "a phone's slip is not the audience's business"


def test_a_card_is_typed_into_a_story(site, phone):
    match = site.open_game("supers")
    phone.tap("sheet", **SHEET)
    phone.tap("answer", text="begin")
    assert phone.remote()["asks"]["kind"] == "card"
    assert phone.tap("answer", text="Zz").status == 400
    assert phone.tap("answer", text="9h").status == 200
    assert "9h" in str(match.latest.standing)


def test_a_name_is_typed_into_the_stations_own_field(site, phone):
    assert "not asking" in phone.tap("answer", text="Doc").error
    names = []
    site.session.modes.open(NameEntry(names.append))
    site.driver.screen.type("half")
    assert phone.remote()["asks"]["kind"] == "text"
    assert "1 to 100" in phone.tap("answer", text="x" * 101).error
    phone.tap("answer", text="Calamity Quill")
    assert names == ["Calamity Quill"] and len(site.session.modes) == 1


def test_a_whole_character_sheet_joins_the_supers_and_survives_a_restart(site, phone):
    assert "only while" in phone.tap("sheet", **SHEET).error
    site.open_game("supers")
    assert phone.remote()["asks"]["takes_sheets"]
    assert phone.tap("sheet", **SHEET).status == 200
    assert "already in this game" in phone.tap("sheet", **SHEET).error
    quotes = {"name": "'" * 100, "cost": 5, "side_effect": "'" * 100}
    assert "limit" in phone.tap("sheet", **SHEET | {"name": "Q", "powers": [quotes] * 3}).error
    site.restart()
    (match,) = site.session.games.waiting
    assert match.latest.standing == Action.of(
        "character", "Zoë O'Hara", "hero", 14, 8, 8, 14, 0, "Flight", "major", 20, "gets # dizzy"
    )
    assert [seat.name for seat in match.latest.state.scene.seats] == ["Zoë O'Hara"]


def test_another_organisers_edit_spoils_no_call(site, phone):
    site.open_game("huckster", DUEL)
    tap = phone.aim(button="DODGE")
    assert site.organiser().command("add-challenge", left="Cy", right="Di").status == 200
    assert phone.post("remote/press", tap).status == 200
    assert site.driver.fight.throws == 1


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"health": 15}, "The health that is left takes a whole number from 0 to 14, not '15'."),
        ({"pp": -1}, "PP must be a whole number."),
        ({"agi": 100}, "AGI takes a whole number from 0 to 99, not '100'."),
        ({"pf": 15}, "A new hero has 50 points, but this sheet spends 51."),
        ({"cost": 14}, "A major power costs 15 to 30 points, but Flight has 14."),
        ({"is_major": False}, "A minor power costs 5 to 15 points, but Flight has 20."),
        ({"cost": 15, "count": 2}, "A new hero has one major power, or one or two minor ones."),
    ],
)
def test_a_sheet_out_of_range_is_refused_in_plain_words(lane, changes, error):
    def add(**more):
        powers = [SHEET["powers"][0] | changes] * changes.get("count", 1)
        TAPS["sheet"](remote, Form(SHEET | changes | {"powers": powers} | more))

    lane.begin("edition 2", game="supers")
    remote = Remote(lane.session)
    with pytest.raises(DuelstationError) as refusal:
        add()
    assert str(refusal.value) == error
    if error.startswith("A "):
        add(has_advanced=True)
        assert lane.session.game.match.latest.standing.verb == "character"


def test_a_paragraph_is_kept_under_a_menu_and_after_the_end(site, phone):
    assert "No story" in phone.tap("note", text="Too soon").error
    match = site.open_game("yarn", "edition 2; event end")
    assert phone.remote()["chronicle"]["invitation"]["about"] == "The ending"
    site.driver.hold("BACK")
    assert "1,000" in phone.tap("note", text="x" * 1001).error
    assert phone.tap("note", text="Dust.\n" * 150, about="The ending").status == 200
    assert match.tale().paragraphs[1].text == f"The ending: “{' '.join(['Dust.'] * 150)}”"
