"""No lettering is cut, covered or too small, on any screen, with the longest content."""

from itertools import chain

import numpy as np
import pygame
import pytest

from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.drawings import DRAWINGS
from tests.screen import tour
from tests.screen.fit import LONG_NAMES, SIZES, faults
from tests.station.driver import HeldUp

LEAST_FOR_A_NAME = 13.5  # on the stage, in 480ths of its height


def misfits(station, *tours):
    tour.sign_up(station)
    found = []
    for stop in chain(*tours):
        found += [f"{stop}: {fault}" for fault in faults(station.canvas)]
        if station.screen is station.session.game:
            names = [line for line in station.canvas.lines if line.text in LONG_NAMES]
            found += [f"{stop}: small {one.text}" for one in names if one.size < LEAST_FOR_A_NAME]
    assert station.session.failsafe.faults == 0
    return found


@pytest.mark.parametrize("size", SIZES[1:])
def test_the_show_fits_a_large_screen(start, size):
    station = start(size=size)
    assert misfits(station, tour.fights(station), tour.showdown(station)) == []


@pytest.mark.parametrize(
    "size", [SIZES[0], *(pytest.param(size, marks=pytest.mark.slow) for size in SIZES[1:])]
)
def test_every_screen_fits(start, monkeypatch, size):
    drawn = set()
    for kind, draw in DRAWINGS.items():
        monkeypatch.setitem(
            DRAWINGS, kind, lambda *a, kind=kind, draw=draw: (drawn.add(kind), draw(*a))
        )
    station = start(size=size, cameras=[HeldUp(np.zeros((48, 64, 3), np.uint8)) for _ in "LR"])
    station.wait_for("The camera is ready")
    tours = tour.guided_duel, tour.learning_keys, tour.fights, tour.showdown, tour.all_menus
    assert misfits(station, *(one(station) for one in tours)) == []
    assert drawn == DRAWINGS.keys()


@pytest.mark.parametrize(
    ("box", "covering", "fault"),
    [
        (Box(0, 0, 40, 14), None, "cut"),
        (Box(700, 0, 400, 40), None, "off the screen"),
        (Box(0, 0, 400, 40), lambda canvas: canvas.fill(Box(0, 0, 99, 40), theme.EMBER), "covered"),
        (Box(0, 0, 400, 40), lambda canvas: canvas.text("-8", Box(0, 0, 99, 40), 30), "overlap"),
    ],
)
def test_each_kind_of_fault_is_found(start, box, covering, fault):
    start()
    canvas = Canvas(pygame.Surface((800, 480), depth=32))
    canvas.text(LONG_NAMES[0], box, 30)
    if covering:
        covering(canvas)
    assert fault in [found.partition(":")[0] for found in faults(canvas)]
