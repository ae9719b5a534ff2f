"""What a camera is asked for: a size of frame, a focus and an exposure."""

from typing import NamedTuple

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
