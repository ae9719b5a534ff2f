"""What a screen is, and the services that it may use."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from duelstation._session.cameras import Ask, Sight, Watcher
from duelstation._session.stored_games import Library
from duelstation._ui.canvas import Box, Canvas
from duelstation._web.link import Link
from duelstation.devices.buttons import Button, ButtonBox, GpioButtons
from duelstation.devices.feed import Feed
from duelstation.devices.lamp import Lamp
from duelstation.devices.sound import Sound
from duelstation.journal import Backups
from duelstation.settings import Settings

BODY_BOTTOM = 398  # the status line and the buttons lie below
_TOAST_SECONDS = 6.0
T = TypeVar("T")


class Control(NamedTuple):
    """What a button does now; `held` is what holding it does."""

    label: str
    action: Callable[[], object]
    held: "Control | None" = None


Controls = dict[Button, Control]


@dataclass
class Desk:
    """The devices and stores that screens work with, and the stack of open screens."""

    settings: Settings
    library: Library
    sound: Sound
    watcher: Watcher
    feeds: list[Feed]
    thinker: Executor
    clock: Callable[[], float]
    data: Path
    box: ButtonBox
    gpio: GpioButtons
    lamp: Lamp
    backups: Backups
    link: Link
    is_service: bool
    screens: list["Screen"] = field(default_factory=list)
    running: bool = True
    frames: int = 0  # pictures drawn
    inputs: int = 0  # presses, keys and clicks taken
    _toast: tuple[str, float] = ("", 0.0)

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)

    def close(self, screen: "Screen") -> None:
        """Close a screen and all above it. The main menu stays."""
        while screen in self.screens[1:]:
            self.screens.pop().on_close()

    def back_to(self, screen: "Screen") -> None:
        while screen in self.screens[:-1]:
            self.close(self.screens[-1])

    def go_home(self) -> None:
        self.back_to(self.screens[0])

    def stop(self) -> None:
        self.running = False

    def tell(self, message: str) -> None:
        self._toast = message, self.clock() + _TOAST_SECONDS

    @property
    def toast(self) -> str:
        return self._toast[0] if self.clock() < self._toast[1] else ""

    def feed(self, side: int = 0) -> Feed | None:
        """The working camera for a side: its own, or else whichever there is."""
        feeds = self.feeds[side : side + 1] + self.feeds
        return next((feed for feed in feeds if feed.latest is not None), None)


class Screen:
    title = ""
    takes_text = False  # whether letter keys type rather than press buttons

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def controls(self) -> Controls:
        return {Button.BACK: self.back()}

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)

    def ask(self) -> Ask | None:
        """What this screen wants of the camera."""
        return None

    def tick(self) -> Hashable:
        """Runs on every turn of the loop. The screen is redrawn when the result changes."""
        return None

    def warning(self) -> str:
        return ""

    def is_saving(self) -> bool:
        """Whether a new state is waiting for its commit before it shows."""
        return False

    def lights_lamp(self) -> bool:
        return False

    def type(self, text: str) -> None:
        """Characters from a keyboard; a backspace is one of them if the screen takes text."""

    def on_close(self) -> None:
        pass

    def close(self) -> None:
        self.desk.close(self)

    def back(self, label: str = "back", action: Callable[[], object] | None = None) -> Control:
        return Control(label, action or self.close, Control("menu", self.open_menu))

    def open_menu(self) -> None:
        self.desk.go_home()

    def sight(self) -> Sight | None:
        """The camera's answer to what this screen is asking now; older answers are dropped."""
        sight = self.desk.watcher.sight
        return sight if sight and sight.ask == self.ask() else None

    @staticmethod
    def body(canvas: Canvas) -> Box:
        return Box(20, 74, canvas.area.w - 40, BODY_BOTTOM - 74)


class Later(Generic[T]):
    """A slow answer, worked out off the screen's thread and only for the latest question."""

    def __init__(self, desk: Desk, work: Callable[..., T]) -> None:
        self._thinker, self._work = desk.thinker, work
        self._question: tuple[object, ...] | None = None
        self._answer: Future[T] | None = None

    def __call__(self, *question: object) -> T | None:
        if self._answer is None or question != self._question:
            if self._answer:
                self._answer.cancel()
            self._question, self._answer = question, self._thinker.submit(self._work, *question)
        return self._answer.result() if self._answer.done() else None
