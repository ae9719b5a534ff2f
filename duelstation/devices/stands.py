"""Tells which camera is on which stand, from what Camera set-up learnt."""

from collections.abc import Sequence
from typing import NamedTuple

from duelstation.devices.driver import Optics
from duelstation.devices.feed import Feed


class Stand(NamedTuple):
    """What is remembered of one side's camera. `camera` is its feed's `identity`."""

    camera: str = ""
    is_mirrored: bool = False
    webcam_focus: int = 0

    def has_model_of(self, feed: Feed) -> bool:
        """Whether this is the feed's camera or its twin, in whatever socket."""
        return bool(self.camera) and _model(self.camera) == _model(feed.identity)


def place_feeds(feeds: Sequence[Feed], stands: Sequence[Stand], optics: Optics) -> bool:
    """Gives each feed its side, mirror and optics, and says whether the stands settled the sides.

    Where they fit as well either way round, the feeds keep the sides that they have.
    """
    as_they_are = sum(_likeness(feed, stands[feed.side]) for feed in feeds)
    swapped = sum(_likeness(feed, stands[1 - feed.side]) for feed in feeds)
    for feed in feeds:
        if swapped > as_they_are:
            feed.side = 1 - feed.side
        stand = stands[feed.side] if stands[feed.side].has_model_of(feed) else Stand()
        feed.is_mirrored = stand.is_mirrored
        feed.optics = optics._replace(webcam_focus=stand.webcam_focus)
    return swapped != as_they_are


def are_twins(feeds: Sequence[Feed]) -> bool:
    """Whether these are two webcams that only their sockets tell apart."""
    models = [_model(feed.identity) for feed in feeds if _socket(feed.identity)]
    return len(models) == 2 and models[0] == models[1]


def _likeness(feed: Feed, stand: Stand) -> int:
    """The model counts for more than the socket, which alone tells twins apart."""
    socket = _socket(stand.camera)
    is_same_socket = bool(socket) and socket == _socket(feed.identity)
    return 2 * stand.has_model_of(feed) + is_same_socket


def _model(identity: str) -> str:
    return identity.partition(" @ ")[0]


def _socket(identity: str) -> str:
    return identity.partition(" @ ")[2]
