import errno
import os
import random
import sys
from contextlib import closing
from types import SimpleNamespace

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory

from duelstation.devices import gpio
from duelstation.devices.buttons import DEFAULT_PINS, Button, ButtonBox, GpioButtons, Press

HIT = 5
DODGE = 27
NEXT = 22
BACK = 25
LOW, HIGH = 0, 1
CLOSING = [(0.003, HIGH), (0.003, LOW)] * 3
OPENING = [(0.003, LOW), (0.003, HIGH)] * 3


def ground(pin):
    """A mock pin rises as its pull-up is set; one that is held down does not."""
    pin._set_pull = lambda pull: None  # noqa: SLF001
    pin.drive_low()


class Bench:
    def __init__(self, pins):
        self.now = 0.0
        self._pins = pins
        self.box = ButtonBox(lambda: self.now)
        self.gpio = GpioButtons(self.box, DEFAULT_PINS | {Button.HIT: HIT})

    def __call__(self, number, *steps, polled=True):
        """Plays (seconds to wait, level) steps on a button's pin, and returns the presses."""
        presses = []
        pin = self._pins.pin(number)
        for seconds, level in steps:
            self.now += seconds
            presses += self.box.presses() if polled else []
            pin.drive_high() if level else pin.drive_low()
        return presses + self.box.presses()

    def close(self):
        self.gpio.close()


@pytest.fixture
def drive(pins):
    with closing(Bench(pins)) as bench:
        yield bench


def test_a_configured_pin_acts_as_it_goes_down(drive):
    assert drive(5, (1, 0)) == [Press(Button.HIT)]


def test_bounces_on_the_way_down_and_up_make_one_press(drive):
    bounce = [(0.003, 1), (0.003, 0)] * 3
    assert drive(5, (1, 0), *bounce, (0.2, 1), *bounce[1:], (0.003, 1)) == [Press(Button.HIT)]


def test_a_button_that_can_be_held_acts_on_release(drive):
    assert drive(27, (1, 0)) == []
    assert drive(27, (0.2, 1)) == [Press(Button.DODGE)]


def test_a_hold_fires_once_and_swallows_its_press(drive):
    assert drive(25, (1, 0), (0.9, 0), (5, 0), (1, 1)) == [Press(Button.BACK, held=True)]


def test_a_pin_in_use_is_named_and_the_others_work(pins):
    box = ButtonBox()
    with gpiozero.LED(17):
        gpio = GpioButtons(box)
        pins.pin(22).drive_low()
        assert "HIT cannot use GPIO 17" in gpio.problem
        assert gpio.unclaimed == [Button.HIT]
        assert box.presses() == [Press(Button.NEXT)]
        gpio.close()


@pytest.mark.parametrize("polled", [True, False])
@pytest.mark.parametrize("seconds", [0.15, 1.0])
def test_bounces_neither_end_a_hold_nor_add_a_press(drive, seconds, polled):
    steps = (1, LOW), *CLOSING, (seconds, HIGH), *OPENING, (1, HIGH)
    assert drive(BACK, *steps, polled=polled) == [Press(Button.BACK, held=seconds == 1)]


def test_a_very_short_tap_counts_once_the_contact_has_rested(drive):
    assert drive(DODGE, (1, LOW), (0.005, HIGH)) == []
    assert drive(DODGE, (0.05, HIGH)) == [Press(Button.DODGE)]


@pytest.mark.parametrize("pin", [HIT, DODGE])
def test_ten_presses_a_second_all_count(drive, pin):
    assert len(drive(pin, *[(0.05, LOW), (0.05, HIGH)] * 20)) == 20
    assert drive.box.faults() == {}


def test_long_chatter_is_one_press_and_a_fault_until_it_stops(drive):
    chatter = [(0.025, LOW), (0.025, HIGH)] * 200 + [(0.15, LOW), (0.03, HIGH)] * 5
    assert drive(HIT, *chatter) == [Press(Button.HIT)]
    assert drive.box.faults() == {Button.HIT: "bouncing"}
    assert drive(NEXT, (0, LOW)) == [Press(Button.NEXT)]
    assert drive(HIT, (0.5, LOW), (0.1, HIGH)) == [Press(Button.HIT)]
    assert drive.box.faults() == {}


def test_the_fault_of_a_bounce_clears_by_itself(drive):
    drive(HIT, (1, LOW), *CLOSING, (0.1, HIGH))
    assert drive.box.faults() == {Button.HIT: "bouncing"}
    assert drive(HIT, (11, HIGH)) == [] and drive.box.faults() == {}


