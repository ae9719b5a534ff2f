"""Learns which camera is on the left stand and which on the right, from a card shown to each."""

from collections.abc import Hashable

from duelstation.cards import Card
from duelstation.devices.feed import Feed
from duelstation.games.events import Event, EventKind
from duelstation.session.camera.cameras import CameraRequest, Sight
from duelstation.session.camera.stands import remember_cameras
from duelstation.session.core import Core
from duelstation.session.modes import Mode
from duelstation.session.view import Glow, Glows

_SIGHTS_A_LOOK = 4
_LEAST_INDEX = 0.02  # of the picture's height; cards on the floor or the far stand are smaller
_LEARNT = "Left and right are learnt."


class _Watch:
    """One camera, which is looked at by turns with the other."""

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.sight: Sight | None = None
        self.is_shown_a_card = False
        self._lying: set[Card] | None = None  # in view before anyone was asked
        self._had_new_card = False

    def end_look(self, sight: Sight) -> None:
        """A card counts as shown once two looks in a row have found a new one."""
        least = _LEAST_INDEX * sight.frame.shape[0]
        near = {seen.card for seen in sight.reading.seen if seen.index_height >= least}
        if self._lying is None:
            self._lying = near
        has_new_card = bool(near - self._lying)
        self.is_shown_a_card = has_new_card and self._had_new_card
        self._had_new_card = has_new_card

    def start_again(self) -> None:
        self._lying = None
        self._had_new_card = False
        self.is_shown_a_card = False


class CameraSides(Mode):
    """Nothing changes until both cameras have had their card."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.watches = [_Watch(feed) for feed in core.cameras.feeds[:2]]
        self.left: _Watch | None = None
        self._looks = self._sights = 0

    @property
    def side(self) -> str:
        return "right" if self.left else "left"

    @property
    def _watched(self) -> _Watch:
        return self.watches[self._looks % 2]

    def on_open(self) -> None:
        self._ask()

    def lamps(self) -> Glows:
        return (Glow.OFF, Glow.YOUR_THROW) if self.left else (Glow.YOUR_THROW, Glow.OFF)

    def camera_request(self) -> CameraRequest | None:
        feed = self._watched.feed
        return CameraRequest(feed, (self, self._looks)) if feed.latest else None

    def tick(self) -> Hashable:
        watch = self._watched
        sight = self._core.cameras.answer_to(self.camera_request())
        if sight and sight is not watch.sight:
            watch.sight = sight
            self._sights += 1
            if self._sights == _SIGHTS_A_LOOK:
                self._looks += 1
                self._sights = 0
                watch.end_look(sight)
                if self._looks % 2 == 0:
                    self._judge()
        return self._looks

    def _judge(self) -> None:
        shown = [watch for watch in self.watches if watch.is_shown_a_card]
        if self.left is None and len(shown) == 1:
            self.left = shown[0]
            for watch in self.watches:
                watch.start_again()
            self.stack.announce(Event(EventKind.FOUND))
            self._ask()
        elif self.left and any(watch is not self.left for watch in shown):
            self._finish()

    def _ask(self) -> None:
        self.stack.say(f"{self.side.capitalize()} side,", "Show one card.")

    def _finish(self) -> None:
        for watch in self.watches:
            watch.feed.side = 0 if watch is self.left else 1
        remember_cameras(self._core.cameras.feeds, self._core.settings)
        self.stack.read_out(_LEARNT, EventKind.COMPLETED)
        self.close()
