"""Looking after the box itself: its camera, packs, settings, checks, pages, keys and power."""

from collections.abc import Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from duelstation.session.core import STOP_QUESTION, CoreMenu
from duelstation.session.huckster.help import help_pages
from duelstation.session.modes import Callback, Row, Wait
from duelstation.session.settings_menu import on_or_off, settings_row
from duelstation.session.station.camera_setup import CameraSetup
from duelstation.session.station.deck_check import whose_deck
from duelstation.session.station.key_learning import KeysMenu
from duelstation.session.station.packs import PacksMenu
from duelstation.session.station.phone_pages import PhonePages
from duelstation.session.station.recovery import BackupOffer, SettingsOffer
from duelstation.session.station.self_test import SelfTest
from duelstation.session.station.stick.menu import StickMenu
from duelstation.session.station.this_pi import this_pi_row
from duelstation.system.systemd import request_power

_POWER = {"poweroff": "Shut down", "reboot": "Restart"}
_MEANWHILE = {
    "poweroff": "Wait until the screen is dark and the Pi's green light is off, then unplug it.",
    "reboot": "The station will be back in a minute.",
}


class StationMenu(CoreMenu):
    title = "Station"
    allows_attract = True

    def rows(self) -> Sequence[Row]:
        core = self.core
        camera = "Aim and focus the camera, and try a deck."
        deck = "Find which cards a gathered deck is missing."
        help_ = self.opener(help_pages, core.settings.house_rules)
        checks = "Buttons, cameras, sound, saving, power and heat."
        pages = "A page for the audience, and one for the organiser."
        stick = "Import a roster; save the exports, a backup or a report; restore."
        rows = [
            Row("Camera set-up", self.to(CameraSetup), note=camera),
            Row("Deck check", self.to(whose_deck), note=deck),
            Row("Packs", self.to(PacksMenu), note="Teach the camera Tarot, or any other pack."),
            settings_row(core),
            Row("Help", help_, note="Damage, conduct and safety."),
            Row("Self-test", self.to(SelfTest), note=checks),
            Row("Phone pages", self.to(PhonePages), on_or_off(core.settings["web.enabled"]), pages),
            Row("USB stick", self.to(StickMenu), note=stick),
            Row("Keys", self.to(KeysMenu), note="Use a number pad or a clicker as the buttons."),
        ]
        if core.machine.backups.offer:
            note = "Bring back the games from before the damage."
            rows.append(Row("Restore the backup", self.to(BackupOffer), note=note))
        if core.settings.is_on_backup:
            note = "The settings file is damaged, and its backup is in use."
            rows.append(Row("Mend the settings", self.to(SettingsOffer), note=note))
        if core.machine.is_service:
            return [
                *rows,
                this_pi_row(core),
                self._power_row("reboot"),
                self._power_row("poweroff"),
            ]
        return [*rows, self._leaving_row("Quit", STOP_QUESTION, core.stop)]

    def _power_row(self, verb: str) -> Row:
        label = _POWER[verb]
        return self._leaving_row(label, f"{label} the Pi?", self.opener(_PoweringOff, verb))

    def _leaving_row(self, label: str, question: str, action: Callback) -> Row:
        ask = partial(self.core.way_out.ask, label, question, action)
        return Row(label, ask, note=self.core.way_out.loss or "Unfinished games will wait.")


class _PoweringOff(Wait):
    """The wait for systemd, which stops the station in the usual way, so that all is saved."""

    def __init__(self, verb: str) -> None:
        self.title = _POWER[verb]
        self.words = _MEANWHILE[verb]
        asker = ThreadPoolExecutor(1, "power")
        self._request: Future[None] = asker.submit(request_power, verb)
        asker.shutdown(wait=False)

    def tick(self) -> Hashable:
        if self._request.done() and (error := self._request.exception()):
            self.words = f"That did not work. {error}"
        return self.words