@pytest.mark.parametrize(("pin", "button"), [(HIT, Button.HIT), (BACK, Button.BACK)])
def test_a_stuck_button_is_one_press_and_its_key_still_works(drive, pin, button):
    assert len(drive(pin, (1, LOW), (2, LOW))) == 1 and drive.box.faults() == {}
    assert drive(pin, (60, LOW)) == [] and drive.box.faults() == {button: "stuck"}
    drive.box.edge(button, True)
    drive.box.edge(button, False)
    assert drive.box.presses() == [Press(button)]
    assert drive(pin, (1, HIGH), (0.1, LOW), (0.1, HIGH)) == [] and drive.box.faults() == {}
    assert drive(pin, (1, LOW), (0.1, HIGH)) == [Press(button)]


@pytest.mark.parametrize(("pin", "button"), [(HIT, Button.HIT), (BACK, Button.BACK)])
def test_a_button_held_from_boot_does_nothing_until_it_is_pressed_anew(pins, pin, button):
    ground(pins.pin(pin))
    with closing(Bench(pins)) as drive:
        assert drive.box.faults() == {button: "stuck"}
        assert drive(NEXT, (2, LOW), (0.1, HIGH)) == [Press(Button.NEXT)]
        assert drive(pin, (1, HIGH), *OPENING[:4], (1, HIGH)) == []
        assert drive.box.faults() == {}
        assert drive(pin, (1, LOW), (0.1, HIGH)) == [Press(button)]


def test_steady_taps_count_again_after_a_long_hold(drive):
    drive(HIT, (1, LOW), (6, HIGH))
    assert len(drive(HIT, *[(0.2, LOW), (0.09, HIGH)] * 15)) == 14
    assert drive.box.faults() == {}


def test_every_stroke_is_one_press_however_it_bounces(drive):
    chance = random.Random(6)

    def bounces(level):
        levels = [1 - level, level] * chance.randrange(15)
        return [(chance.uniform(0.0005, 0.01), each) for each in levels]

    for _ in range(300):
        pin, button = chance.choice([(HIT, Button.HIT), (DODGE, Button.DODGE)])
        seconds = chance.choice([0.03, 0.2, 0.9, 8])
        steps = (0.3, LOW), *bounces(LOW), (seconds, HIGH), *bounces(HIGH)
        held = button is Button.DODGE and seconds > 0.8
        assert drive(pin, *steps, polled=chance.random() < 0.5) == [Press(button, held)]


def test_keys_need_no_rest_and_survive_a_lost_release():
    box = ButtonBox(lambda: 0)
    for down in (True, False, True, True):
        box.edge(Button.PLUS, down)
    assert box.presses() == [Press(Button.PLUS)] * 3


def test_wake_is_called_once_the_edge_is_queued():
    woken = []
    box = ButtonBox(wake=lambda: woken.append(box.presses()))
    box.edge(Button.HIT, True)
    box.edge(Button.HIT, False)
    assert woken == [[Press(Button.HIT)], []]


def test_a_wake_that_raises_does_not_reach_the_pins_thread(pins):
    box = ButtonBox(wake=lambda: 1 / 0)
    with closing(GpioButtons(box)):
        pins.pin(NEXT).drive_low()
    assert box.presses() == [Press(Button.NEXT)]


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """A board of some model, whose lgpio is opened by the given function."""

    def build(model, open_lgpio):
        file = tmp_path / "firmware/devicetree/base/model"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{model}\0")
        library = SimpleNamespace(LGPIOFactory=open_lgpio)
        monkeypatch.setattr(gpio.board, "SYSFS", tmp_path)
        monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", library)
        # The fallbacks, which would work if the tests were run on a Pi.
        for other in ("rpigpio", "pigpio", "native"):
            monkeypatch.setitem(sys.modules, f"gpiozero.pins.{other}", None)
        return closing(GpioButtons(ButtonBox()))

    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    return build


def refusing(error):
    def open_lgpio():
        raise error

    return open_lgpio


def test_a_laptop_has_no_pins_and_no_fault(machine):
    with machine("Laptop", refusing(ImportError())) as gpio:
        assert "use the keyboard" in gpio.problem and gpio.unclaimed == []


@pytest.mark.parametrize(
    ("error", "fix"),
    [
        (Exception("can not open gpiochip"), "gpio group"),
        (ModuleNotFoundError("No module named 'lgpio'"), "python3-lgpio"),
        (FileNotFoundError(errno.ENOENT, "No such file", ".lgd-nfy-3"), "can be written"),
    ],
)
def test_a_pi_shows_the_real_error_and_its_fix(machine, error, fix):
    with machine("Raspberry Pi 5 Model B", refusing(error)) as gpio:
        assert str(error) in gpio.problem and fix in gpio.problem
        assert gpio.unclaimed == list(Button)


def test_lgpio_is_loaded_elsewhere_if_the_working_folder_is_read_only(machine, monkeypatch):
    here = os.getcwd()
    folders = []
    monkeypatch.setattr(os, "access", lambda path, mode: path != ".")
    with machine("Raspberry Pi 4", lambda: folders.append(os.getcwd()) or MockFactory()) as gpio:
        assert gpio.problem is None and folders != [here] == [os.getcwd()]
