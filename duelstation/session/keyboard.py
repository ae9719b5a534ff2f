"""Whatever sends keys: a keyboard, a number pad or a presenter, which all look the same here."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from duelstation.devices.buttons import Button, Press
from duelstation.devices.contact import HOLD_SECONDS
from duelstation.devices.keymap import (
    HOLD,
    KEYBOARD,
    PAD,
    LearntKeys,
    from_lines,
    in_menus,
    label_of,
)
from duelstation.games.events import Event, EventKind
from duelstation.session.attract import Attract
from duelstation.session.modes import Callback, Menu, Mode
from duelstation.session.session import Session
from duelstation.session.station.key_learning import KeyLearning

Actions = Iterator[Callback]
_BURST_SECONDS = 0.12  # keys that come closer than this are sent by one button, such as "000"
_OFFER_SECONDS = 8.0
_OFFER = "Press that key again to set it up."
_USUAL = KEYBOARD | PAD
_LAPTOPS_OWN = "audio", "volume", "mute", "brightness", "kbd", "printscreen"
_parsed = lru_cache(1)(from_lines)


class _Timed(NamedTuple):
    """A key that is down, and is yet to prove short or long."""

    name: str
    since: float


class Keyboard:
    """Turns keys into presses, typing, or answers to the learning of keys.

    Presses go to the button box. Its methods yield whatever else the user asked for.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._box = session.machine.box
        self._pressing: dict[str, Button] = {}
        self._timed: dict[str, _Timed] = {}
        self._last_key = ""
        self._last_at = -math.inf
        self._untyped = ""  # the character of a key that has served as a button
        self._is_typing = False  # letters, which prove that there is a keyboard
        self._has_typed = False  # anything, since the last press
        self._offered = ""
        self._offered_at = -math.inf
        self._usual_in_use: dict[str, Button] | None = None
        self._is_learnt_in_use = True

    @property
    def _learnt(self) -> LearntKeys:
        keys = _parsed(tuple(self._session.settings["keys.learnt"]))
        return in_menus(keys) if isinstance(self._session.modes.top, Menu) else keys

    def labels(self) -> dict[Button, str]:
        """A key for each button, on whichever device was used last."""
        top = self._session.modes.top
        if isinstance(top, KeyLearning):  # the keys then mean something else
            return {}
        learnt = self._learnt
        device = self._usual_in_use or self._likely_device()
        free = [key for key in device if key not in learnt and not self._types(key, top)]
        usual = [(key, device[key]) for key in free]
        own = [
            (key, meaning.button)
            for key, meaning in learnt.items()
            if not meaning.held and self._is_learnt(key, top)
        ]
        keys = own if own and self._is_learnt_in_use else usual + own
        return {button: label_of(key) for key, button in reversed(keys)}

    def wants(self, key: str) -> bool:
        """Whether a key that the window has a use for is a button, or is being made one."""
        top = self._session.modes.top
        return isinstance(top, KeyLearning) or self._is_learnt(key, top)

    def down(self, key: str, name: str) -> Actions:
        """Its `name` has any modifiers too, like "shift+f5"."""
        now = self._session.clock()
        mode = self._session.modes.top
        plain = name.removeprefix("shift+")
        is_burst = now - self._last_at < _BURST_SECONDS
        is_extra_zero = is_burst and key == self._last_key and key in ("0", "pad 0")
        self._last_key = key
        self._last_at = now
        self._untyped = ""
        self._is_typing &= mode.takes_text
        self._has_typed &= mode.takes_text or mode.takes_digits
        if isinstance(mode, KeyLearning) and mode.gives_way_to(name):
            mode.close()
            mode = self._session.modes.top
        if isinstance(mode, KeyLearning):
            if not is_burst:
                self._timed[key] = _Timed(name, now)
        elif self._types(name, mode):
            self._has_typed = True
            self._is_typing |= len(key) == 1 and key.isalpha()
            yield partial(mode.type, "\b" if key == "backspace" else "")  # the rest come as text
        elif self._is_learnt(name, mode) or plain in _USUAL:
            self._untyped = _character(key)
            if not is_extra_zero:
                self._press(key, name, mode)
        elif plain == "escape":
            yield mode.open_menu
        elif plain == key and not (is_burst or key.startswith(_LAPTOPS_OWN)):
            yield partial(self._offer_learning, key)

    def up(self, key: str) -> Actions:
        if _character(key) == self._untyped:
            self._untyped = ""
        if key in self._pressing:
            self._box.edge(self._pressing.pop(key), False)
        yield from self.holds()
        if key in self._timed:
            yield from self._stroke(self._timed.pop(key).name)

    def holds(self) -> Actions:
        """What the passing of time alone decides."""
        for key, timed in list(self._timed.items()):
            if self._session.clock() - timed.since >= HOLD_SECONDS:
                del self._timed[key]
                yield from self._stroke(HOLD + timed.name)

    def text(self, text: str) -> Actions:
        as_named = text.lower().replace(",", ".")  # a pad's dot types a comma in some countries
        if as_named != self._untyped.replace(",", "."):
            yield partial(self._session.modes.top.type, text)

    def _likely_device(self) -> dict[str, Button]:
        """A laptop has a keyboard, and a Pi a number pad unless it has wired buttons."""
        if self._session.machine.gpio.problem:
            return KEYBOARD
        return {} if any(map(self._box.wired_strokes, Button)) else PAD

    def _is_learnt(self, name: str, mode: Mode) -> bool:
        """Once a letter has been typed there is a keyboard, and its keys are its own again."""
        if self._is_typing and (len(name) == 1 or name in KEYBOARD):
            return False
        if mode.takes_text and name == "backspace":
            return False
        return name in self._learnt or HOLD + name in self._learnt

    def _types(self, name: str, mode: Mode) -> bool:
        """A learnt key does not, since its device may have no other way out."""
        key = name.removeprefix("shift+")
        if self._is_learnt(name, mode):
            return False
        if key in PAD and not self._has_typed and (mode.takes_text or key == "pad 0"):
            return False  # a pad alone must be able to go back, and to pick a suggested name
        if _character(key).isdigit():
            return mode.takes_text or mode.takes_digits
        return mode.takes_text and (len(key) == 1 or key in ("space", "backspace"))

    def _press(self, key: str, name: str, mode: Mode) -> None:
        self._has_typed = False
        self._is_learnt_in_use = self._is_learnt(name, mode)
        learnt = self._learnt if self._is_learnt_in_use else {}
        if not learnt and key != "backspace":  # which pads have too
            self._usual_in_use = PAD if key in PAD else KEYBOARD
        short = learnt.get(name) if learnt else Press(_USUAL[key])
        long = learnt.get(HOLD + name)
        if short and not short.held and long in (None, short._replace(held=True)):
            self._pressing[key] = short.button
            self._box.edge(short.button, True)
        elif long:
            self._timed[key] = _Timed(name, self._session.clock())
        elif short:
            self._box.press(short)

    def _stroke(self, name: str) -> Actions:
        mode = self._session.modes.top
        if isinstance(mode, KeyLearning):
            yield partial(mode.take, name)
        elif name in self._learnt:
            self._box.press(self._learnt[name])
        elif name in _USUAL:  # only its long press was learnt
            self._box.press(Press(_USUAL[name]))

    def _offer_learning(self, key: str) -> None:
        """An unknown key must come twice, and between games, so that a stray one does nothing."""
        session = self._session
        modes = session.modes
        if key.startswith("pad "):
            self._usual_in_use = PAD
        if isinstance(modes.top, Attract):
            modes.top.close()
        if session.game or modes.top.takes_text or modes.top.takes_digits:
            return
        if key == self._offered and session.clock() - self._offered_at < _OFFER_SECONDS:
            self._offered = ""
            modes.open(KeyLearning(session.settings, was_offered=True))
            return
        self._offered = key
        self._offered_at = session.clock()
        notice = "A number pad or a clicker? Press that key again to teach the station its keys."
        modes.announce(Event(EventKind.TOLD, notice, (_OFFER,)))


def _character(key: str) -> str:
    """What a key would type, if anything."""
    character = " " if key == "space" else key.removeprefix("pad ")
    return character if len(character) == 1 else ""
