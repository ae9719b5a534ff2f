"""Plays a film to a running station a frame at a time, however slow the machine is."""

import queue
import time
from contextlib import suppress


class Projector:
    """A camera that gives each frame once, when it is handed one."""

    def __init__(self):
        self.frames = queue.Queue()
        self.last = None

    def read(self):
        # After a while the same frame comes again, or the station would take the camera for hung.
        with suppress(queue.Empty):
            self.last = self.frames.get(timeout=2)
        return self.last

    def close(self):
        pass

    def project(self, frame, cameras, number=0):
        """Gives the frame as camera `number`, and waits until the station has done with it."""
        feed = cameras.feeds[number]
        deadline = time.monotonic() + 30
        self.frames.put(frame)
        while not _is_done_with(frame, feed, cameras):
            assert time.monotonic() < deadline, "the station stopped taking frames"
            feed.hurry()
            time.sleep(0.002)


def _is_done_with(frame, feed, cameras):
    if cameras.request and cameras.request.source is feed:
        return cameras.sight is not None and cameras.sight.frame is frame
    return feed.latest is not None and feed.latest.picture is frame
