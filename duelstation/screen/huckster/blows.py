"""Animates a call: the thrown card, and what it does to the one that it is thrown at."""

import math
import random

import pygame
from pytweening import easeInOutSine, easeInQuad, easeOutCubic

from duelstation.games.events import CALLS, HITS, EventKind
from duelstation.look import theme
from duelstation.look.theme import Colour, shade
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.huckster.figures import card_back
from duelstation.screen.motion import Motion

_FLIGHT = 0.28  # seconds; the sound effects land at the same time
_CARD_HEIGHT = 70
_SHAKES_A_SECOND = 2.8  # under three, the limit for flashing
_HEAVIEST = 12  # cards; a hit looks no larger past this
_SPIKES = 12


def weight_of(damage: int) -> float:
    """How large a hit looks, from 0 to 1."""
    return min(damage, _HEAVIEST) / _HEAVIEST


def _lands_at(blow: Motion) -> float:
    return 2 * _FLIGHT if blow.has(EventKind.SELF_HIT) else _FLIGHT


def since_landing(blow: Motion, length: float) -> float:
    """How far through so many seconds after the card lands. It is 1 when no call is playing."""
    return blow.share(_lands_at(blow), length) if blow.has(*CALLS) else 1


def still_draining(blow: Motion, discarded: int) -> float:
    """How many of the lost cards the bar still shows."""
    return float(discarded * (1 - easeInOutSine(since_landing(blow, 1.0))))


def jolted(blow: Motion, box: Box, away: int, damage: int) -> Box:
    """Where the target is: knocked the way that the card flew, or ducking under it."""
    if blow.is_gentle:
        return box
    if blow.has(*HITS):
        share = since_landing(blow, 0.7)
        swing = math.sin(share * 0.7 * _SHAKES_A_SECOND * math.tau) * (1 - share)
        return box.moved(away * (10 + 50 * weight_of(damage)) * swing, 0)
    if blow.has(EventKind.DODGE):
        duck = round(3 * math.sin(math.pi * blow.share(0.04, 0.6))) * box.h / 9
        return box.strip(duck, box.h - duck)
    return box


def draw_flight(canvas: Canvas, blow: Motion, thrower: Box, target: Box, colour: Colour) -> None:
    if blow.has(*CALLS) and (place := _card_place(canvas, blow, thrower, target)):
        spin = 0 if blow.is_gentle else 1300 * blow.seconds
        _draw_card(canvas, place, spin if target.x < thrower.x else -spin, _CARD_HEIGHT, colour)


def _card_place(
    canvas: Canvas, blow: Motion, thrower: Box, target: Box
) -> tuple[float, float] | None:
    x, y = thrower.centre
    to_x, to_y = target.centre
    flown = blow.seconds / _FLIGHT
    if blow.has(EventKind.SELF_HIT) and flown < 2:  # out to the middle, and round again
        turn = math.pi * flown
        reach = (canvas.area.w / 2 - x) * 1.3
        return x + reach * math.sin(turn / 2), y - 60 * math.sin(turn)
    if blow.has(EventKind.DODGE) and flown < 2:  # over the target's head, and away
        return x + (to_x - x) * flown, y + (target.y + 12 - y) * min(1, flown)
    if flown < 1:
        return x + (to_x - x) * flown, y + (to_y - y) * flown - 40 * math.sin(math.pi * flown)
    if blow.has(EventKind.FLOURISH) and (fall := blow.share(_FLIGHT, 0.55)) < 1:
        return to_x + (x - to_x) * 0.35 * fall, to_y - 160 * fall + 520 * easeInQuad(fall)
    return None


def _draw_card(
    canvas: Canvas, place: tuple[float, float], degrees: float, height: float, colour: Colour
) -> None:
    back = card_back(round(height * canvas.scale), shade(colour, 0.7))
    image = pygame.transform.rotate(back, degrees)
    canvas.surface.blit(image, image.get_rect(center=canvas.point(*place)))


def draw_burst(canvas: Canvas, blow: Motion, middle: tuple[float, float], damage: int) -> None:
    """A star as large as the damage, which swells as the card lands and then stays."""
    x, y = middle
    reach = (44 + 130 * weight_of(damage)) * easeOutCubic(since_landing(blow, 0.25))
    for share, colour in (1, shade(theme.DANGER, 0.55)), (0.74, shade(theme.DANGER, 0.8)):
        points = []
        for corner in range(2 * _SPIKES):
            turn = corner * math.pi / _SPIKES
            radius = reach * share * (0.66 if corner % 2 else 1)
            points.append((x + 1.25 * radius * math.cos(turn), y + 0.85 * radius * math.sin(turn)))
        canvas.polygon(points, colour)


def draw_discards(
    canvas: Canvas, blow: Motion, target: Box, away: int, damage: int, colour: Colour
) -> None:
    """One card flies off the target for each that is lost."""
    share = since_landing(blow, 1.2)
    scatter_cards(canvas, blow, share, target, min(damage, _HEAVIEST), away, colour)


def scatter_cards(
    canvas: Canvas,
    motion: Motion,
    share: float,
    box: Box,
    count: int = 9,
    away: int = 0,
    colour: Colour = theme.DANGER,
) -> None:
    """Cards fly up, to the right (1) or the left (-1) or all about, and fall off the screen."""
    if motion.is_gentle or not 0 < share < 1:
        return
    scatter = random.Random(1)
    x, y = box.centre
    for _ in range(count):
        across = away * scatter.uniform(60, 380) if away else scatter.uniform(-260, 260)
        up = scatter.uniform(250, 520)
        spin = scatter.uniform(-9, 9)
        place = x + across * share, y - up * share + 950 * share**2
        _draw_card(canvas, place, 70 * spin * share, 44, colour)
