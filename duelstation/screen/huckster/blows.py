"""Animates a call: the thrown card, and what it does to the one that it is thrown at."""

import math
import random

import pygame
from pytweening import easeInOutSine, easeInQuad, easeOutCubic

from duelstation.games.events import EventKind
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.huckster.figures import card_back
from duelstation.screen.motion import Motion

_FLIGHT = 0.28  # seconds; the sound effects land at the same time
_CARD_HEIGHT = 78
_SHAKES_A_SECOND = 2.8  # under three, the limit for flashing
_HEARTBEATS_A_SECOND = 1.1
_HITS = EventKind.HIT, EventKind.WON_ON_SHOW, EventKind.SELF_HIT
_CALLS = *_HITS, EventKind.DODGE, EventKind.FLOURISH


def _lands_at(motion: Motion) -> float:
    return 2 * _FLIGHT if motion.has(EventKind.SELF_HIT) else _FLIGHT


def still_draining(motion: Motion, discarded: int) -> float:
    """How many of the lost cards the bar still shows."""
    if not motion.has(*_HITS):
        return 0
    return float(discarded * (1 - easeInOutSine(motion.share(_lands_at(motion) + 0.2, 0.8))))


def jolted(motion: Motion, box: Box) -> Box:
    """Where the target's panel is: shaken by a hit, or ducking under a miss."""
    if motion.is_gentle:
        return box
    if motion.has(*_HITS):
        share = motion.share(_lands_at(motion), 0.7)
        swing = math.sin(share * 0.7 * _SHAKES_A_SECOND * math.tau) * (1 - share)
        return box.moved(20 * swing, -6 * abs(swing))
    if motion.has(EventKind.DODGE):
        return box.moved(0, 34 * math.sin(math.pi * motion.share(0.04, 0.6)))
    return box


def draw_flight(canvas: Canvas, motion: Motion, thrower: Box, target: Box, discarded: int) -> None:
    if not motion.has(*_CALLS):
        return
    if place := _card_place(canvas, motion, thrower, target):
        _draw_card(canvas, place, 0 if motion.is_gentle else 1300 * motion.seconds, _CARD_HEIGHT)
    if motion.has(*_HITS):
        _draw_impact(canvas, motion, target, discarded)


def _card_place(
    canvas: Canvas, motion: Motion, thrower: Box, target: Box
) -> tuple[float, float] | None:
    x, y = thrower.centre
    to_x, to_y = target.centre
    flown = motion.seconds / _FLIGHT
    if motion.has(EventKind.SELF_HIT) and flown < 2:  # out to the middle, and round again
        turn = math.pi * flown
        reach = (canvas.area.w / 2 - x) * 1.3
        return x + reach * math.sin(turn / 2), y - 60 * math.sin(turn)
    if motion.has(EventKind.DODGE) and flown < 2:  # over the target's head, and away
        return x + (to_x - x) * flown, y + (target.y + 12 - y) * min(1, flown)
    if flown < 1:
        return x + (to_x - x) * flown, y + (to_y - y) * flown - 40 * math.sin(math.pi * flown)
    if motion.has(EventKind.FLOURISH) and (fall := motion.share(_FLIGHT, 0.55)) < 1:
        return to_x + (x - to_x) * 0.35 * fall, to_y - 160 * fall + 520 * easeInQuad(fall)
    return None


def _draw_card(canvas: Canvas, place: tuple[float, float], degrees: float, height: float) -> None:
    image = pygame.transform.rotate(card_back(round(height * canvas.scale)), degrees)
    canvas.surface.blit(image, image.get_rect(center=canvas.point(*place)))


def _draw_impact(canvas: Canvas, motion: Motion, target: Box, discarded: int) -> None:
    if motion.seconds < _lands_at(motion):
        return
    x, y = target.centre
    burst = motion.share(_lands_at(motion), 0.3)
    if burst < 1 and not motion.is_gentle:
        reach = 46 + 60 * easeOutCubic(burst)
        for spike in range(10):
            turn = spike * math.tau / 10 + 0.2
            inner = reach * (0.25 + 0.65 * burst)
            corners = (inner, turn - 0.2), (reach, turn), (inner, turn + 0.2)
            points = [(x + r * math.cos(t), y + r * math.sin(t)) for r, t in corners]
            canvas.polygon(points, theme.BRASS if spike % 2 else theme.EMBER)
    if discarded and (rise := motion.share(_lands_at(motion), 1.1)) < 1:
        is_left = x < canvas.area.w / 2
        middle = target.right + 14 if is_left else target.x - 14
        badge = Box(middle - 50, max(4, y - 10 - 60 * easeOutCubic(rise)), 100, 62)
        canvas.fill(badge, theme.EMBER, 10)
        canvas.text(f"-{discarded}", badge.inset(4), 54, theme.NIGHT)


def draw_knockout(canvas: Canvas, motion: Motion, box: Box) -> None:
    """The beaten fighter's cards fly up, and fall off the screen."""
    start = _lands_at(motion) if motion.has(*_CALLS) else 0
    scatter_cards(canvas, motion, motion.done(EventKind.KNOCKOUT, start, 1.6), box)


def scatter_cards(canvas: Canvas, motion: Motion, share: float, box: Box) -> None:
    if motion.is_gentle or not 0 < share < 1:
        return
    scatter = random.Random(1)
    x, y = box.centre
    for _ in range(9):
        across = scatter.uniform(-260, 260)
        up = scatter.uniform(250, 520)
        spin = scatter.uniform(-9, 9)
        place = x + across * share, y - up * share + 950 * share**2
        _draw_card(canvas, place, 70 * spin * share, 52)


def draw_heartbeat(canvas: Canvas, motion: Motion, box: Box) -> None:
    """The rim of a fighter on their last stand swells and shrinks."""
    if motion.has(EventKind.LAST_STAND) and motion.seconds > 0.6:
        swell = math.sin((motion.seconds - 0.6) * math.pi * _HEARTBEATS_A_SECOND) ** 2
        canvas.outline(box, theme.EMBER, 4 + 7 * swell)
