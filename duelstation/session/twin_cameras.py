"""Puts right two identical webcams that have changed sides, from where a fight's hands come up.

One hand at the other stand proves nothing: it may be the idle duellist's, or the thrower may have
walked over. The cameras have changed sides only if that happens to each side in turn, while the
thrower's own camera sees no hand.
"""

import math

from duelstation.devices.feed import Feed
from duelstation.devices.stands import are_twins
from duelstation.session.camera.cameras import Sight
from duelstation.session.camera.stands import remember_sides
from duelstation.session.core import Core
from duelstation.session.huckster.fight_mode import FightMode

_LEAST_CARDS = 3  # a card or two may be anyone's
_FALLING_SECONDS = 1.0  # discards can look like a whole hand for a moment
_SAYING_SECONDS = 1.5  # before the hand is read, whose name would cut the news short
_SHOWN_SECONDS = 30.0
_SWAPPED = "The cameras were swapped."


class TwinCameras:
    """The other stand is watched only until each side has had a hand read at its own."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._identities: list[str] = []
        self._fight: FightMode | None = None
        self._read_sides: set[int] = set()
        self._crossed_sides: set[int] = set()  # whose hand came up at the other stand
        self._is_crossed_now = False
        self._no_whole_hand_at = -math.inf
        self._swap_at = math.inf
        self._shown_until = -math.inf

    def warnings(self) -> list[str]:
        if self._core.clock() < self._shown_until:
            return ["The cameras were swapped; left and right are corrected"]
        return ["Cards are at the other stand: cameras swapped?"] if self._is_crossed_now else []

    def follow(self) -> None:
        """Call it on every turn of the loop, before the camera is given its next request."""
        cameras = self._core.cameras
        if self._core.clock() >= self._swap_at:
            self._swap()
        feeds = cameras.feeds
        if (identities := [feed.identity for feed in feeds]) != self._identities:
            self._identities = identities
            self._read_sides.clear()
            self._crossed_sides.clear()
            self._swap_at = math.inf
        self._is_crossed_now = False
        cameras.other_stand = self._follow_fight(feeds) if are_twins(feeds) else None

    def _follow_fight(self, feeds: list[Feed]) -> Feed | None:
        """Weighs what the cameras have seen, and gives the one to glance at, if any."""
        fight = self._core.modes.top
        if not isinstance(fight, FightMode) or self._core.settings.is_on_backup:
            return None  # a save would answer the offer of a backup
        if fight is not self._fight:
            self._fight = fight
            self._crossed_sides.clear()
        if fight.prompt.hand and not fight.prompt.hand.cards:  # the referee had to step to it
            self._read_sides.clear()
        request = self._core.cameras.request
        if not (request and request.wanted and all(feed.latest for feed in feeds)):
            return None
        side = next((feed.side for feed in feeds if feed is request.source), None)
        if side is None or fight.calls.question:  # the next thrower may well be showing by now
            return None
        if sight := self._core.cameras.answer_to(request):
            self._is_crossed_now = sight.is_hand_at_other_stand
            if request.wanted.cards >= _LEAST_CARDS:
                self._weigh(sight, side, feeds)
        return None if len(self._read_sides) == 2 else feeds[1 - side]

    def _weigh(self, sight: Sight, side: int, feeds: list[Feed]) -> None:
        now = self._core.clock()
        if not sight.has_whole_hand:
            self._no_whole_hand_at = now
        if sight.locked:
            self._crossed_sides.clear()
            self._swap_at = math.inf
            self._read_sides.add(side)
            if len(self._read_sides) == 2:
                remember_sides(feeds, self._core.settings)
        elif now - self._no_whole_hand_at > _FALLING_SECONDS:  # one that the camera cannot read
            self._crossed_sides.clear()
        elif sight.is_hand_at_other_stand and side not in self._crossed_sides:
            self._crossed_sides.add(side)
            if len(self._crossed_sides) == 2:
                self._swap_at = now + _SAYING_SECONDS
                self._core.modes.read_out(_SWAPPED)

    def _swap(self) -> None:
        feeds = self._core.cameras.feeds
        for feed in feeds:
            feed.side = 1 - feed.side
        remember_sides(feeds, self._core.settings)
        self._shown_until = self._core.clock() + _SHOWN_SECONDS
        self._core.cameras.request = None  # what it answered was asked of the wrong stand
