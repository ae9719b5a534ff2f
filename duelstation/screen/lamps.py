"""Lights the stands' lamps: blinking for "your throw", and steady for a locked hand."""

from duelstation.devices.lamp import Lamp
from duelstation.session.view import Glow, Glows

_BLINK_SECONDS = 1.0


def light_lamps(left: Lamp, right: Lamp, glows: Glows, now: float) -> None:
    if right.pin is None:  # one lamp serves both sides, so it cannot say whose throw it is
        left.show(Glow.LOCKED in glows)
        return
    is_blink_on = now % _BLINK_SECONDS < _BLINK_SECONDS / 2
    for lamp, glow in zip((left, right), glows, strict=True):
        lamp.show(glow is Glow.LOCKED or (glow is Glow.YOUR_THROW and is_blink_on))
