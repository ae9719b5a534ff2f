"""Camera set-up: a large preview, help with focus and exposure, and a verdict on a test hand."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from duelstation.devices.buttons import Button
from duelstation.devices.cameras import Optics
from duelstation.devices.feed import Feed
from duelstation.devices.sound import Sound
from duelstation.games.spoken import FreeText
from duelstation.look import theme
from duelstation.poker import evaluate
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.preview import draw_preview
from duelstation.screen.screen import Screen
from duelstation.session import (
    CameraRequest,
    Cameras,
    Control,
    Controls,
    Sight,
    remember_cameras,
    within,
)
from duelstation.session.station.camera_sides import CameraSides
from duelstation.settings import Settings
from duelstation.vision import WAITING_HINT, Locked, Wanted, sharpness

_TEST_HAND = Wanted(5, jokers=2)
_FOCUS, _EXPOSURE = "camera.focus_cm", "camera.exposure"
_GOOD_INDEX = 24  # pixels
_FLIPPED = "The picture was mirrored. It is corrected now."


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


def _knob_label(knob: str, optics: Optics) -> str:
    if knob == "exposure":
        return f"light {optics.exposure:+}"
    if knob == "focus_cm":
        return f"focus {optics.focus_cm} cm"
    return f"focus {optics.webcam_focus or 'auto'}"


def _note(feed: Feed | None) -> str:
    """What is unusual about a working camera."""
    if feed is None or feed.latest is None:
        return ""
    if feed.is_mirrored:
        return f"This camera mirrors its picture; the station flips it back. {feed.advice}".strip()
    return feed.advice


class CameraSetup(Screen):
    def __init__(self, cameras: Cameras, settings: Settings, sound: Sound) -> None:
        self._cameras, self._settings, self._sound = cameras, settings, sound
        self._side = self._attempt = self._knob_place = 0
        self._verdict: Locked | None = None

    @property
    def _feed(self) -> Feed | None:
        return self._cameras.feeds[self._side] if self._cameras.feeds else None

    def camera_request(self) -> CameraRequest | None:
        feed, moment = self._feed, (self, self._attempt)
        if feed is None or feed.latest is None:
            return None
        return CameraRequest(feed, moment, _TEST_HAND, checks_mirror=True)

    def tick(self) -> Hashable:
        feed, sight = self._feed, self._cameras.answer_to(self.camera_request())
        if feed and sight and sight.is_mirrored:
            self._flip(feed)
        elif sight and sight.locked:
            self._verdict = sight.locked
            self._attempt += 1
            self._cameras.dismiss()
            self._sound.tone("lock")
        elif sight and sight.hint not in ("", WAITING_HINT):
            self._verdict = None  # it was for other cards than these
        return self._attempt, self._verdict, len(self._cameras.feeds)

    def _flip(self, feed: Feed) -> None:
        feed.is_mirrored = not feed.is_mirrored
        remember_cameras(self._cameras.feeds, self._settings)
        self._cameras.forget(feed)  # all that it has seen lies the other way round now
        self._attempt, self._verdict = self._attempt + 1, None
        self.stack.tell(_FLIPPED)
        self._sound.speak([FreeText(_FLIPPED)])

    def controls(self) -> Controls:
        controls, feed = super().controls(), self._feed
        if len(self._cameras.feeds) > 1:
            other = "left" if self._side else "right"
            controls[Button.HIT] = Control(f"{other} camera", self._switch_side)
            controls[Button.DODGE] = Control("learn sides", self._learn_sides)
        if feed and (knobs := feed.knobs):
            knob, next_knob = (knobs[(self._knob_place + n) % len(knobs)] for n in (0, 1))
            label = _knob_label(knob, feed.optics)
            controls[Button.PLUS] = Control(f"{label}: +", partial(self._adjust, feed, knob, 1))
            controls[Button.MINUS] = Control(f"{label}: -", partial(self._adjust, feed, knob, -1))
            if next_knob != knob:
                name = "light" if next_knob == "exposure" else "focus"
                controls[Button.NEXT] = Control(f"adjust {name}", self._switch_knob)
        return controls

    def _switch_side(self) -> None:
        self._side, self._verdict = 1 - self._side, None

    def _learn_sides(self) -> None:
        self._side, self._verdict = 0, None
        self.stack.open(CameraSides(self._cameras, self._settings, self._sound))

    def _switch_knob(self) -> None:
        self._knob_place += 1

    def _adjust(self, feed: Feed, knob: str, step: int) -> None:
        settings, focus = self._settings, feed.optics.webcam_focus
        if knob == "webcam_focus":
            feed.optics = feed.optics._replace(webcam_focus=within(range(41), focus + step))
            remember_cameras(self._cameras.feeds, settings)
        elif knob == "focus_cm":
            settings[_FOCUS] = within(range(10, 201), settings[_FOCUS] + 5 * step)
        else:
            settings[_EXPOSURE] = within(range(-4, 5), settings[_EXPOSURE] + step)

    def draw(self, canvas: Canvas) -> None:
        feed, sight = self._feed, self._cameras.sight
        side = ("left", "right")[self._side]
        canvas.title(f"Camera set-up: {side}" if len(self._cameras.feeds) > 1 else "Camera set-up")
        # A sight for an older request will do, so that the preview never flickers.
        if not (feed and feed.latest and sight and sight.request.source is feed):
            sight = None
        body = canvas.body
        picture, aside = body.strip(0, body.h - 4).split(body.w - 250, 12)
        if note := _note(feed):
            canvas.paragraph(note, picture.strip(picture.h - 44, 44), 16, theme.BRASS)
            picture = picture.strip(0, picture.h - 46)
        problem = feed.problem if feed else 'The setting camera.source is "none".'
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
