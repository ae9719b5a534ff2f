"""Joins the buttons, cameras, games, journal and screens into the running station."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Self

import pygame

from duelstation._folder import JOURNAL_NAME, claim, data_folder, default_data_folder
from duelstation._library import Library
from duelstation._systemd import Watchdog
from duelstation._ui import chrome
from duelstation._ui.main_menu import MainMenu
from duelstation._ui.screen import Desk
from duelstation._ui.settings_menu import apply_sound_settings
from duelstation._ui.widgets import Page, Pages
from duelstation._ui.window import Window
from duelstation._watcher import Watcher
from duelstation.devices._feed import Feed
from duelstation.devices.buttons import Button, ButtonBox, GpioButtons, Press
from duelstation.devices.cameras import Camera, Optics, open_camera
from duelstation.devices.lamp import Lamp
from duelstation.devices.sound import Sound
from duelstation.errors import DuelstationError
from duelstation.journal import Journal
from duelstation.settings import Settings

__all__ = ["Station", "default_data_folder"]

_TURN_SECONDS = 0.012
_FLASH_SECONDS = 0.15
_PREVIEW_SECONDS = 1 / 12
_log = logging.getLogger(__name__)


class Station:
    """Use it in a `with` block. `cameras`, `size` and `fullscreen` override the settings."""

    def __init__(
        self,
        data: Path | None = None,
        *,
        cameras: Sequence[str | Camera] | None = None,
        size: tuple[int, int] | None = None,
        fullscreen: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        data = data_folder(data)
        self._watchdog = Watchdog()
        with ExitStack() as parts:
            parts.enter_context(claim(data))
            self._journal = parts.enter_context(closing(Journal(data / JOURNAL_NAME)))
            settings = parts.enter_context(closing(Settings(data / "settings.toml")))
            size = size or (settings["screen.width"], settings["screen.height"])
            self._window = parts.enter_context(
                closing(Window(size, fullscreen or settings["screen.fullscreen"]))
            )
            self._box = ButtonBox(clock)
            self._gpio = parts.enter_context(closing(GpioButtons(self._box, settings.button_pins)))
            self._desk = Desk(
                settings,
                Library(self._journal, clock),
                parts.enter_context(closing(Sound())),
                parts.enter_context(closing(Watcher())),
                [parts.enter_context(closing(feed)) for feed in _feeds(cameras, settings)],
                parts.enter_context(ThreadPoolExecutor(1, "odds")),
                clock,
                data,
                self._box,
                self._gpio,
                parts.enter_context(closing(Lamp(settings.lamp_pin))),
            )
            apply_sound_settings(self._desk)
            self._desk.open(MainMenu(self._desk))
            self._report_problems()
            self._parts = parts.pop_all()
        self._flash: tuple[Button | None, float] = None, 0.0
        self._drawn: object = None
        self._drawn_at, self._drawn_sight = 0.0, self._desk.watcher.sight

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def run(self) -> None:
        """Until the user quits, or `stop` is called."""
        while self._desk.running:
            self.step()
            self._watchdog.ping()
            time.sleep(_TURN_SECONDS)

    def stop(self) -> None:
        self._desk.running = False

    def step(self) -> None:
        """One turn of the loop: take the presses, hear from the camera, and draw any change."""
        for action in self._window.events(self._desk, self._box):
            self._take_presses()
            self._attempt(action)
        self._take_presses()
        self._refresh()

    def _take_presses(self) -> None:
        for press in self._box.presses():
            self._attempt(partial(self._press, press))

    def _press(self, press: Press) -> None:
        self._flash = press.button, self._desk.clock() + _FLASH_SECONDS
        control = self._desk.screens[-1].controls().get(press.button)
        if control:
            self._desk.sound.tone("press")
            (control.held if press.held and control.held else control).action()

    def _attempt(self, action: Callable[[], object]) -> None:
        self._drawn = None
        try:
            action()
        except DuelstationError as error:
            self._desk.tell(str(error))
            self._desk.sound.tone("refuse")

    def _refresh(self) -> None:
        desk = self._desk
        screen, now = desk.screens[-1], desk.clock()
        change = screen.tick()
        desk.watcher.ask = screen.ask()
        desk.lamp.show(screen.lights_lamp())
        pressed = self._flash[0] if now < self._flash[1] else None
        warning = self._warning() or screen.warning()
        cameras = [(feed.latest is None, feed.problem) for feed in desk.feeds]
        picture = screen, change, pressed, desk.toast, warning, cameras
        sight = desk.watcher.sight
        preview_due = sight is not self._drawn_sight and now - self._drawn_at >= _PREVIEW_SECONDS
        if picture == self._drawn and not preview_due:
            return
        self._drawn, self._drawn_at, self._drawn_sight = picture, now, sight
        canvas = self._window.canvas
        canvas.clear()
        screen.draw(canvas)
        chrome.draw_status(canvas, desk.toast, warning)
        chrome.draw_buttons(
            canvas, screen.controls(), pressed, show_keys=self._gpio.problem is not None
        )
        pygame.display.flip()

    def _warning(self) -> str:
        if self._journal.failure:
            return f"UNSAVED: {self._journal.failure}. Play goes on."
        if self._desk.settings.failure:
            return f"Settings are not saved: {self._desk.settings.failure}."
        if self._journal.set_aside_as != self._reported_damage:
            return "The stored games were damaged and set aside. Games in play are saved again."
        return self._desk.watcher.problem or ""

    def _report_problems(self) -> None:
        desk = self._desk
        problems = desk.settings.problems + desk.library.problems
        self._reported_damage = kept = self._journal.set_aside_as
        if kept:
            problems.insert(
                0,
                f"The stored games were damaged. They are kept as {kept}, and a new file is begun.",
            )
        for problem in problems:
            _log.warning("%s", problem)
        if problems:
            pages = ["\n\n".join(problems[n : n + 3]) for n in range(0, len(problems), 3)]
            desk.open(Pages(desk, [Page("Before you start", text) for text in pages]))
        if self._gpio.problem:
            desk.tell(self._gpio.problem)


def _feeds(cameras: Sequence[str | Camera] | None, settings: Settings) -> list[Feed]:
    def opener(camera: str | Camera) -> Callable[[Optics], Camera]:
        return partial(open_camera, camera) if isinstance(camera, str) else lambda _: camera

    optics = Optics(*(settings[f"camera.{name}"] for name in Optics._fields))
    if cameras is None:
        cameras = settings["camera.source"], settings["camera.right_source"]
    return [
        Feed(opener(camera), optics)
        for camera in cameras
        if str(camera).lower() not in ("", "none")
    ]
