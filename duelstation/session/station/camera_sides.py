"""Learns which camera is on the left stand and which on the right, from a card shown to each."""

from collections.abc import Hashable

from duelstation.cards import Card
from duelstation.devices.feed import Feed
from duelstation.devices.sound import Sound
from duelstation.games.spoken import FreeText
from duelstation.look import theme
from duelstation.screen.canvas import Canvas
from duelstation.screen.preview import draw_preview
from duelstation.screen.screen import Screen
from duelstation.session import CameraRequest, Cameras, Glow, Glows, Sight, remember_cameras
from duelstation.settings import Settings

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
        self._lying, self._had_new_card, self.is_shown_a_card = None, False, False


class CameraSides(Screen):
    """Nothing changes until both cameras have had their card."""

    def __init__(self, cameras: Cameras, settings: Settings, sound: Sound) -> None:
        self._cameras, self._settings, self._sound = cameras, settings, sound
        self._watches = [_Watch(feed) for feed in cameras.feeds[:2]]
        self._left: _Watch | None = None
        self._looks = self._sights = 0

    @property
    def _side(self) -> str:
        return "right" if self._left else "left"

    @property
    def _watched(self) -> _Watch:
        return self._watches[self._looks % 2]

    def on_open(self) -> None:
        self._ask()

    def lamps(self) -> Glows:
        return (Glow.OFF, Glow.YOUR_THROW) if self._left else (Glow.YOUR_THROW, Glow.OFF)

    def camera_request(self) -> CameraRequest | None:
        feed = self._watched.feed
        return CameraRequest(feed, (self, self._looks)) if feed.latest else None

    def tick(self) -> Hashable:
        watch, sight = self._watched, self._cameras.answer_to(self.camera_request())
        if sight and sight is not watch.sight:
            watch.sight, self._sights = sight, self._sights + 1
            if self._sights == _SIGHTS_A_LOOK:
                self._looks, self._sights = self._looks + 1, 0
                watch.end_look(sight)
                if self._looks % 2 == 0:
                    self._judge()
        return self._looks

    def _judge(self) -> None:
        shown = [watch for watch in self._watches if watch.is_shown_a_card]
        if self._left is None and len(shown) == 1:
            self._left = shown[0]
            for watch in self._watches:
                watch.start_again()
            self._sound.tone("lock")
            self._ask()
        elif self._left and any(watch is not self._left for watch in shown):
            self._finish()

    def _ask(self) -> None:
        self.stack.say(f"{self._side.capitalize()} side,", "Show one card.")

    def _finish(self) -> None:
        for watch in self._watches:
            watch.feed.side = 0 if watch is self._left else 1
        remember_cameras(self._cameras.feeds, self._settings)
        self._sound.tone("win")
        self._sound.speak([FreeText(_LEARNT)])
        self.stack.tell(_LEARNT)
        self.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Left and right")
        body = canvas.body
        order = f"Show one card to the camera on the {self._side.upper()} stand."
        canvas.text(order, body.strip(0, 36), 26, theme.BRASS)
        tip = "Its lamp is blinking. If nothing happens, try another card, or several."
        if all(watch.is_shown_a_card for watch in self._watches):
            tip = "Both cameras see a card. Keep it where only one can."
        canvas.text(tip, body.strip(36, 26), 18, theme.DUST)
        boxes = body.strip(68, body.h - 72).columns(2, 12)
        for watch, box in zip(self._watches, boxes, strict=True):
            sight = watch.sight if watch.feed.latest else None
            draw_preview(canvas, box.strip(0, box.h - 28), sight, watch.feed.problem or "Starting…")
            if watch is self._left:
                canvas.text("This is the left camera.", box.strip(box.h - 26, 26), 18, theme.SAGE)
