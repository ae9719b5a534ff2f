"""What a fight's redraw costs on a 4K TV, and when it is turned or has a margin."""

import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pygame

from duelstation.screen.canvas import Canvas
from tests.bench.timing import compare, verdict
from tests.station.driver import Driver

_4K, _1080P = (3840, 2160), (1920, 1080)


def redraw(station, times=1):
    for _ in range(times):
        station.session.attempts += 1
        station.station.display.refresh(None)


def redraw_all_pixels(station, canvas):
    """As if the canvas were the screen itself."""
    window = station.station.display.window
    with patch.multiple(window, canvas=canvas, show=pygame.display.flip):
        redraw(station)


def in_a_fight(data, settings="", size=_1080P):
    data.mkdir()
    (data / "settings.toml").write_text(f'[screen]\nmotion = "off"\n{settings}')
    station = Driver(data, size=size)
    station.open_game("fighter Doc 52; fighter Zoë 52; paces 3; first Doc; show Ks Kh Kd 4c 4s")
    return station


def on_a_4k_console(data):
    set_mode = pygame.display.set_mode
    tv = {
        "get_driver": lambda: "KMSDRM",
        "get_desktop_sizes": lambda: [_4K],
        "list_modes": lambda: [_4K, _1080P],
        "set_mode": lambda size, _: set_mode(size if any(size) else _4K),
    }
    with patch.multiple(pygame.display, **tv):
        return in_a_fight(data)


def over_all_pixels(station):
    """SDL's dummy driver shows nothing, so sending the picture to the display is not counted."""
    whole = Canvas(pygame.Surface(_4K, 0, station.canvas.surface))
    jobs = {"now": partial(redraw, station), "4K": partial(redraw_all_pixels, station, whole)}
    seconds = compare(jobs, 60)
    station.close()
    return seconds["now"] / seconds["4K"]


def placed(data, **settings):
    """The redraw's cost, over that of the same without copying it to the screen."""
    station = in_a_fight(data, "".join(f"{key} = {value}\n" for key, value in settings.items()))

    def redraw_only():
        with patch.object(station.station.display.window, "show", pygame.display.flip):
            redraw(station, 5)

    seconds = compare({"shown": partial(redraw, station, 5), "drawn": redraw_only}, 20)
    station.close()
    return seconds["shown"] / seconds["drawn"]


def run():
    with tempfile.TemporaryDirectory() as folder:
        ratio = over_all_pixels(on_a_4k_console(Path(folder, "console")))
        yield verdict("a redraw on a 4K console / one of all its pixels", ratio, at_most=0.5)
        ratio = over_all_pixels(in_a_fight(Path(folder, "desktop"), size=_4K))
        yield verdict("a redraw on a 4K desktop / one of all its pixels", ratio, at_most=1)
        for name, settings, most in (
            ("with no margin or rotation", {}, 1.1),
            ("with a margin", {"margin": 3}, 1.6),
            ("turned by 90 degrees", {"rotation": 90}, 4),
            ("turned by 180 degrees", {"rotation": 180}, 3),
        ):
            ratio = placed(Path(folder, name), **settings)
            yield verdict(f"a 1080p redraw {name} / its drawing alone", ratio, at_most=most)
