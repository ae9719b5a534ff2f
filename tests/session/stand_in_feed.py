"""A camera's feed with no camera and no thread."""

from dataclasses import dataclass

from duelstation.devices.driver import Optics
from duelstation.devices.feed import Frame


@dataclass(eq=False)
class StandInFeed:
    """Its `latest` frame is whatever the test sets."""

    latest: Frame | None
    side: int = 0
    identity = ""
    optics = Optics()
    is_absent = is_mirrored = lacks_bandwidth = False

    def latest_since(self, moment):
        return self.latest

    def hurry(self):
        pass
