"""Times this machine at drawing a duel, out of sight, for the report."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from duelstation.doctor.finding import Finding
from duelstation.doctor.machine import TEST_HAND
from duelstation.doctor.report import report_zip
from duelstation.games.events import EventKind
from duelstation.games.huckster import FIGHT, FightView
from duelstation.journal import Contents
from duelstation.look.fan import draw_fan
from duelstation.record import Action
from duelstation.screen import chrome
from duelstation.screen.canvas import Canvas
from duelstation.screen.huckster.fight_board import draw_fight
from duelstation.screen.huckster.stage import STAGE_BOTTOM
from duelstation.screen.motion import Motion, Motions
from duelstation.session import Match, PublicView, Show

_SIZES = (1280, 720), (1920, 1080)
_FRAMES = 15  # a tenth of a second apart, which is the whole of a hit
_A_HIT = [
    Action.of("fighter", "Left", 52),
    Action.of("fighter", "Right", 52),
    Action.of("first", "Left"),
    Action.of("show", "Ks", "Kh", "Kd", "4c", "4s"),
    Action.of("hit"),
]


def prepare_report(
    data: Path, findings: dict[str, Finding], contents: Contents
) -> Callable[[], bytes]:
    """Does a report's drawing, which only the main thread may. Any thread may do the rest."""
    return partial(report_zip, data, findings, draw_fan(TEST_HAND), time_frames(), contents)


def time_frames() -> dict[str, list[float]]:
    """For each size, like "1280x720", the CPU milliseconds of each frame of a hit."""
    fight = Match.begin(FIGHT.name, _A_HIT, None, time.monotonic).latest.view
    assert isinstance(fight, FightView)
    view = PublicView(fight, Show(is_call_fresh=True))
    times = {}
    for width, height in _SIZES:
        canvas = Canvas(pygame.Surface((width, height), depth=32))
        frames = [_time_one(canvas, fight, view, n / 10) for n in range(_FRAMES)]
        times[f"{width}x{height}"] = frames
    return times


def time_frames_with_no_screen() -> dict[str, list[float]]:
    """The same for a command. It takes no display, which a running station may have."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    try:
        pygame.display.set_mode((1, 1), depth=32)
        return time_frames()
    finally:
        pygame.quit()


def _time_one(canvas: Canvas, fight: FightView, view: PublicView, seconds_in: float) -> float:
    start = time.thread_time()
    draw_fight(
        canvas, None, fight, view, Motions(blow=Motion(frozenset([EventKind.HIT]), seconds_in))
    )
    chrome.draw_buttons(canvas, {}, None, {}, STAGE_BOTTOM)
    return 1000 * (time.thread_time() - start)
