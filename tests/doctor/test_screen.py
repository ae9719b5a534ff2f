import threading

import pytest

from duelstation.devices.buttons import Button
from duelstation.devices.lamp import DEFAULT_LAMP_PIN
from duelstation.doctor import storage
from duelstation.session.station.button_test import ButtonTest
from duelstation.session.station.self_test import SelfTest


@pytest.fixture
def self_test(start, real_pins):
    def self_test(**options):
        station = start(**options)
        station.choose("Station")
        station.choose("Self-test")
        return station

    return self_test


def test_every_check_finishes_and_shows_its_detail(webcam, self_test, tmp_path):
    station = self_test(cameras=["usb", str(tmp_path / "gone")])
    station.wait_for("Self-test: 1 failed")
    assert "Left camera good Right camera FAILED" in station.words
    assert "Screen stand-in Saving good" in station.words
    for finding in station.screen.findings.values():
        assert finding.detail in station.words
        station.press("MINUS")


def test_the_screen_does_not_wait_for_a_check(webcam, self_test, monkeypatch):
    card, check = threading.Event(), storage.check_storage
    monkeypatch.setattr(storage, "check_storage", lambda data: card.wait(30) and check(data))
    webcam.hang()
    station = self_test(cameras=["usb"])
    assert "Self-test: running" in station.words
    station.press("BACK")
    card.set()
    webcam.unhang.set()
    assert not isinstance(station.screen, SelfTest)


def test_a_camera_can_be_checked_again(webcam, self_test):
    webcam.fault = "unplugged"
    station = self_test(cameras=["usb"])
    station.wait_for("Camera FAILED")
    webcam.mend()
    station.wait_for(lambda: station.session.cameras.working())
    station.choose("Camera")
    station.wait_for("Camera good")


def test_all_six_buttons_can_be_pressed_without_leaving(self_test):
    station = self_test()
    assert "Buttons not checked" in station.words
    station.choose("Buttons")
    for count, name in enumerate(["BACK", "NEXT", "DODGE", "HIT", "PLUS", "MINUS"], 1):
        station.press(name)
        assert f"{name} works" in station.words and station.words.count("works") == count
    station.press("NEXT")
    assert "All six buttons answered" in station.words


def test_a_button_that_did_not_answer_is_named_even_if_its_key_did(self_test):
    station = self_test()
    station.choose("Buttons")
    station.press("DODGE NEXT PLUS MINUS BACK")
    station.devices.box.edge(Button.HIT, True)
    station.settle()
    assert "HIT key only" in station.words
    station.hold("DODGE")
    assert "No press came from HIT (GPIO 17):" in station.words


def test_the_button_test_is_left_by_holding_back_or_by_waiting(self_test):
    station = self_test()
    station.choose("Buttons")
    assert isinstance(station.screen, ButtonTest)
    station.now += 20
    station.settle()
    assert isinstance(station.screen, SelfTest)
    station.choose("Buttons")
    station.hold("BACK")
    assert len(station.session.modes) == 1


def test_the_lamp_lights_for_a_moment(self_test, pins):
    station = self_test()
    station.choose("Lamp")
    assert pins.pin(DEFAULT_LAMP_PIN).state
    station.now += 3
    station.settle()
    assert not pins.pin(DEFAULT_LAMP_PIN).state


def test_a_bounce_during_the_button_test_is_remembered(self_test):
    station = self_test()
    station.choose("Buttons")
    for down in (True, False) * 5:
        station.now += 0.003
        station.devices.box.edge(Button.HIT, down, bounces=True)
    station.settle()
    station.now += 15
    station.hold("DODGE")
    assert "Bouncing: HIT" in station.words
