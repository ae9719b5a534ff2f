from contextlib import closing

import gpiozero

from duelstation.devices.lamp import DEFAULT_LAMP_PIN, Lamp


def test_the_lamp_lights_and_is_left_dark(pins):
    pin = pins.pin(DEFAULT_LAMP_PIN)
    with closing(Lamp()) as lamp:
        for lit in (True, True, False, True):
            lamp.show(lit)
    assert [change.state for change in pin.states] == [False, True, False, True, False]


def test_no_pin_is_no_lamp(pins):
    with closing(Lamp(None)) as lamp:
        lamp.show(True)
        assert (lamp.problem, pins.pins) == (None, {})


def test_a_pin_in_use_is_named(pins):
    with gpiozero.LED(DEFAULT_LAMP_PIN) as other, closing(Lamp()) as lamp:
        lamp.show(True)
        assert lamp.has_failed and "GPIO 26" in lamp.problem and not other.is_lit


def test_a_pin_that_fails_in_play_is_a_problem_until_it_works(pins):
    with closing(Lamp()) as lamp:
        pins.pin(DEFAULT_LAMP_PIN).function = "input"
        lamp.show(True)
        assert lamp.has_failed
        pins.pin(DEFAULT_LAMP_PIN).function = "output"
        lamp.show(False)
        assert not lamp.has_failed and lamp.problem is None
