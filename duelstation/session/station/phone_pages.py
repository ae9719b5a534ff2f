"""Switches the phone pages on and off, and shows how to reach them."""

from collections.abc import Hashable
from functools import partial
from typing import Protocol

from duelstation.devices.buttons import Button
from duelstation.errors import counted
from duelstation.look import theme
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.qr_code import draw_directions, short_address
from duelstation.screen.screen import Screen
from duelstation.session import Confirm, Control, Controls, DirectionFinder, Directions
from duelstation.settings import Settings
from duelstation.system.keys import Keys

_PIN_SECONDS = 15
_ADVICE_HEIGHT = 74
_OFF = (
    "The pages are off.\n\nSwitched on, they show the duel, queue and standings on any phone or "
    "projector, and let an organiser with the PIN run the evening from a phone."
)


class Server(Protocol):
    """The pages' server, as far as this screen knows it."""

    keys: Keys

    @property
    def is_serving(self) -> bool: ...

    @property
    def problem(self) -> str | None: ...


class PhonePages(Screen):
    """The codes to scan. The audience watches too, so the PIN shows only when asked for."""

    def __init__(self, settings: Settings, server: Server, directions: DirectionFinder) -> None:
        self._settings, self._server, self._keys = settings, server, server.keys
        self._directions = directions
        self._hide_pin_at = 0.0

    @property
    def _is_on(self) -> bool:
        return bool(self._settings["web.enabled"])

    @property
    def _pin(self) -> str | None:
        return self._keys.pin if self.stack.clock() < self._hide_pin_at else None

    def controls(self) -> Controls:
        controls = super().controls()
        if not self._is_on:
            return controls | {Button.HIT: Control("switch on", partial(self._switch, True))}
        controls[Button.DODGE] = Control("switch off", partial(self._switch, False))
        if self._keys.pin:
            question = "Make a new PIN? Every organiser's phone is signed out."
            renewal = self.opener(Confirm, "New PIN", question, self._keys.renew)
            controls[Button.NEXT] = Control(f"{'hide' if self._pin else 'show'} PIN", self._peek)
            controls[Button.MINUS] = Control("new PIN", renewal)
        return controls

    def _switch(self, on: bool) -> None:
        self._settings["web.enabled"], self._hide_pin_at = on, 0.0

    def _peek(self) -> None:
        self._hide_pin_at = 0.0 if self._pin else self.stack.clock() + _PIN_SECONDS

    def tick(self) -> Hashable:
        server = self._server.problem, self._server.is_serving
        return self._directions.latest(), self._pin, server, self._keys.pin, self._keys.phones

    def warning(self) -> str:
        if self._keys.failure:
            return f"The PIN is not saved: {self._keys.failure}."
        directions = self._directions.latest()
        room = directions.room if directions else None
        if room and room.now < room.after_restart:
            return f"Restart the Pi to make room for {room.after_restart} phones."
        return ""

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Phone pages")
        body, server = canvas.body.strip(0, canvas.body.h - 4), self._server
        directions = self._directions.latest()
        if not (self._is_on and server.is_serving and directions):
            canvas.panel(body)
            trying = f"{server.problem}\nThe station keeps trying."
            waiting = trying if server.problem else "Starting…"
            canvas.paragraph(waiting if self._is_on else _OFF, body.inset(50, 20), 26)
            return
        *codes, side = body.columns(3 if directions.hotspot else 2, 8)
        draw_directions(canvas, directions, codes)
        advice = side.strip(0, _ADVICE_HEIGHT)
        canvas.panel(advice)
        canvas.paragraph(directions.advice, advice.inset(10, 2), 17)
        top = _ADVICE_HEIGHT + 8
        self._draw_organiser(canvas, side.strip(top, side.h - top), directions)

    def _draw_organiser(self, canvas: Canvas, box: Box, directions: Directions) -> None:
        pin, phones = self._pin, self._keys.phones
        canvas.panel(box, lit=pin is not None)
        box = box.inset(12)
        canvas.text("Organisers", box.strip(8, 28), 22, theme.BRASS, theme.POSTER)
        if directions.room:
            limit = f"Join first: only {directions.room.now} phones fit"
            canvas.text(limit, box.strip(36, 22), 17, theme.EMBER)
        canvas.paragraph("Use the link at the foot\nof the page, or open", box.strip(60, 46), 17)
        canvas.text(f"{short_address(directions)}/organiser", box.strip(106, 24), 18, theme.BRASS)
        canvas.text("PIN", box.strip(134, 20), 17, theme.DUST)
        if pin:
            canvas.text(f"{pin[:3]} {pin[3:]}", box.strip(154, 50), 48, theme.BRASS)
        else:
            canvas.text("NEXT shows it", box.strip(154, 50), 24, theme.DUST)
        signed_in = f"{counted(phones, 'phone') if phones else 'No phones'} signed in"
        canvas.text(signed_in, box.strip(box.h - 32, 22), 17, theme.DUST)
