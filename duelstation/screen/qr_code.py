"""Draws the QR codes that lead a phone to the pages."""

from collections.abc import Sequence

import pygame

from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.session.directions import Code, Directions

_QUIET_ZONE = 4
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def short_address(directions: Directions) -> str:
    return directions.addresses[0].removeprefix("http://").removesuffix("/")


def draw_directions(canvas: Canvas, directions: Directions, boxes: Sequence[Box]) -> None:
    """The page's code in the last box, and any hotspot's in the first."""
    address = short_address(directions)
    hotspot = directions.hotspot
    if hotspot:
        words = hotspot.ssid, hotspot.password
        _draw_code(canvas, boxes[0], "1. Join the Wi-Fi", directions.hotspot_code, words)
    note = "" if hotspot else "on this machine's network"
    if address.startswith(("127.", "[::1]")):
        note = "on this machine only"
    elif len(directions.addresses) > 1:
        note = f"or {directions.addresses[1].split('/')[2]}"
    heading = "2. Open the page" if hotspot else "Open the page"
    _draw_code(canvas, boxes[-1], heading, directions.page_code, (f"http://{address}", note))


def _draw_code(canvas: Canvas, box: Box, heading: str, code: Code, words: tuple[str, str]) -> None:
    canvas.panel(box)
    canvas.text(heading, box.inset(10).strip(6, 30), 22, theme.BRASS, theme.POSTER)
    # Whole pixels to a module, black on white: a dim barn is hard enough on a phone's camera.
    room = canvas.pixels(box.inset(8).strip(38, 228))
    across = len(code) + 2 * _QUIET_ZONE
    size = max(1, min(room.size) // across)
    paper = pygame.Rect(0, 0, size * across, size * across)
    paper.center = room.center
    canvas.surface.fill(_WHITE, paper)
    for y, row in enumerate(code, _QUIET_ZONE):
        for x, is_dark in enumerate(row, _QUIET_ZONE):
            if is_dark:
                canvas.surface.fill(_BLACK, (paper.x + x * size, paper.y + y * size, size, size))
    for place, text in enumerate(words):
        line = box.inset(8).strip(269 + 23 * place, 23)
        canvas.text(text, line, 18, theme.DUST if place else theme.CREAM)
