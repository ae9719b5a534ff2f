"""One switch's edges, made into strokes: however it bounces, a stroke gives one press at most."""

import math
from enum import Enum, auto

HOLD_SECONDS = 0.8
STEADY_SECONDS = 0.02  # with lgpio, how long a level must last; much more swallows presses
_REST_SECONDS = 0.04  # shorter than the gap between real presses, longer than a contact's bounce
_FAULTY_REST_SECONDS = 0.25  # a contact that has stuck or chattered must prove itself
_HUMAN_SECONDS = 0.06  # up, down and up again, each for this long, is a finger and not a fault
_STUCK_SECONDS = 5.0
_BOUNCES_TO_WARN = 3
_BOUNCES_TO_DISTRUST = 10
_WARNING_SECONDS = 10.0


class Stroke(Enum):
    TAP = auto()
    HOLD = auto()


class Contact:
    """One switch. A stroke lasts from a closing until it has rested open.

    One that cannot bounce, such as a key, needs no rest.
    """

    def __init__(self, *, bounces: bool) -> None:
        self.strokes = 0
        self.can_be_held = False
        self._bounces = bounces
        self._is_closed = self._is_due = self._has_stuck = False
        self._began = self._changed = -math.inf
        self._rebounds = self._human_spells = 0

    def begin_closed(self) -> None:
        self._is_closed = True

    def close(self, when: float) -> Stroke | None:
        if self._is_closed and (self._bounces or self._is_due):
            return None
        self._note_spell(when)
        is_finger = self._human_spells >= 3
        rested = not self._bounces or is_finger or when - self._changed >= self._rest
        self._is_closed = True
        self._changed = when
        if not rested:
            self._rebounds += 1
            return None
        self.strokes += 1
        self._began = when
        self._rebounds = 0
        self._has_stuck = False
        self._is_due = self.can_be_held
        return None if self.can_be_held else Stroke.TAP

    def open(self, when: float) -> Stroke | None:
        if not self._is_closed:
            return None
        closed_for = when - self._changed
        self._note_spell(when)
        self._has_stuck |= closed_for >= _STUCK_SECONDS
        self._is_closed = False
        self._changed = when
        # Opening just after closing may be the bounce that starts a hold; `wait` will tell.
        return self._end(when) if closed_for >= STEADY_SECONDS or not self._bounces else None

    def wait(self, now: float) -> Stroke | None:
        """What the passing of time alone decides."""
        if self._is_closed:
            return self._end(now) if now - self._began >= HOLD_SECONDS else None
        return self._end(self._changed) if now - self._changed >= self._rest else None

    def fault(self, now: float) -> str | None:
        if self._is_closed and now - self._changed >= _STUCK_SECONDS:
            return "stuck"
        if self._rebounds >= _BOUNCES_TO_WARN and now - self._changed < _WARNING_SECONDS:
            return "bouncing"
        return None

    def _note_spell(self, when: float) -> None:
        is_human = _HUMAN_SECONDS <= when - self._changed < _STUCK_SECONDS
        self._human_spells = self._human_spells + 1 if is_human else 0

    @property
    def _rest(self) -> float:
        is_faulty = self._has_stuck or self._rebounds >= _BOUNCES_TO_DISTRUST
        return _FAULTY_REST_SECONDS if is_faulty else _REST_SECONDS

    def _end(self, when: float) -> Stroke | None:
        if not self._is_due:
            return None
        self._is_due = False
        return Stroke.HOLD if when - self._began >= HOLD_SECONDS else Stroke.TAP
