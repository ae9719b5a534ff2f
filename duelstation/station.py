"""Joins the devices, the session, the screen and the pages into the running station."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Protocol, Self, TypeVar

from duelstation.system import lean_pygame  # noqa: F401 (before anything else imports pygame)

# isort: split
from duelstation.devices.buttons import ButtonBox, GpioButtons
from duelstation.devices.driver import Camera, Optics
from duelstation.devices.feed import open_feeds
from duelstation.devices.lamp import Lamp
from duelstation.devices.sound import Sound
from duelstation.doctor.monitor import Devices, Monitor
from duelstation.doctor.screen_and_sound import check_screen, check_sound
from duelstation.evening import can_replay, join_evenings
from duelstation.evening.changes import Change, Receipt, answer_request
from duelstation.journal import Backups, Journal
from duelstation.look.fan import draw_fan
from duelstation.pages import PageServer
from duelstation.screen import Display, Window, announce, apply_sound_settings
from duelstation.screen.frame_timing import prepare_report
from duelstation.session import Keyboard, Machine, PagesState, Session
from duelstation.settings import Settings
from duelstation.stick.restore import finish_restore_if_able
from duelstation.system import folder
from duelstation.system.inbox import Inbox
from duelstation.system.keys import KEYS_NAME, Keys
from duelstation.system.log import logging_to
from duelstation.system.systemd import Watchdog

_TURN_SECONDS = 0.012
_IDLE_TURN_SECONDS = 0.03  # buttons and phones end the wait at once
_IDLE_AFTER = 5.0
_COMMIT_SECONDS = 0.01
_SAVE_SECONDS = 10  # that a command waits for its change to reach the disk
_THREAD_SWITCH_SECONDS = 0.001  # Python's 5 ms would be paid many times over in one redraw


class _Closable(Protocol):
    def close(self) -> None: ...


_Part = TypeVar("_Part", bound=_Closable)


class Station:
    """The whole station, for a `with` block. Its arguments override the settings."""

    def __init__(
        self,
        data: Path | None = None,
        *,
        cameras: Sequence[str | Camera] | None = None,
        size: tuple[int, int] | None = None,
        fullscreen: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        data = folder.data_folder(data)
        self._watchdog = Watchdog()
        self._awake = threading.Event()
        self._turn = threading.RLock()  # held by whichever thread is using the session
        with ExitStack() as parts:

            def own(part: _Part) -> _Part:
                return parts.enter_context(closing(part))

            parts.enter_context(folder.claim(data))
            parts.enter_context(logging_to(data / folder.LOG_NAME))
            last_words = parts.enter_context(ExitStack())  # after the journal's last try
            replaced = finish_restore_if_able(data)
            journal = own(Journal(data / folder.JOURNAL_NAME, join_evenings))
            settings_file, settings_backup = folder.settings_files(data)
            settings = own(Settings(settings_file, backup=settings_backup))
            size = size or (settings["screen.width"], settings["screen.height"])
            window = own(Window(size, fullscreen or settings["screen.fullscreen"]))

            sources = settings.camera_sources if cameras is None else cameras
            feeds = [own(feed) for feed in open_feeds(sources, Optics(*settings.optics))]
            box = ButtonBox(clock, wake=self._awake.set)
            gpio = own(GpioButtons(box, settings.button_pins))
            lamps = own(Lamp(settings.lamp_pin)), own(Lamp(settings.right_lamp_pin))
            sound = own(Sound())
            self.devices = devices = Devices(box, gpio, *lamps, sound, feeds)
            self.backups = own(Backups(journal, data / folder.BACKUPS_NAME, can_replay))
            monitor = own(Monitor(data))
            keys = own(Keys(data / KEYS_NAME))

            machine = Machine(
                box=box,
                gpio=gpio,
                lamps=lamps,
                feeds=feeds,
                backups=self.backups,
                keys=keys,
                check_sound=partial(check_sound, sound),
                check_screen=check_screen,
                draw_hand=draw_fan,
                prepare_report=prepare_report,
                is_service=self._watchdog.is_service,
            )
            self.session = session = own(Session(journal, settings, machine, clock))
            last_words.callback(session.way_out.log_loss)
            self._keyboard = Keyboard(session)
            self.display = Display(session, window, self._keyboard)
            self.pages = own(PageServer(session, keys, self.display, self._awake.set))
            session.listeners.append(partial(announce, sound, settings))
            session.warning_sources += [
                lambda: monitor.warnings,
                lambda: [] if window.has_screen else ["No screen"],
                lambda: devices.warnings(session.cameras.problem),
                self.pages.warnings,
            ]
            if replaced:
                session.modes.tell("The backup is restored.")
            own(Inbox(data, partial(answer_request, do=self._do_for_command)))
            self._parts = parts.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def run(self) -> None:
        """Runs until the user quits, or `stop` is called."""
        session = self.session
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        try:
            while session.is_running:
                self._awake.clear()
                with self._turn:
                    self._take_input()
                    if session.modes.top.is_saving():
                        # A quick commit puts a press and its result in one frame instead of two.
                        session.games.journal.flush(_COMMIT_SECONDS)
                    self._show()
                self._watchdog.ping()
                if not session.modes.top.is_saving():
                    is_idle = session.clock() - self.display.drawn_at > _IDLE_AFTER
                    self._awake.wait(_IDLE_TURN_SECONDS if is_idle else _TURN_SECONDS)
        finally:
            sys.setswitchinterval(usual)

    def stop(self) -> None:
        self.session.stop()

    def step(self) -> None:
        """One turn of the loop: take the presses, hear from the camera, and draw any change."""
        with self._turn:
            self._take_input()
            self._show()

    def _do_for_command(self, change: Change) -> Receipt:
        """Makes a command's change between two turns of the loop, so there is only one writer."""
        with self._turn:
            receipt = self.session.organiser.do(change)
        self.session.organiser.wait_until_saved(receipt, _SAVE_SECONDS)
        return receipt

    def _take_input(self) -> None:
        window = self.display.window
        for action in window.events(self.session, self._keyboard, self.devices.sound):
            self._take_presses()
            self.session.inputs += 1
            self.session.attempt(action)
        self._take_presses()
        self.pages.take_requests()
        self.session.pages = PagesState(self.pages.is_serving, self.pages.problem)

    def _take_presses(self) -> None:
        for press in self.devices.box.presses():
            self.session.attempt(partial(self.session.press, press))

    def _keep_outputs_open(self) -> None:
        now = self.session.clock()
        if self.display.window.keep_open(now):
            self.devices.sound.reopen()  # a TV's speaker is set up with its picture
        self.devices.sound.keep_open(now)
        apply_sound_settings(self.devices.sound, self.session.settings)
        self.session.modes.is_unseen = not self.display.window.has_screen

    def _show(self) -> None:
        try:
            self._keep_outputs_open()
            self.display.refresh(self.session.update())
            self.devices.box.let_be_held(self.session.buttons_with_holds())
            self.devices.sound.prepare(self.session.names_to_say())
        except Exception as error:
            self.session.failsafe.recover(error, was_drawing=True)
        self.session.away.update()  # after the lane's frame, which must not wait for it
        self.pages.publish()
