"""The station finding its webcams by itself, and Camera set-up teaching it about them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from duelstation.devices.lamp import DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN
from duelstation.doctor import camera, examination
from tests.devices.usb_bus import CONTROLS, Webcam

DUEL = "fighter Doc 52; fighter Zoë 52; first Doc"
RELEASED = sorted((Path(__file__).parents[1] / "released").glob("settings-[12].toml"))


@pytest.fixture
def boot(bus, start):
    """Starts a station on its own settings, and waits for so many cameras."""

    def boot(cameras):
        bus.reboot()
        station = start(cameras=None)
        wait_for_cameras(station, cameras)
        return station

    return boot


def wait_for_cameras(station, count):
    feeds = station.devices.feeds
    station.wait_for(lambda: all(feed.latest or feed.problem for feed in feeds))
    station.wait_for(lambda: sum(feed.latest is not None for feed in feeds) == count)
    station.settle()


def lit_quarters(station, pins):
    lit = []
    for _ in range(4):
        station.wait(0.25)
        lit.append([bool(pins.pin(pin).state) for pin in (DEFAULT_LAMP_PIN, RIGHT_LAMP_PIN)])
    return np.sum(lit, axis=0).tolist()


def ports(station):
    """The USB ports of the left camera and the right."""
    return [int(feed.identity[-1]) for feed in station.session.cameras.feeds]


def wait_for_looks(station, count):
    """Until the screen has turned from one camera to the other so many times."""
    for _ in range(count):
        asked = station.session.cameras.request
        station.wait_for(lambda asked=asked: station.session.cameras.request != asked)


def learn_sides(station, fan, left, right):
    station.choose("Camera set-up")
    station.press("DODGE")
    for webcam, order in (left, "LEFT stand"), (right, "RIGHT stand"):
        station.wait_for(order)
        wait_for_looks(station, 2)
        webcam.scene = fan("8d")
    station.wait_for("Left and right are learnt.")
    left.scene = right.scene = Webcam().scene


def test_two_webcams_serve_a_side_each_with_no_set_up(bus, boot, fan, pins):
    left, right = bus.plug(1), bus.plug(2)
    left.scene, right.scene = fan("2h 5h 8h Jh 9h"), fan("6s Th Qc Qd 3d")
    station = boot(2)
    station.open_game(DUEL)
    station.wait_for("Flush")
    right.scene, hand = fan(""), right.scene
    station.press("DODGE")
    assert lit_quarters(station, pins) == [0, 2]
    right.scene = hand
    station.wait_for("Pair")
    assert station.session.view.warning == ""


def test_one_webcam_serves_both_sides_until_a_second_is_plugged_in(bus, boot, pins, caplog):
    bus.plug(1)
    station = boot(1)
    station.open_game(f"{DUEL}; hand pair; dodge")
    assert station.screen.camera() and lit_quarters(station, pins) == [0, 0]
    station.act("hand pair")
    assert lit_quarters(station, pins) == [4, 0]
    assert station.session.view.warning == "" and "camera" not in caplog.text
    second = bus.plug(2)
    wait_for_cameras(station, 2)
    assert lit_quarters(station, pins) == [0, 4]
    bus.unplug(second)
    station.wait_for("Right camera failed")


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_a_released_settings_file_keeps_its_one_camera_and_lamp(bus, boot, tmp_path, file):
    bus.plug(1)
    bus.plug(2)
    (tmp_path / "data").mkdir()
    shutil.copy(file, tmp_path / "data" / "settings.toml")
    devices = boot(1).devices
    assert (len(devices.feeds), devices.right_lamp.pin) == (1, None)


def test_the_sides_of_twin_webcams_hold_over_restarts_and_moves(bus, boot, fan):
    right, left = bus.plug(1), bus.plug(2)
    right.scene = fan("Ks")  # it lies there all along
    station = boot(2)
    assert ports(station) == [1, 2]
    learn_sides(station, fan, left, right)
    assert ports(station) == [2, 1]
    asked = ["Left side, Show one card.", "Right side, Show one card."]
    assert [words for words in station.ear.sentences if "one card" in words] == asked
    assert station.ear.last.startswith("Left and right are learnt.")

    bus.unplug(left)
    station.wait_for("Left camera failed")
    bus.plug(4, left)
    wait_for_cameras(station, 2)
    assert ports(station) == [4, 1]
    bus.unplug(right)
    bus.plug(3, right)
    station = boot(2)
    assert ports(station) == [4, 3] and station.session.view.warning == ""

    station.close()
    bus.unplug(left, right)
    bus.plug(1, right)
    bus.plug(2, left)
    assert "check left and right" in boot(2).session.view.warning


def test_unlike_webcams_keep_their_sides_in_each_others_sockets(bus, boot, fan):
    left, right = bus.plug(1), bus.plug(2, Webcam("085c"))
    station = boot(2)
    learn_sides(station, fan, left, right)
    station.close()
    bus.unplug(left, right)
    bus.plug(1, right)
    bus.plug(2, left)
    assert ports(boot(2)) == [2, 1]


def test_a_card_that_both_cameras_see_teaches_nothing(bus, boot, fan):
    one, other = bus.plug(1), bus.plug(2)
    station = boot(2)
    station.choose("Camera set-up")
    station.press("DODGE")
    wait_for_looks(station, 2)
    one.scene = other.scene = fan("8d")
    station.wait_for("Both cameras see a card")
    station.press("BACK")
    assert station.session.settings["camera.left_camera"] == ""


def test_a_mirrored_webcam_is_corrected_for_good_but_not_its_replacement(bus, boot, fan):
    left, right = bus.plug(1), bus.plug(2)
    left.scene = fan("Ks Kh Kd 4c 4s")
    right.scene = fan("2h 5h 7h Jh 9h")
    right.is_mirrored = True
    station = boot(2)
    station.choose("Camera set-up")
    station.wait_for("Full House")
    assert "mirror" not in station.words
    station.press("HIT")
    station.wait_for("The picture was mirrored.")
    station.wait_for("Flush")

    station = boot(2)
    assert [feed.is_mirrored for feed in station.session.cameras.feeds] == [False, True]
    station.open_game("fighter Doc 52; fighter Zoë 52; first Zoë")
    station.wait_for("Flush")
    bus.unplug(right)
    bus.plug(2, Webcam("085c"))
    assert [feed.is_mirrored for feed in boot(2).session.cameras.feeds] == [False, False]


def test_set_up_offers_each_webcam_the_knobs_that_it_has(bus, boot):
    full, plain = bus.plug(1), bus.plug(2, Webcam("085c", {"brightness": CONTROLS["brightness"]}))
    station = boot(2)
    station.choose("Camera set-up")
    assert "focus auto: +" in station.words
    station.press("PLUS PLUS NEXT MINUS")
    station.wait_for(lambda: (full.values["focus"], full.values["exposure_time"]) == (5, 200))
    station.press("HIT")
    assert "light -1: +" in station.words and "adjust" not in station.words
    station.wait_for(lambda: plain.values["brightness"] == 112)

    full.values |= {"auto_focus": 1, "focus": 0}
    boot(2).wait_for(lambda: full.values["focus"] == 5)


def test_a_full_bus_is_named_in_a_warning_set_up_and_the_self_test(bus, boot, monkeypatch):
    monkeypatch.setattr(camera, "SETTLE_SECONDS", 0.01)
    monkeypatch.setattr(camera, "COUNT_SECONDS", 0.1)
    monkeypatch.setattr(camera, "LEAST_RATE", 0)
    bus.plug(1)
    second = bus.plug(2)
    second.fits = lambda format, width: width < 1280
    station = boot(2)
    assert station.session.view.warning == "Right camera lacks USB bandwidth: see Camera set-up"
    station.choose("Camera set-up")
    station.press("HIT")
    assert "another make" in station.words
    station.close()
    left, right = examination.examine_cameras(None, station.session.settings)
    assert left.ok and not right.ok and "another make" in right.detail

    bus.unplug(second)
    bus.reboot()
    (only,) = examination.examine_cameras(None, station.session.settings)
    assert only.ok


def test_an_older_station_gets_its_second_stand_from_the_menu(bus, boot, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED[0], tmp_path / "data" / "settings.toml")
    bus.plug(1)
    bus.plug(2)
    station = boot(1)
    station.choose("Settings")
    station.choose("Mains")
    station.choose("Second camera")
    assert [feed.optics.mains_hz for feed in boot(2).session.cameras.feeds] == [60, 60]
