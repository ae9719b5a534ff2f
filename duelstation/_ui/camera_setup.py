"""Camera set-up: a large preview, help with focus and exposure, and a verdict on a test hand."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from duelstation._look import theme
from duelstation._session.cameras import Ask, Sight
from duelstation._ui import card_art
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.preview import draw_preview
from duelstation._ui.screen import Control, Controls, Desk, Screen
from duelstation.devices.buttons import Button
from duelstation.devices.feed import Feed
from duelstation.poker import evaluate
from duelstation.vision import WAITING_HINT, Locked, Wanted, sharpness

_TEST_HAND = Wanted(5, jokers=2)
# Setting: its name on screen, its step, and its limits.
_KNOBS = {"camera.focus_cm": ("focus", 5, 10, 200), "camera.exposure": ("light", 1, -4, 4)}
_GOOD_INDEX = 24  # pixels


def _advice(sight: Sight) -> list[tuple[str, float, str]]:
    """For light, size and focus: a name, a level from 0 to 1, and what to do, if anything."""
    glare = (sight.frame[::8, ::8].min(axis=2) > 250).mean() > 0.05
    light = "add a lamp" if sight.brightness < 80 else "glare" * bool(glare)
    rows = [("Light", sight.brightness / 255, light)]
    focus = sharpness(sight.frame, sight.reading)
    if focus is None:
        return [*rows, ("Size", 0, "no cards"), ("Focus", 0, "no cards")]
    size = float(np.median([seen.index_height for seen in sight.reading.seen]))
    rows.append(("Size", size / _GOOD_INDEX / 2, "come closer" * (size < _GOOD_INDEX)))
    return [*rows, ("Focus", focus, "blurred" if focus < 0.6 else "")]


class CameraSetup(Screen):
    title = "Camera set-up"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._side = self._knob = self._attempt = 0
        self._verdict: Locked | None = None

    @property
    def _feed(self) -> Feed | None:
        return self.desk.feeds[self._side] if self.desk.feeds else None

    def ask(self) -> Ask | None:
        feed = self._feed
        return Ask(feed, (self, self._attempt), _TEST_HAND) if feed and feed.latest else None

    def tick(self) -> Hashable:
        sight = self.sight()
        if sight and sight.locked:
            self._verdict = sight.locked
            self._attempt += 1
            self.desk.watcher.dismiss()
            self.desk.sound.tone("lock")
        elif sight and sight.hint not in ("", WAITING_HINT):
            self._verdict = None  # it was for other cards than these
        return self._attempt, self._verdict

    def controls(self) -> Controls:
        controls = super().controls()
        if len(self.desk.feeds) > 1:
            controls[Button.HIT] = Control(f"{('right', 'left')[self._side]} camera", self._switch)
        if self._feed and self._feed.is_adjustable:
            key = list(_KNOBS)[self._knob]
            name, value = _KNOBS[key][0], self.desk.settings[key]
            shown = f"{value} cm" if self._knob == 0 else f"{value:+}"
            controls[Button.PLUS] = Control(f"{name} {shown}: +", partial(self._adjust, key, 1))
            controls[Button.MINUS] = Control(f"{name} {shown}: -", partial(self._adjust, key, -1))
            controls[Button.NEXT] = Control(
                f"adjust {('light', 'focus')[self._knob]}", self._next_knob
            )
        return controls

    def _switch(self) -> None:
        self._side, self._verdict = 1 - self._side, None

    def _next_knob(self) -> None:
        self._knob = 1 - self._knob

    def _adjust(self, key: str, direction: int) -> None:
        _, step, low, high = _KNOBS[key]
        value = self.desk.settings[key] = max(
            low, min(high, self.desk.settings[key] + step * direction)
        )
        for feed in self.desk.feeds:
            feed.optics = feed.optics._replace(**{key.removeprefix("camera."): value})

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body, sight = self.body(canvas), self.sight()
        picture, aside = body.strip(0, body.h - 4).split(body.w - 250, 12)
        problem = self._feed.problem if self._feed else 'The setting camera.source is "none".'
        draw_preview(canvas, picture, sight, f"No camera.\n{problem}" if problem else "Starting…")
        canvas.panel(aside)
        if sight is None:
            return
        for (name, level, advice), row in zip(
            _advice(sight), aside.inset(12).strip(6, 138).rows(3), strict=True
        ):
            canvas.text(name, row.strip(2, 24), 18, align="left")
            canvas.text(
                advice or "good",
                row.strip(2, 24),
                18,
                theme.EMBER if advice else theme.SAGE,
                align="right",
            )
            canvas.meter(row.strip(28, 11), level)
        self._draw_verdict(canvas, aside.inset(10).strip(154, 160), sight)

    def _draw_verdict(self, canvas: Canvas, area: Box, sight: Sight) -> None:
        if self._verdict is None:
            canvas.paragraph(f"Show five cards to try a deck.\n{sight.hint}", area, 19)
            return
        cards, unsure = self._verdict
        card_art.draw_cards(canvas, cards, area.strip(4, 60), unsure=unsure)
        canvas.text(evaluate(cards).label, area.strip(68, 30), 24, theme.BRASS, theme.POSTER)
        verdict = (
            "Read, but not every card for sure."
            if unsure
            else "Read clearly. Are these your cards?"
        )
        canvas.paragraph(verdict, area.strip(100, 56), 17)
