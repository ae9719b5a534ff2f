"""What every kind of camera offers the station, and what it is asked for."""

from typing import NamedTuple, Protocol

from duelstation.vision import Array

FRAME_SIZE = 1280, 720
WEBCAM_FOCUS_STEPS = 40


class Optics(NamedTuple):
    """What a camera is told about the lane. `exposure` is in half stops.

    A webcam's lens has no scale of distance, so it takes `webcam_focus` for `focus_cm`: a step
    from 1 (far) to 40 (near), or 0 to focus by itself.
    """

    focus_cm: int = 65
    exposure: int = 0
    mains_hz: int = 50
    webcam_focus: int = 0


class Camera(Protocol):
    """All that a camera needs, to be handed to `Station`."""

    def read(self) -> Array:
        """Wait for the next BGR frame; raises CameraError if none comes."""

    def close(self) -> None: ...


class CameraDriver(Camera):
    """A camera, and what it can tell a `Feed` of itself. Each kind sets only what it knows."""

    identity = ""  # tells it from other cameras
    knobs: tuple[str, ...] = ()  # the fields of `Optics` that it obeys
    exposed_at = 0.0  # on the monotonic clock, before its last frame's exposure; 0 if unknown
    lacks_bandwidth = False
    is_live = False  # a real sensor, whose picture is never quite the same twice
    is_recorded = False  # a file, which may show anything at all

    def adjust(self, optics: Optics) -> None:
        """Sets its `knobs`."""
