"""What stands behind a fight: the street at dusk, dressed up for a semi-final or a final."""

import math

from duelstation.look import theme
from duelstation.look.theme import Colour, shade
from duelstation.screen.canvas import Box, Canvas

GROUND = 236
_DUSK: Colour = (58, 30, 30)
_SKIES: dict[str, Colour] = {"Semi-final": (24, 30, 74), "Final": (70, 16, 62)}
_FAR = 2000  # past the edge of any screen
# A skyline, as (share of the width, height).
_MESAS = [(-1, 20), (0, 34), (0.05, 36), (0.07, 70), (0.16, 72), (0.19, 30), (0.3, 14), (0.42, 8),
          (0.6, 10), (0.7, 22), (0.78, 26), (0.8, 58), (0.86, 60), (0.87, 84), (0.91, 84),
          (0.93, 40), (2, 20)]  # fmt: skip


def set_the_street(canvas: Canvas, has_boss: bool, round_name: str) -> None:
    sky = _SKIES.get(round_name, theme.BOSS_WALL if has_boss else _DUSK)
    scenery = {"Semi-final": _dressed_street, "Final": _grand_street}.get(round_name, _street)
    canvas.clear(sky, "sky", scenery)


def set_the_rays(canvas: Canvas, colour: Colour) -> None:
    canvas.clear(shade(colour, 0.26), "sky", _rays)


def _street(canvas: Canvas, sky: Colour) -> None:
    skyline = [(share * canvas.area.w, GROUND - height) for share, height in _MESAS]
    canvas.polygon([*skyline, (_FAR, GROUND), (-_FAR, GROUND)], shade(sky, 0.42))
    canvas.fill(Box(-_FAR, GROUND, 3 * _FAR, _FAR), theme.NIGHT)
    canvas.fill(Box(-_FAR, GROUND, 3 * _FAR, 2), shade(sky, 1.6))


def _dressed_street(canvas: Canvas, sky: Colour) -> None:
    """Bunting in the two sides' colours hangs across it."""
    _street(canvas, sky)
    flags = 28
    for flag in range(flags):
        x = (flag + 0.5) / flags * canvas.area.w
        y = 66 + 16 * abs(math.sin(2 * math.pi * x / canvas.area.w))
        colour = shade(theme.side_colour(flag % 2), 0.42)
        canvas.polygon([(x - 12, y), (x + 12, y), (x, y + 24)], colour)


def _grand_street(canvas: Canvas, sky: Colour) -> None:
    _rays(canvas, sky)
    _dressed_street(canvas, sky)


def _rays(canvas: Canvas, sky: Colour) -> None:
    x = canvas.area.w / 2
    for ray in range(16):
        turns = ray * math.tau / 16, (ray + 0.45) * math.tau / 16
        ends = [(x + _FAR * math.cos(turn), GROUND + _FAR * math.sin(turn)) for turn in turns]
        canvas.polygon([(x, GROUND), *ends], shade(sky, 0.4))
