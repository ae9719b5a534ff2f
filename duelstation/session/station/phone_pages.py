"""Switches the phone pages on and off, and shows how to reach them."""

from collections.abc import Collection, Hashable
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.games.events import EventKind
from duelstation.games.spoken import Speech
from duelstation.session.core import Core
from duelstation.session.modes import Confirm, Control, Controls, Mode

_PIN_SECONDS = 15


class PhonePages(Mode):
    """The codes to scan. The audience watches too, so the PIN shows only when asked for."""

    def __init__(self, core: Core) -> None:
        self.core = core
        self.keys = core.machine.keys
        self._hide_pin_at = 0.0

    @property
    def is_on(self) -> bool:
        return bool(self.core.settings["web.enabled"])

    @property
    def pin(self) -> str | None:
        return self.keys.pin if self.stack.clock() < self._hide_pin_at else None

    def controls(self) -> Controls:
        controls = super().controls()
        if not self.is_on:
            return controls | {Button.HIT: Control("switch on", partial(self._switch, True))}
        controls[Button.DODGE] = Control("switch off", partial(self._switch, False))
        if self.keys.pin:
            question = "Make a new PIN? Every organiser's phone is signed out."
            renewal = self.opener(Confirm, "New PIN", question, self.keys.renew)
            controls[Button.NEXT] = Control(f"{'hide' if self.pin else 'show'} PIN", self._peek)
            controls[Button.MINUS] = Control("new PIN", renewal)
        return controls

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return (f"The phone pages are {'on' if self.is_on else 'off'}.",)

    def _switch(self, on: bool) -> None:
        self.core.settings["web.enabled"] = on
        self._hide_pin_at = 0.0

    def _peek(self) -> None:
        self._hide_pin_at = 0.0 if self.pin else self.stack.clock() + _PIN_SECONDS

    def tick(self) -> Hashable:
        pins = self.pin, self.keys.pin
        return self.core.directions.latest(), self.core.pages, pins, self.keys.phones

    def warning(self) -> str:
        if self.keys.failure:
            return f"The PIN is not saved: {self.keys.failure}."
        directions = self.core.directions.latest()
        room = directions.room if directions else None
        if room and room.taken >= room.now:
            return "The hotspot is full. To empty it: Station > This Pi > New password."
        if room and room.now < room.after_restart:
            return f"Restart the Pi to make room for {room.after_restart} phones."
        return ""
