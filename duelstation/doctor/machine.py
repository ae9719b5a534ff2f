"""Checks the model's speed, the power supply and the heat."""

import time
import timeit
from statistics import median

import cv2

from duelstation.cards import Card, format_cards, parse_cards
from duelstation.doctor.finding import Finding, failed, good, unchecked
from duelstation.system import sensors
from duelstation.vision import Array, CardReader, load_every_network

TEST_HAND = parse_cards("Ks Kh Qd 4c 9s")
SLOWEST_MS = 1500  # a lock takes several reads, and no one holds a hand up for longer
_POWER_FIX = "Charge the battery, or use a stronger supply and a short, thick cable."


def time_reads(picture: Array) -> tuple[tuple[Card, ...], float]:
    """The cards in it, and a read's median milliseconds of CPU time, which no other work blurs."""
    cv2.setNumThreads(1)  # as in play
    reader = CardReader()
    cards = reader.read(picture).cards
    times = timeit.repeat(lambda: reader.read(picture), timer=time.thread_time, repeat=3, number=1)
    return cards, 1000 * median(times)


def check_model(picture: Array) -> Finding:
    """Reads a picture of the TEST_HAND."""
    try:
        load_every_network()
        cards, read_ms = time_reads(picture)
    except Exception as error:  # OpenCV's own kinds, over several lines
        cause = " ".join(str(error).split())[:160].rstrip(".")
        return failed(
            f"The model does not run: {cause}. Install again, with OpenCV 4.10 or later "
            f"(this is {cv2.__version__})."
        )
    if sorted(map(str, cards)) != sorted(map(str, TEST_HAND)):
        return failed(
            f"A drawn {format_cards(TEST_HAND)} was read as {format_cards(cards) or 'no cards'}. "
            "The model's files may be damaged: install again."
        )
    figure = f"Read a drawn hand rightly in {read_ms:.0f} ms on one core."
    if read_ms > SLOWEST_MS:
        return failed(f"{figure} That is too slow: check power and heat, and use a Pi 4 or 5.")
    return good(figure)


def check_power() -> Finding:
    is_low = sensors.voltage_is_low()
    report = sensors.throttling()
    if is_low:
        return failed(f"The voltage is low now. {_POWER_FIX}")
    if report is not None and report & sensors.LOW_VOLTAGE_SINCE_BOOT:
        return failed(f"The voltage has dipped since switching on. {_POWER_FIX}")
    if is_low is None:
        return unchecked("This machine has no Raspberry Pi voltage sensor.")
    return good("The voltage is good" + (" now." if report is None else ", and has not dipped."))


def check_heat() -> Finding:
    heat = sensors.celsius()
    if heat is None:
        return unchecked("This machine has no Raspberry Pi heat sensor.")
    figure = f"The processor is at {int(heat)} C"
    if heat >= sensors.HOT_CELSIUS:
        return failed(f"{figure}, and slows down. Give the case air, a heat sink or a fan.")
    return good(f"{figure}; it slows down from {sensors.HOT_CELSIUS} C.")
