"""Joins the buttons, cameras, games, journal, pages and screens into the running station."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Protocol, Self, TypeVar

import pygame

from duelstation._doctor.monitor import Monitor, device_warnings
from duelstation._session.cameras import Watcher
from duelstation._session.stored_games import Library
from duelstation._system.folder import (
    BACKUPS_NAME,
    JOURNAL_NAME,
    claim,
    data_folder,
    default_data_folder,
    settings_files,
)
from duelstation._system.log import logging_to
from duelstation._system.systemd import Watchdog
from duelstation._ui import chrome
from duelstation._ui.failsafe import Failsafe
from duelstation._ui.main_menu import MainMenu
from duelstation._ui.recovery import report_problems
from duelstation._ui.screen import Desk
from duelstation._ui.settings_menu import apply_sound_settings
from duelstation._ui.window import Window
from duelstation._web.link import Link
from duelstation.devices.buttons import Button, ButtonBox, GpioButtons, Press
from duelstation.devices.cameras import Camera, Optics
from duelstation.devices.feed import open_feeds
from duelstation.devices.lamp import Lamp
from duelstation.devices.sound import Sound
from duelstation.errors import DuelstationError
from duelstation.journal import Backups, Journal
from duelstation.settings import Settings

__all__ = ["Station", "default_data_folder"]

_TURN_SECONDS = 0.012
_IDLE_TURN_SECONDS, _IDLE_AFTER = 0.03, 5.0  # buttons and phones end the wait at once
_COMMIT_SECONDS = 0.01
_THREAD_SWITCH_SECONDS = 0.001  # Python's 5 ms would be paid many times over in one redraw
_FLASH_SECONDS = 0.15
_SIGHT_SECONDS = 1 / 8  # between whole redraws for the marks and hints of a new sight
_SETTINGS_RETRY_SECONDS = 2.0


class _Closable(Protocol):
    def close(self) -> None: ...


_Part = TypeVar("_Part", bound=_Closable)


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
        self._watchdog, self._awake = Watchdog(), threading.Event()
        with ExitStack() as parts:

            def own(part: _Part) -> _Part:
                return parts.enter_context(closing(part))

            parts.enter_context(claim(data))
            parts.enter_context(logging_to(data / "station.log"))
            self._journal = own(Journal(data / JOURNAL_NAME))
            settings_file, settings_backup = settings_files(data)
            settings = own(Settings(settings_file, backup=settings_backup))
            size = size or (settings["screen.width"], settings["screen.height"])
            self._window = own(Window(size, fullscreen or settings["screen.fullscreen"]))
            self._monitor = own(Monitor(data))
            box = ButtonBox(clock, wake=self._awake.set)
            self._desk = desk = Desk(
                settings=settings,
                library=Library(self._journal, clock),
                sound=own(Sound()),
                watcher=own(Watcher()),
                feeds=[
                    own(feed)
                    for feed in open_feeds(
                        settings.camera_sources if cameras is None else cameras,
                        Optics(*settings.optics),
                    )
                ],
                thinker=parts.enter_context(ThreadPoolExecutor(1, "odds")),
                clock=clock,
                data=data,
                box=box,
                gpio=own(GpioButtons(box, settings.button_pins)),
                lamp=own(Lamp(settings.lamp_pin)),
                backups=own(Backups(self._journal, data / BACKUPS_NAME)),
                link=own(Link(self._awake.set)),
                is_service=self._watchdog.is_service,
            )
            apply_sound_settings(desk)
            desk.open(MainMenu(desk))
            self._report_problems()
            self._parts = parts.pop_all()
        self._failsafe = Failsafe(desk)
        self._flash: tuple[Button | None, float] = None, 0.0
        self._drawn: object = None
        self._drawn_at, self._drawn_sight = 0.0, desk.watcher.sight
        self._retry_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def run(self) -> None:
        """Until the user quits, or `stop` is called."""
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        try:
            while self._desk.running:
                self._awake.clear()
                self._take_input()
                if self._desk.screens[-1].is_saving():
                    # A quick commit puts a press and its result in one frame instead of two.
                    self._journal.flush(_COMMIT_SECONDS)
                self._show()
                self._watchdog.ping()
                if not self._desk.screens[-1].is_saving():
                    is_idle = self._desk.clock() - self._drawn_at > _IDLE_AFTER
                    self._awake.wait(_IDLE_TURN_SECONDS if is_idle else _TURN_SECONDS)
        finally:
            sys.setswitchinterval(usual)

    def stop(self) -> None:
        self._desk.stop()

    def step(self) -> None:
        """One turn of the loop: take the presses, hear from the camera, and draw any change."""
        self._take_input()
        self._show()

    def _take_input(self) -> None:
        desk = self._desk
        desk.library.catch_up()
        for action in self._window.events(desk, desk.box):
            self._take_presses()
            desk.inputs += 1
            self._attempt(action)
        self._take_presses()
        for request in desk.link.requests(desk, self._press):
            self._attempt(request)

    def _show(self) -> None:
        desk = self._desk
        try:
            self._refresh()
        except Exception as error:
            self._drawn = None
            self._failsafe.recover(error, was_drawing=True)
        if desk.settings.failure and desk.clock() >= self._retry_at:
            self._retry_at = desk.clock() + _SETTINGS_RETRY_SECONDS
            desk.settings.retry()
        desk.link.publish(desk, self._warning())

    def _take_presses(self) -> None:
        for press in self._desk.box.presses():
            self._attempt(partial(self._press, press))

    def _press(self, press: Press) -> None:
        self._desk.inputs += 1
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
        except Exception as error:
            self._failsafe.recover(error, was_drawing=False)

    def _refresh(self) -> None:
        desk = self._desk
        screen, now = desk.screens[-1], desk.clock()
        change = screen.tick()
        desk.watcher.ask = screen.ask()
        desk.lamp.show(screen.lights_lamp())
        pressed = self._flash[0] if now < self._flash[1] else None
        warning = " · ".join(filter(None, [self._warning(), screen.warning()]))
        cameras = [(feed.latest is None, feed.problem) for feed in desk.feeds]
        picture = screen, change, pressed, desk.toast, warning, cameras
        sight = desk.watcher.sight
        sight_due = sight is not self._drawn_sight and now - self._drawn_at >= _SIGHT_SECONDS
        canvas = self._window.canvas
        if picture == self._drawn and not sight_due:
            if canvas.preview and canvas.preview.update():
                pygame.display.update(canvas.preview.area)
            return
        self._drawn, self._drawn_at, self._drawn_sight = picture, now, sight
        canvas.clear()
        screen.draw(canvas)
        chrome.draw_status(canvas, desk.toast, warning)
        show_keys = desk.gpio.problem is not None
        chrome.draw_buttons(canvas, screen.controls(), pressed, show_keys=show_keys)
        pygame.display.flip()
        desk.frames += 1
        self._failsafe.all_is_well()

    def _warning(self) -> str:
        desk, journal = self._desk, self._journal
        warnings = [*self._monitor.warnings, *device_warnings(desk)]
        if desk.library.is_failing:
            warnings.insert(0, f"UNSAVED: {journal.failure or 'the disk is slow'}. Play goes on.")
        elif desk.settings.failure:
            warnings.insert(0, f"Settings are not saved: {desk.settings.failure}.")
        elif journal.set_aside_as != self._reported_damage:
            warnings.append("The journal was damaged and set aside; all is saved again.")
        if desk.link.problem:
            warnings.append("Phone pages are down")
        return " · ".join(warnings)

    def _report_problems(self) -> None:
        desk = self._desk
        problems = desk.settings.problems + desk.library.problems
        self._reported_damage = kept = self._journal.set_aside_as
        if kept:
            problems.insert(
                0,
                f"The stored games were damaged. They are kept as {kept}, and a new file is begun.",
            )
        report_problems(desk, problems)
        if desk.gpio.problem:
            desk.tell(desk.gpio.problem)
