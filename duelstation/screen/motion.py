"""Where an animation has got to. It goes by the clock, so a slow machine only drops frames."""

from typing import NamedTuple

from duelstation.games.events import EventKind
from duelstation.session.view import Cue

FRAMES_A_SECOND = 30
# How long each kind of event keeps the screen moving.
_SECONDS = {
    EventKind.DUEL_OPENED: 0.7,
    EventKind.BOSS_OPENED: 0.7,
    EventKind.PACED: 0.5,
    EventKind.DRAW_CALLED: 1.1,
    EventKind.HAND_SHOWN: 0.9,
    EventKind.RARE_HAND: 1.8,
    EventKind.HIT: 1.4,
    EventKind.WON_ON_SHOW: 1.4,
    EventKind.DODGE: 0.8,
    EventKind.FLOURISH: 0.9,
    EventKind.SELF_HIT: 1.7,
    EventKind.LAST_STAND: 3.4,
    EventKind.KNOCKOUT: 2.2,
    EventKind.VICTORY: 6.0,
    EventKind.VICTORY_DANCE: 10.0,
    EventKind.CHAMPION: 14.0,
    EventKind.CHECK_PASSED: 2.0,
    EventKind.CHECK_FAILED: 1.2,
    EventKind.CARD_TURNED: 0.9,
    EventKind.DIE_ROLLED: 0.9,
    EventKind.WENT_WELL: 1.3,
    EventKind.WENT_BADLY: 0.9,
    EventKind.TOKENS_MOVED: 1.0,
    EventKind.DEATH: 2.2,
    EventKind.EPIC_MOMENT: 6.0,
    EventKind.STORY_ENDED: 6.0,
}


class Motion(NamedTuple):
    """The events being played, and the seconds since they happened. With none, all is at rest.

    What moves is only ever decoration: the true names and counts are drawn from the first frame.
    """

    kinds: frozenset[EventKind] = frozenset()
    seconds: float = 0.0
    is_gentle: bool = False  # nothing shakes, spins, or fills the screen

    @classmethod
    def of(cls, cue: Cue, now: float, setting: str) -> "Motion":
        seconds = int((now - cue.at) * FRAMES_A_SECOND) / FRAMES_A_SECOND
        playing = frozenset(kind for kind in cue.kinds if kind in _SECONDS)
        is_over = all(seconds >= _SECONDS[kind] for kind in playing)
        if is_over or setting == "off" or EventKind.UNDONE in cue.kinds:
            return cls()
        return cls(playing, seconds, setting == "gentle")

    def has(self, *kinds: EventKind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def share(self, start: float, length: float) -> float:
        """How far through a part of the animation it is: 0 before that, and 1 after."""
        return min(1, max(0, (self.seconds - start) / length))

    def done(self, kind: EventKind, start: float, length: float) -> float:
        """The same for a part of one event's animation, which is 1 if that is not playing."""
        return self.share(start, length) if kind in self.kinds else 1


STILL = Motion()
