"""Keeps each camera on its side, and stores what Camera set-up learns about it."""

from collections.abc import Sequence

from duelstation.devices.driver import Optics
from duelstation.devices.feed import Feed
from duelstation.devices.stands import Stand, place_feeds
from duelstation.doctor.camera import camera_names
from duelstation.settings import Settings

_SIDES = "left", "right"


def follow_cameras(feeds: Sequence[Feed], settings: Settings) -> list[str]:
    """Places the feeds as the settings remember them. Returns warnings for the status line."""
    stands = [Stand(*stand) for stand in settings.stands]
    are_sides_known = place_feeds(feeds, stands, Optics(*settings.optics))
    warnings = [
        f"{name} lacks USB bandwidth: see Camera set-up"
        for name, feed in camera_names(feeds).items()
        if feed.lacks_bandwidth
    ]
    identities = {feed.identity for feed in feeds if feed.identity}
    if len(identities) < 2 or settings.is_on_backup:  # a save would answer the offer of a backup
        return warnings
    known = [feed for feed in feeds if stands[feed.side].has_model_of(feed)]
    if known and not are_sides_known:
        return [*warnings, "Cameras moved: check left and right in Camera set-up"]
    # Twins are told apart only by the one that has stayed, so each move is noted as it is seen.
    remember_sides(known, settings)
    return warnings


def remember_sides(feeds: Sequence[Feed], settings: Settings) -> None:
    """Stores the side that each feed has now. Each stand keeps its mirror and focus."""
    for feed in feeds:
        _store(settings, feed.side, "camera", feed.identity)


def remember_cameras(feeds: Sequence[Feed], settings: Settings) -> None:
    """Stores the side, mirror and focus that each feed has now."""
    for feed in feeds:
        if feed.identity:
            _store(settings, feed.side, "camera", feed.identity)
            _store(settings, feed.side, "mirrored", feed.is_mirrored)
            _store(settings, feed.side, "webcam_focus", feed.optics.webcam_focus)


def _store(settings: Settings, side: int, name: str, value: object) -> None:
    key = f"camera.{_SIDES[side]}_{name}"
    if settings[key] != value:
        settings[key] = value
