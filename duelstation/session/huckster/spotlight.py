"""Gives each blow its time on the stage, and each great moment the whole screen after it."""

from collections.abc import Iterator, Sequence

from duelstation.games.events import CALLS, Event, EventKind
from duelstation.games.huckster import FightView
from duelstation.session.view import Banner, Cue

_BLOW_SECONDS = 1.6
_BANNER_SECONDS = 2.0


class Spotlight:
    """A later step drops any banner, which is then old news. Only an undo stops a blow."""

    def __init__(self) -> None:
        self.blow = Cue()
        self._banners: list[Banner] = []

    def note(self, events: Sequence[Event], fight: FightView, now: float) -> None:
        """Takes one step's events, and the fight as it then is."""
        kinds = frozenset(event.kind for event in events)
        if kinds & CALLS:
            self.blow = Cue(self.blow.number + 1, kinds & CALLS, now)
        elif EventKind.UNDONE in kinds:
            self.blow = Cue(self.blow.number + 1)
        start = self.blow.at + _BLOW_SECONDS if self.is_blow_up(now) else now
        self._banners = [
            banner._replace(at=start + place * _BANNER_SECONDS)
            for place, banner in enumerate(_banners_for(kinds, fight))
        ]

    def banner(self, now: float) -> Banner | None:
        return next((one for one in self._banners if 0 <= now - one.at < _BANNER_SECONDS), None)

    def is_blow_up(self, now: float) -> bool:
        return bool(self.blow.kinds) and now < self.blow.at + _BLOW_SECONDS


def _banners_for(kinds: frozenset[EventKind], fight: FightView) -> Iterator[Banner]:
    thrower = next((place for place, one in fight.fighters() if one.role == "THROWS"), None)
    if EventKind.RARE_HAND in kinds and fight.hand and thrower:
        yield Banner("rare_hand", fight.hand.label, fight.thrower, thrower)
    if EventKind.KNOCKOUT in kinds and kinds & CALLS and fight.call:
        title = "Knockout!" if fight.call.is_knockout else "Out of cards!"
        for place, fighter in fight.fighters():
            if place in fight.just_out:
                yield Banner("knockout", title, f"{fighter.name} is out", place)
    if EventKind.LAST_STAND in kinds and thrower:
        yield Banner("last_stand", "Last stand", fight.thrower, thrower)
