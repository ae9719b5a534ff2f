"""Decides when to say why the camera has not locked a hand."""

import math
from collections import Counter

from duelstation.games.spoken import FreeText
from duelstation.session.camera.cameras import Sight
from duelstation.session.core import Step
from duelstation.vision import ASIDE_HINT, FOREIGN_HINT, WAITING_HINT

_TROUBLE_SECONDS = 3.0
_QUIET_SECONDS = 6.0  # after a step, whose own words come first
_BETWEEN_SECONDS = 8.0
_MOST_REPEATS = 2
_BLINK_SECONDS = 1.0  # a hint that is gone for less is still the same trouble
UNTAUGHT = "untaught pack"
_DARK = "too dark"
_TOO_MANY = "too many cards"
_MISCOUNTED = "count the cards"
_PHRASES: dict[str, str | FreeText] = {
    "hold still": "Hold your cards still.",
    _DARK: "More light is needed.",
    "too far": "Come closer.",
    _TOO_MANY: "That is too many cards.",
    _MISCOUNTED: "Count your cards, and spread them.",
    "spread wider": "Spread your cards.",
    "same as last": "Those cards were just shown.",
    "same card twice": "The same card is there twice.",
    "set joker aside": "Set the joker aside, and draw another.",
    WAITING_HINT: "Take the last hand out of view.",
    FOREIGN_HINT: "Wrong pack.",
    ASIDE_HINT: "Set that card aside.",
    UNTAUGHT: FreeText("The camera needs this pack taught.", "Step to it with plus."),
}
_TOO_FEW = "Spread your cards."  # the one hint left is like "3 of 5 cards"


def without_count(hint: str) -> str:
    """A hint for a secret draw, which tells neither its size nor whether it is more or fewer."""
    is_too_few = bool(hint) and hint not in _PHRASES
    return _MISCOUNTED if is_too_few or hint == _TOO_MANY else hint


class Hints:
    """Speaks up only about trouble that lasts, and never nags."""

    def __init__(self) -> None:
        self._step: Step | None = None
        self._said: Counter[str | FreeText] = Counter()
        self._began = self._last_seen = self._said_at = -math.inf
        self._is_light_known = self._is_untaught_known = self._has_lost_camera = False
        self._cameras_working = 0

    def note_lock(self) -> None:
        self._is_light_known = True

    def hint_in(self, sight: Sight | None) -> str:
        if sight is None:
            return ""
        # An empty lane is dark in any barn, so that is worth saying only once, and before any lock.
        is_old_news = sight.hint == _DARK and self._is_light_known and not sight.reading.seen
        return "" if is_old_news else sight.hint

    def due(self, hint: str, step: Step, now: float) -> str | FreeText | None:
        """The phrase to say now for a hint, if any."""
        if step is not self._step:
            self._step = step
            self._said = Counter()
            self._last_seen = -math.inf
        if not hint or (hint == UNTAUGHT and self._is_untaught_known):
            return None
        if now - self._last_seen > _BLINK_SECONDS:
            self._began = now
        self._last_seen = now
        phrase = _PHRASES.get(hint, _TOO_FEW)
        waits = (
            self._began + _TROUBLE_SECONDS,
            step.time + _QUIET_SECONDS,
            self._said_at + _BETWEEN_SECONDS,
        )
        if now < max(waits) or self._said[phrase] >= _MOST_REPEATS:
            return None
        self._said[phrase] += 1
        self._said_at = now
        self._is_light_known |= hint == _DARK
        self._is_untaught_known |= hint == UNTAUGHT
        return phrase

    def camera_news(self, working: int) -> tuple[str, ...]:
        """What to say, now that so many cameras are working."""
        before = self._cameras_working
        self._cameras_working = working
        if working < before:
            self._has_lost_camera = True
            advice = "Show cards at the other stand." if working else "Step to it with plus."
            return "The camera has stopped.", advice
        return ("The camera is back.",) if working > before and self._has_lost_camera else ()
