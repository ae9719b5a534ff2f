"""Camera set-up: adjusting focus and exposure, mending a mirrored picture, and a test hand."""

from collections.abc import Hashable
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.devices.driver import Optics
from duelstation.devices.feed import Feed
from duelstation.games.events import Event, EventKind
from duelstation.session.camera.cameras import CameraRequest
from duelstation.session.camera.stands import remember_cameras
from duelstation.session.core import Core
from duelstation.session.modes import Control, Controls, Mode, within
from duelstation.session.station.camera_sides import CameraSides
from duelstation.settings import SETTINGS
from duelstation.vision import WAITING_HINT, Locked, Wanted

_TEST_HAND = Wanted(5, jokers=2)
_FLIPPED = "The picture was mirrored. It is corrected now."


def _knob_label(knob: str, optics: Optics) -> str:
    if knob == "exposure":
        return f"light {optics.exposure:+}"
    if knob == "focus_cm":
        return f"focus {optics.focus_cm} cm"
    return f"focus {optics.webcam_focus or 'auto'}"


class CameraSetup(Mode):
    def __init__(self, core: Core) -> None:
        self._core = core
        self.cameras = core.cameras
        self.side = 0
        self._attempt = 0
        self._knob_place = 0
        self.verdict: Locked | None = None

    @property
    def feed(self) -> Feed | None:
        return self.cameras.feeds[self.side] if self.cameras.feeds else None

    def camera_request(self) -> CameraRequest | None:
        feed = self.feed
        moment = self, self._attempt
        if feed is None or feed.latest is None:
            return None
        return CameraRequest(feed, moment, _TEST_HAND, checks_mirror=True)

    def tick(self) -> Hashable:
        feed = self.feed
        sight = self.cameras.answer_to(self.camera_request())
        if feed and sight and sight.is_mirrored:
            self._flip(feed)
        elif sight and sight.locked:
            self.verdict = sight.locked
            self._attempt += 1
            self.cameras.dismiss()
            self.stack.announce(Event(EventKind.FOUND))
        elif sight and sight.hint not in ("", WAITING_HINT):
            self.verdict = None  # it was for other cards than these
        return self._attempt, self.verdict, len(self.cameras.feeds)

    def _flip(self, feed: Feed) -> None:
        feed.is_mirrored = not feed.is_mirrored
        remember_cameras(self.cameras.feeds, self._core.settings)
        self.cameras.forget(feed)  # all that it has seen lies the other way round now
        self._attempt += 1
        self.verdict = None
        self.stack.read_out(_FLIPPED)

    def controls(self) -> Controls:
        controls = super().controls()
        feed = self.feed
        if len(self.cameras.feeds) > 1:
            other = "left" if self.side else "right"
            controls[Button.HIT] = Control(f"{other} camera", self._switch_side)
            controls[Button.DODGE] = Control("learn sides", self._learn_sides)
        elif feed and feed.other_source:
            controls[Button.HIT] = Control("another camera", partial(self._try_another, feed))
        if feed and (knobs := feed.knobs):
            knob, next_knob = (knobs[(self._knob_place + n) % len(knobs)] for n in (0, 1))
            label = _knob_label(knob, feed.optics)
            controls[Button.PLUS] = Control(f"{label}: +", partial(self._adjust, feed, knob, 1))
            controls[Button.MINUS] = Control(f"{label}: -", partial(self._adjust, feed, knob, -1))
            if next_knob != knob:
                name = "light" if next_knob == "exposure" else "focus"
                controls[Button.NEXT] = Control(f"adjust {name}", self._switch_knob)
        return controls

    def _switch_side(self) -> None:
        self.side = 1 - self.side
        self.verdict = None

    def _try_another(self, feed: Feed) -> None:
        feed.switch_to(feed.other_source)
        self._core.settings["camera.source"] = feed.name
        self.cameras.forget(feed)
        self.verdict = None

    def _learn_sides(self) -> None:
        self.side = 0
        self.verdict = None
        self.stack.open(CameraSides(self._core))

    def _switch_knob(self) -> None:
        self._knob_place += 1

    def _adjust(self, feed: Feed, knob: str, step: int) -> None:
        settings = self._core.settings
        if knob == "webcam_focus":
            allowed = SETTINGS["camera.left_webcam_focus"].kind.values  # the right's are the same
            focus = within(allowed, feed.optics.webcam_focus + step)
            feed.optics = feed.optics._replace(webcam_focus=focus)
            remember_cameras(self.cameras.feeds, settings)
        else:
            key = f"camera.{knob}"
            stride = 5 if knob == "focus_cm" else 1
            settings[key] = within(SETTINGS[key].kind.values, settings[key] + stride * step)
