"""Where an animation has got to. It goes by the clock, so a slow machine only drops frames."""

from typing import NamedTuple

from duelstation.games.events import EventKind
from duelstation.screen.reactions import REACTIONS
from duelstation.session.view import Cue, Show

FRAMES_A_SECOND = 30


class Motion(NamedTuple):
    """The events being played, and the seconds since they happened. With none, all is at rest.

    What moves is only ever decoration: the true names and counts are drawn from the first frame.
    """

    kinds: frozenset[EventKind] = frozenset()
    seconds: float = 0.0
    is_gentle: bool = False  # nothing shakes, spins, or fills the screen

    @classmethod
    def of(cls, cue: Cue, now: float, setting: str) -> "Motion":
        seconds = _in_whole_frames(now - cue.at)
        playing = frozenset(kind for kind in cue.kinds if REACTIONS[kind].moves)
        is_over = all(seconds >= REACTIONS[kind].moves for kind in playing)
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


class Motions(NamedTuple):
    """All that may be moving at once: the latest events, a call under them, and a banner."""

    latest: Motion = STILL
    blow: Motion = STILL
    banner: Motion = STILL

    @classmethod
    def of(cls, show: Show, now: float, setting: str) -> "Motions":
        banner = STILL
        if show.banner:
            seconds = _in_whole_frames(now - show.banner.at)
            banner = Motion(seconds=seconds, is_gentle=setting == "gentle")
        return cls(Motion.of(show.cue, now, setting), Motion.of(show.blow, now, setting), banner)


def _in_whole_frames(seconds: float) -> float:
    return int(seconds * FRAMES_A_SECOND) / FRAMES_A_SECOND
