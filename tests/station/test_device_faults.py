"""Cameras and buttons that fail under the real station."""

import gpiozero
import pytest

from duelstation.devices.buttons import DEFAULT_PINS, Button
from duelstation.vision import LiveReader
from tests.devices.faulty import GARBAGE
from tests.devices.test_buttons import ground

START = "HIT NEXT NEXT"
WARNING = "Camera failed"


def throw_by_buttons(station):
    throws = station.fight.throws
    station.press("PLUS HIT NEXT")
    assert station.fight.throws == throws + 1


@pytest.mark.parametrize("fault", ["unplugged", "hung", "repeating", *GARBAGE])
def test_play_outlasts_a_camera_fault_and_the_camera_comes_back(webcam, start, fan, fault):
    station = start(cameras=["usb"])
    station.press(START)
    station.wait_for(lambda: station.screen.sight())
    assert WARNING not in station.words
    if fault == "hung":
        webcam.hang()
    webcam.fault = fault
    station.wait_for(WARNING)
    throw_by_buttons(station)
    assert station.session.cameras.problem is None

    webcam.scene = fan("Ks Kh Kd 4c 4s")
    webcam.mend()
    webcam.unhang.set()
    station.wait_for("Full House")
    assert WARNING not in station.words
    station.wait_for(lambda: webcam.threads() == 2 and webcam.opened == webcam.closed + 1)


def test_a_read_that_never_returns_does_not_stop_the_camera_coming_back(webcam, start, monkeypatch):
    read = webcam.read

    def hang_once():
        monkeypatch.setattr(webcam, "read", read)
        webcam.mend()
        webcam.unhang.wait()

    webcam.hang()
    monkeypatch.setattr(webcam, "read", hang_once)
    station = start(cameras=["usb"])
    station.wait_for("The camera is ready")
    assert webcam.opened > webcam.closed + 1  # the first is still held


@pytest.mark.parametrize("source", ["auto", "usb:0"])
def test_a_missing_camera_is_found_when_plugged_in(webcam, start, fan, source):
    webcam.fault = "unplugged"
    webcam.scene = fan("2h 5h 8h Jh 9h")
    station = start(cameras=[source])
    station.wait_for(lambda: station.session.cameras.feeds[0].problem)
    station.press(START)
    assert (WARNING in station.words) == (source != "auto")
    throw_by_buttons(station)
    webcam.mend()
    station.wait_for("Flush")


def test_the_side_that_failed_is_named(webcam, start, tmp_path):
    station = start(cameras=["usb", str(tmp_path / "gone.avi")])
    station.wait_for("Right camera failed")
    assert station.devices.warnings() == ["Right camera failed"]


def test_recognition_that_fails_is_a_warning_until_it_works(webcam, start, fan, monkeypatch):
    webcam.scene = fan("2h 5h 8h Jh 9h")
    with monkeypatch.context() as broken:
        broken.setattr(LiveReader, "see", lambda *_: 1 / 0)
        station = start(cameras=["usb"])
        station.press(START)
        station.wait_for("Recognition failed")
    station.wait_for("Flush")
    station.wait_for(lambda: "Recognition failed" not in station.words)


def drive(station, pins, button, *steps):
    pin = pins.pin(DEFAULT_PINS[Button[button]])
    for seconds, down in steps:
        station.now += seconds
        station.station.step()
        pin.drive_low() if down else pin.drive_high()
    station.settle()


def test_a_chattering_button_undoes_once(start, pins):
    station = start()
    station.press(f"{START} DODGE NEXT DODGE NEXT")
    drive(station, pins, "BACK", (2, True), *[(0.025, False), (0.025, True)] * 60, (0.025, False))
    assert station.fight.throws == 1 and "BACK is bouncing" in station.words
    station.press("BACK")
    assert "bouncing" not in station.words


def test_a_stuck_button_acts_once_and_the_others_play_on(start, pins):
    station = start()
    station.press(f"{START} PLUS")
    drive(station, pins, "HIT", (2, True), (6, True))
    assert station.fight.throws == 1 and "HIT is stuck" in station.words
    station.press("NEXT DODGE NEXT PLUS")
    drive(station, pins, "HIT", (2, False), (0.003, True), (0.003, False), (1, False))
    assert station.fight.throws == 2 and "stuck" not in station.words


def test_a_button_held_from_boot_does_nothing_but_warn(start, pins):
    ground(pins.pin(DEFAULT_PINS[Button.HIT]))
    station = start()
    assert "HIT is stuck" in station.words
    station.press("MINUS")
    assert station.screen.list.current.label == "Other fights"
    drive(station, pins, "HIT", (1, False), (0.003, True), (0.003, False), (1, False))
    assert len(station.session.modes) == 1 and "stuck" not in station.words
    station.press(f"PLUS {START}")
    assert station.fight.throws == 0


def test_pins_that_cannot_be_claimed_are_named(start, pins):
    with gpiozero.LED(DEFAULT_PINS[Button.PLUS]), gpiozero.LED(26):
        station = start()
        assert station.devices.warnings() == ["PLUS has no pin", "Lamp failed"]
        station.press(START)
        assert "PLUS has no pin" in station.words
