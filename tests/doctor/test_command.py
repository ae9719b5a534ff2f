import re
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from duelstation.devices.buttons import DEFAULT_PINS, Button
from duelstation.devices.sound import Sound
from duelstation.doctor import camera, examination, screen_and_sound
from duelstation.doctor.finding import good
from duelstation.settings import Settings
from tests.devices.faulty import GREY
from tests.devices.test_buttons import ground

CHECKS = "camera buttons lamp screen sound model storage space settings power heat".split()


@pytest.fixture
def doctor(cli, pins, tmp_path):
    def doctor(*args):
        ran = cli("doctor", "--json", "--data", tmp_path / "data", *args)
        assert all(list(found) == ["check", "ok", "detail"] for found in ran.objects)
        assert ran.status == 1  # the dummy screen, at least
        return {found["check"]: (found["ok"], found["detail"]) for found in ran.objects}

    return doctor


@pytest.fixture
def settings(tmp_path):
    with closing(Settings(tmp_path / "settings.toml")) as settings:
        return settings


def test_stand_ins_are_not_ok(doctor, tmp_path):
    cv2.imwrite(str(tmp_path / "hand.png"), GREY)
    found = doctor("--camera", tmp_path)
    assert list(found) == CHECKS
    assert [found[name][0] for name in CHECKS[:7]] == [False] * 5 + [True] * 2
    assert re.search(r"160x120, \d+ frames a second, brightness 128", found["camera"][1])
    assert "mock" in found["buttons"][1] and "dummy" in found["screen"][1]
    assert re.search(r"in \d+ ms", found["model"][1])


def test_each_camera_has_a_check(doctor, webcam, tmp_path):
    found = doctor("--camera", "usb", "--camera", tmp_path / "gone")
    assert found["camera"][0] and "gone does not exist" in found["right_camera"][1]
    assert webcam.closed == webcam.opened == 1


def test_json_asks_for_no_press(doctor, real_pins):
    found = doctor("--camera", "none")
    assert found["buttons"][0] and "No press was asked for" in found["buttons"][1]
    assert found["lamp"][0] and not found["camera"][0]


def test_a_running_station_keeps_its_devices(webcam, start, doctor):
    station = start()
    station.press("HIT NEXT NEXT")
    found = doctor("--camera", "usb")
    assert list(found) == CHECKS and webcam.opened == 0
    assert all(not found[n][0] and "already running" in found[n][1] for n in CHECKS[:5])
    assert found["storage"][0] and "1 game" in found["storage"][1]
    station.press("DODGE")
    assert station.fight.throws == 1


def test_all_good_is_exit_status_0(cli, monkeypatch):
    monkeypatch.setattr(examination, "examine", lambda *_: [("heat", good("Cool."))])
    ran = cli("doctor")
    assert (ran.status, ran.out.split()) == (0, ["heat", "good", "Cool."])


def test_bad_arguments_get_one_sentence(cli, tmp_path):
    (tmp_path / "file").touch()
    assert "is a file" in cli("doctor", "--data", tmp_path / "file").err
    assert "Give --camera once" in cli("doctor", *["--camera", "none"] * 3).err


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("unplugged", "not connected. Check its cable"),
        ("hung", "hangs"),
        ("repeating", "same picture"),
        ("noise", "only noise"),
        ("dark", "add a lamp"),
        ("slow", "Too slow"),
    ],
)
def test_a_camera_fault_is_named(webcam, settings, monkeypatch, fault, words):
    if fault == "hung":
        webcam.hang()
    elif fault == "dark":
        webcam.scene = np.zeros_like(GREY)
    elif fault == "slow":
        monkeypatch.setattr(camera, "LEAST_RATE", 1000)
    webcam.fault = fault
    (finding,) = examination.examine_cameras(["usb"], settings)
    assert not finding.ok and words in finding.detail


@pytest.fixture
def attend(real_pins, settings, monkeypatch):
    """Presses each button as it is asked for; `wiring` leads some elsewhere, or nowhere."""
    monkeypatch.setattr(examination, "PRESS_SECONDS", 0.1)

    def attend(**wiring):
        asked = []

        def say(prompt):
            asked.append(name := prompt.split()[1])
            if name := wiring.get(name, name):
                pin = real_pins.pin(DEFAULT_PINS[Button[name]])
                pin.drive_low()
                time.sleep(0.03)
                pin.drive_high()

        return examination.examine_buttons(settings, say), asked

    return attend


def test_each_button_is_asked_for_in_turn(attend):
    finding, asked = attend()
    assert finding.ok and asked == [button.name for button in Button]


def test_silent_swapped_and_stuck_buttons_are_named(attend, real_pins):
    ground(real_pins.pin(DEFAULT_PINS[Button.BACK]))
    finding, asked = attend(NEXT=None, PLUS="MINUS", MINUS="PLUS")
    assert not finding.ok and "BACK" not in asked
    for words in ("No press came from NEXT (GPIO 22):", "PLUS came as MINUS", "Stuck: BACK"):
        assert words in finding.detail


def test_sound_needs_a_device_and_some_volume(monkeypatch):
    with closing(Sound()) as sound:
        monkeypatch.delenv("SDL_AUDIODRIVER")
        assert screen_and_sound.check_sound(sound).ok
        sound.volume = 0
        assert "volume is 0" in screen_and_sound.check_sound(sound).detail
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    with closing(Sound()) as sound:
        assert "Plug in a speaker" in screen_and_sound.check_sound(sound).detail


def test_no_screen_is_a_finding_not_an_error(settings, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    finding = examination.examine_screen(settings)
    assert not finding.ok and "Plug the screen in" in finding.detail
