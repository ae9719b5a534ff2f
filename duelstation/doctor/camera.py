"""Measures a camera through its feed, without ever waiting for it."""

import time
from collections.abc import Sequence

from duelstation.devices.feed import Feed, fitted
from duelstation.doctor.finding import Finding, failed, good, stand_in
from duelstation.vision import Array, brightness

SETTLE_SECONDS = 0.7  # for the exposure, and for frames that were queued
COUNT_SECONDS = 1.5
LEAST_RATE = 5
_LEAST_BRIGHTNESS = 50
_FIX = "Check its cable with the power off, and the camera's source in the settings."
NO_CAMERA = stand_in(
    'The camera is set to "none", so hands are keyed in. Set camera.source to "auto" to use one.'
)


def camera_names(feeds: Sequence[Feed]) -> dict[str, Feed]:
    feeds = fitted(feeds)
    names = ("Left camera", "Right camera") if len(feeds) > 1 else ("Camera",)
    return dict(zip(names, feeds, strict=False))


class CameraProbe:
    """A check on one camera, to `poll` until it answers, as it does with frames or a problem."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._settled_at = self._counted_from = 0.0
        self._first_number = 0
        self._finding: Finding | None = None

    def poll(self) -> Finding | None:
        self._finding = self._finding or self._measure()
        return self._finding

    def _measure(self) -> Finding | None:
        self._feed.hurry()
        now = time.monotonic()
        latest = self._feed.latest
        if problem := self._feed.problem:
            names_its_fix = "cable" in problem or "Privacy" in problem or self._feed.lacks_bandwidth
            return failed(problem if names_its_fix else f"{problem} {_FIX}")
        if latest is None:
            return None
        self._settled_at = self._settled_at or now + SETTLE_SECONDS
        if self._counted_from < self._settled_at:
            self._counted_from = now
            self._first_number = latest.number
        frames = latest.number - self._first_number
        # A camera that has stalled or repeats itself is left for the feed to judge.
        if now - self._counted_from < COUNT_SECONDS or not frames or self._feed.is_repeating:
            return None
        return self._judge(latest.picture, frames / (now - self._counted_from))

    def _judge(self, picture: Array, rate: float) -> Finding:
        light = brightness(picture)
        height, width, _ = picture.shape
        figures = f"{width}x{height}, {rate:.0f} frames a second, brightness {light:.0f} of 255."
        if not self._feed.is_live:
            return stand_in(f"Recorded pictures, not a camera: {figures}")
        if self._feed.advice:
            return failed(f"{figures} {self._feed.advice}")
        if light < _LEAST_BRIGHTNESS:
            return failed(f"{figures} Too dark to read cards: uncover the lens, or add a lamp.")
        if rate < LEAST_RATE:
            return failed(f"{figures} Too slow: add light, or try another camera.")
        return good(figures)
