"""Camera set-up: a large preview, help with focus and exposure, and a verdict on a test hand."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from duelstation._look import theme
from duelstation._session import CameraRequest, Cameras, Control, Controls, Sight, within
from duelstation._ui import card_art
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.preview import draw_preview
from duelstation._ui.screen import Screen
from duelstation.devices.buttons import Button
from duelstation.devices.cameras import Optics
from duelstation.devices.feed import Feed
from duelstation.devices.sound import Sound
from duelstation.poker import evaluate
from duelstation.settings import Settings
from duelstation.vision import WAITING_HINT, Locked, Wanted, sharpness

_TEST_HAND = Wanted(5, jokers=2)
_FOCUS, _EXPOSURE = "camera.focus_cm", "camera.exposure"
_GOOD_INDEX = 24  # pixels


def _advice(sight: Sight) -> list[tuple[str, float, str]]:
    """For light, size and focus: a name, a level from 0 to 1, and what to do, if anything."""
    light = "glare" if (sight.frame[::8, ::8].min(axis=2) > 250).mean() > 0.05 else ""
    rows = [("Light", sight.brightness / 255, "add a lamp" if sight.brightness < 80 else light)]
    focus = sharpness(sight.frame, sight.reading)
    if focus is None:
        return [*rows, ("Size", 0, "no cards"), ("Focus", 0, "no cards")]
    size = float(np.median([seen.index_height for seen in sight.reading.seen]))
    rows.append(("Size", size / _GOOD_INDEX / 2, "come closer" if size < _GOOD_INDEX else ""))
    return [*rows, ("Focus", focus, "blurred" if focus < 0.6 else "")]


class CameraSetup(Screen):
    def __init__(self, cameras: Cameras, settings: Settings, sound: Sound) -> None:
        self._cameras, self._settings, self._sound = cameras, settings, sound
        self._side, self._attempt, self._is_on_focus = 0, 0, True
        self._verdict: Locked | None = None

    @property
    def _feed(self) -> Feed | None:
        return self._cameras.feeds[self._side] if self._cameras.feeds else None

    def camera_request(self) -> CameraRequest | None:
        feed, moment = self._feed, (self, self._attempt)
        return CameraRequest(feed, moment, _TEST_HAND) if feed and feed.latest else None

    def tick(self) -> Hashable:
        sight = self._cameras.answer_to(self.camera_request())
        if sight and sight.locked:
            self._verdict = sight.locked
            self._attempt += 1
            self._cameras.dismiss()
            self._sound.tone("lock")
        elif sight and sight.hint not in ("", WAITING_HINT):
            self._verdict = None  # it was for other cards than these
        return self._attempt, self._verdict

    def controls(self) -> Controls:
        controls = super().controls()
        if len(self._cameras.feeds) > 1:
            other = "left" if self._side else "right"
            controls[Button.HIT] = Control(f"{other} camera", self._switch_side)
        if self._feed and self._feed.is_adjustable:
            label, other = f"light {self._settings[_EXPOSURE]:+}", "focus"
            if self._is_on_focus:
                label, other = f"focus {self._settings[_FOCUS]} cm", "light"
            controls[Button.PLUS] = Control(f"{label}: +", partial(self._adjust, 1))
            controls[Button.MINUS] = Control(f"{label}: -", partial(self._adjust, -1))
            controls[Button.NEXT] = Control(f"adjust {other}", self._switch_knob)
        return controls

    def _switch_side(self) -> None:
        self._side, self._verdict = 1 - self._side, None

    def _switch_knob(self) -> None:
        self._is_on_focus = not self._is_on_focus

    def _adjust(self, step: int) -> None:
        settings = self._settings
        if self._is_on_focus:
            settings[_FOCUS] = within(range(10, 201), settings[_FOCUS] + 5 * step)
        else:
            settings[_EXPOSURE] = within(range(-4, 5), settings[_EXPOSURE] + step)
        for feed in self._cameras.feeds:
            feed.optics = Optics(*settings.optics)

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Camera set-up")
        body, sight = canvas.body, self._cameras.answer_to(self.camera_request())
        picture, aside = body.strip(0, body.h - 4).split(body.w - 250, 12)
        problem = self._feed.problem if self._feed else 'The setting camera.source is "none".'
        draw_preview(canvas, picture, sight, f"No camera.\n{problem}" if problem else "Starting…")
        canvas.panel(aside)
        if sight is None:
            return
        rows = aside.inset(12).strip(6, 138).rows(3)
        for (name, level, advice), row in zip(_advice(sight), rows, strict=True):
            colour = theme.EMBER if advice else theme.SAGE
            canvas.text(name, row.strip(2, 24), 18, align="left")
            canvas.text(advice or "good", row.strip(2, 24), 18, colour, align="right")
            canvas.meter(row.strip(28, 11), level)
        self._draw_verdict(canvas, aside.inset(10).strip(154, 160), sight)

    def _draw_verdict(self, canvas: Canvas, area: Box, sight: Sight) -> None:
        if self._verdict is None:
            canvas.paragraph(f"Show five cards to try a deck.\n{sight.hint}", area, 19)
            return
        cards, unsure = self._verdict
        card_art.draw_cards(canvas, cards, area.strip(4, 60), unsure=unsure)
        canvas.text(evaluate(cards).label, area.strip(68, 30), 24, theme.BRASS, theme.POSTER)
        verdict = "Read clearly. Are these your cards?"
        if unsure:
            verdict = "Read, but not every card for sure."
        canvas.paragraph(verdict, area.strip(100, 56), 17)
