"""Looking after the box itself: its camera, settings, self-test, pages, stick and power."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from duelstation.devices.sound import Sound
from duelstation.journal import Backups
from duelstation.screen.canvas import Canvas
from duelstation.screen.screen import Screen
from duelstation.session import (
    STOP_QUESTION,
    Callback,
    Cameras,
    Menu,
    Mode,
    Row,
    StoredGames,
    WayOut,
)
from duelstation.session.huckster.help import help_pages
from duelstation.session.settings_menu import SettingsMenu
from duelstation.session.station.camera_setup import CameraSetup
from duelstation.session.station.deck_check import DeckCheck
from duelstation.session.station.recovery import BackupOffer, SettingsOffer
from duelstation.settings import Settings
from duelstation.system.systemd import request_power

_POWER = {"poweroff": "Shut down", "reboot": "Restart"}


@dataclass(eq=False)
class StationMenu(Menu):
    cameras: Cameras
    self_test: Callable[[], Mode]
    phone_pages: Callable[[], Mode]
    stick: Callable[[], Mode]
    settings: Settings
    sound: Sound
    backups: Backups
    games: StoredGames
    way_out: WayOut
    quit: Callback | None  # None for a service, which would only be started again
    title, allows_attract = "Station", True

    def rows(self) -> Sequence[Row]:
        checks = "Buttons, cameras, sound, saving, power and heat."
        pages = "A page for the audience, and one for the organiser."
        stick = "Import a roster; save the exports, a backup or a report; restore."
        state = "on" if self.settings["web.enabled"] else "off"
        camera_setup = self.opener(CameraSetup, self.cameras, self.settings, self.sound)
        deck_check = self.opener(DeckCheck, self.cameras, self.sound)
        settings = self.opener(SettingsMenu, self.settings, self.sound)
        help_ = self.opener(help_pages, self.settings.house_rules)
        rows = [
            Row("Camera set-up", camera_setup, note="Aim and focus the camera, and try a deck."),
            Row("Deck check", deck_check, note="Find which cards a gathered deck is missing."),
            Row("Settings", settings, note="Sound, screen, odds and video."),
            Row("Help", help_, note="Damage, conduct and safety."),
            Row("Self-test", self.opener(self.self_test), note=checks),
            Row("Phone pages", self.opener(self.phone_pages), state, pages),
            Row("USB stick", self.opener(self.stick), note=stick),
        ]
        if self.backups.offer:
            offer = self.opener(BackupOffer, self.backups, self.games)
            note = "Bring back the games from before the damage."
            rows.append(Row("Restore the backup", offer, note=note))
        if self.settings.is_on_backup:
            offer = self.opener(SettingsOffer, self.settings, self.sound)
            note = "The settings file is damaged, and its backup is in use."
            rows.append(Row("Mend the settings", offer, note=note))
        if self.quit is None:
            return [*rows, self._power_row("reboot"), self._power_row("poweroff")]
        return [*rows, self._leaving_row("Quit", STOP_QUESTION, self.quit)]

    def _power_row(self, verb: str) -> Row:
        label = _POWER[verb]
        return self._leaving_row(label, f"{label} the Pi?", self.opener(_PoweringOff, verb))

    def _leaving_row(self, label: str, question: str, action: Callback) -> Row:
        ask = partial(self.way_out.ask, label, question, action)
        return Row(label, ask, note=self.way_out.loss or "Unfinished games will wait.")


class _PoweringOff(Screen):
    """The wait for systemd, which stops the station in the usual way, so that all is saved."""

    def __init__(self, verb: str) -> None:
        self._verb = verb
        asker = ThreadPoolExecutor(1, "power")
        self._request: Future[None] = asker.submit(request_power, verb)
        asker.shutdown(wait=False)

    def tick(self) -> Hashable:
        return self._request.done()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(_POWER[self._verb])
        words = "The station will be back in a minute."
        if self._verb == "poweroff":
            words = "Wait until the screen is dark and the Pi's green light is off, then unplug it."
        if self._request.done() and (error := self._request.exception()):
            words = f"That did not work. {error}"
        canvas.paragraph(words, canvas.body.inset(60, 20), 30)
