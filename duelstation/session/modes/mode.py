"""Modes, which say what the buttons and the camera do for a while, and the stack of open ones."""

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple, ParamSpec

from duelstation.devices.buttons import Button
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Speech
from duelstation.session.camera.cameras import CameraRequest
from duelstation.session.view import Glows, Slide

_NOTICE_SECONDS = 6.0
P = ParamSpec("P")
Callback = Callable[[], object]


class Control(NamedTuple):
    """What a button does now; `held` is what holding it does."""

    label: str
    action: Callback
    held: "Control | None" = None


Controls = dict[Button, Control]
SAY_AGAIN = Control("say again", lambda: None)  # the announcer answers any press with what stands


class Mode:
    """A game in play, a question or a menu. Only the one on top of the `stack` is in force."""

    title = ""
    takes_text = False  # whether letter keys type rather than press buttons
    takes_digits = False  # the same, for a number pad's
    is_by_ear = False  # whether its voice always says what stands, and what to do next
    is_quiet = False  # whether it is never read out, as a menu is
    lapse_seconds = 20.0  # left alone over a fight for this long, it closes
    allows_attract = False  # whether the attract loop may start over it
    look = ""  # a story game's, for a mode that tells of one
    slide: Slide | None = None  # what the audience's page shows meanwhile
    stack: "ModeStack"  # set as it opens

    def controls(self) -> Controls:
        return {Button.BACK: self.back()}

    def camera_request(self) -> CameraRequest | None:
        return None

    def tick(self) -> Hashable:
        """Runs on every turn of the loop. The screen is redrawn when the result changes."""
        return None

    def warning(self) -> str:
        return ""

    def coaching(self) -> str:
        """A lesson, to show above the screen."""
        return ""

    def is_saving(self) -> bool:
        """Whether a new state is waiting for its commit before it shows."""
        return False

    def lamps(self) -> Glows | None:
        """What the lamps show, or None to leave them to the mode below."""
        return None

    def spoken_title(self) -> Speech:
        """What the voice says as this comes to the top."""
        return (self.title,)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        """What stands now, which the voice adds to whatever it has `just_said`."""
        return ()

    def on_press(self) -> None:
        """Runs before any button's action."""

    def type(self, text: str) -> None:
        """Takes characters from a keyboard; a backspace is one of them if it `takes_text`."""

    def on_open(self) -> None:
        pass

    def on_close(self) -> None:
        pass

    def close(self) -> None:
        self.stack.close(self)

    def opener(self, make: Callable[P, "Mode"], *args: P.args, **options: P.kwargs) -> Callback:
        """A callback that makes another mode, and opens it over this one."""
        return lambda: self.stack.open(make(*args, **options))

    def passed_on(self, control: Control) -> Control:
        """A control of the mode below, which closes this one first."""

        def act() -> None:
            self.close()
            control.action()

        return Control(control.label, act, control.held and self.passed_on(control.held))

    def back(self, label: str = "back", action: Callback | None = None) -> Control:
        return Control(label, action or self.close, Control("menu", self.open_menu))

    def open_menu(self) -> None:
        """Closes all that is open, but never a fight: leaving one must be chosen."""
        fights = [mode for mode in self.stack[:-1] if mode.is_by_ear]
        self.stack.back_to(fights[-1] if fights else self.stack[0])


class ModeStack(list[Mode]):
    """The open modes, with the home one first, and the notice and events that they gave."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._notice = ""
        self._notice_until = 0.0
        self.events: list[Event] = []  # not yet announced
        self.is_unseen = False  # whether there is no screen, so that all must be spoken

    @property
    def top(self) -> Mode:
        return self[-1]

    @property
    def notice(self) -> str:
        return self._notice if self.clock() < self._notice_until else ""

    def tell(self, notice: str) -> None:
        self._notice = notice
        self._notice_until = self.clock() + _NOTICE_SECONDS

    def announce(self, *events: Event) -> None:
        self.events += events
        for event in events:
            if event.notice:
                self.tell(event.notice)

    def read_out(self, notice: str, kind: EventKind = EventKind.TOLD) -> None:
        """Shows and says words that the voice has no recording of."""
        self.announce(Event(kind, notice, (FreeText(notice),)))

    def say(self, *phrases: str) -> None:
        self.announce(Event(EventKind.TOLD, speech=phrases))

    def refuse(self, phrase: str) -> None:
        self.announce(Event(EventKind.REFUSED, phrase, (phrase,)))

    def open(self, mode: Mode) -> None:
        mode.stack = self
        mode.on_open()
        self.append(mode)

    def close(self, mode: Mode) -> None:
        """Closes a mode and all above it. The home one stays."""
        while mode in self[1:]:
            self.pop().on_close()

    def back_to(self, mode: Mode) -> None:
        while mode in self[:-1]:
            self.close(self.top)

    def go_home(self) -> None:
        self.back_to(self[0])
