"""Looking after the box itself: its self-test, pages, backups and power."""

from collections.abc import Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from duelstation._system.systemd import request_power
from duelstation._ui.canvas import Canvas
from duelstation._ui.phone_pages import PhonePages
from duelstation._ui.recovery import journal_offer, settings_offer
from duelstation._ui.screen import Desk, Screen
from duelstation._ui.self_test import SelfTest
from duelstation._ui.widgets import Confirm, Menu, Row
from duelstation.errors import DuelstationError

_POWER = {"poweroff": "Shut down", "reboot": "Restart"}


class StationMenu(Menu):
    title = "Station"

    def rows(self) -> Sequence[Row]:
        desk = self.desk
        rows = [
            self.door("Self-test", SelfTest, "Buttons, cameras, sound, saving, power and heat."),
            self.door(
                "Phone pages",
                PhonePages,
                "A page for the audience, and one for the organiser.",
                "on" if desk.settings["web.enabled"] else "off",
            ),
        ]
        if desk.backups.offer:
            note = "Bring back the games from before the damage."
            rows.append(self.door("Restore the backup", journal_offer, note))
        if desk.settings.is_on_backup:
            note = "The settings file is damaged, and its backup is in use."
            rows.append(self.door("Mend the settings", settings_offer, note))
        return [*rows, power_row(self, "reboot"), power_row(self, "poweroff")]


def power_row(menu: Menu, verb: str) -> Row:
    note = "Unfinished games will wait." if menu.desk.is_service else "For an installed Pi only."
    return menu.door(_POWER[verb], partial(_confirm_power, verb=verb), note)


def _confirm_power(desk: Desk, verb: str) -> Screen:
    # Anywhere else this would switch off somebody's laptop.
    if not desk.is_service:
        raise DuelstationError("Only a station that was installed as a service can do that.")
    unsaved = "\nThe latest actions are NOT SAVED, and will be lost." * desk.library.is_failing
    question = f"{_POWER[verb]} the Pi?{unsaved}"
    return Confirm(desk, _POWER[verb], question, lambda: desk.open(_PoweringOff(desk, verb)))


class _PoweringOff(Screen):
    """systemd stops the station in the usual way, which saves everything first."""

    def __init__(self, desk: Desk, verb: str) -> None:
        super().__init__(desk)
        self.title, self._verb = _POWER[verb], verb
        asker = ThreadPoolExecutor(1, "power")
        self._request: Future[None] = asker.submit(request_power, verb)
        asker.shutdown(wait=False)

    def tick(self) -> Hashable:
        return self._request.done()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        words = "The station will be back in a minute."
        if self._verb == "poweroff":
            words = "Wait until the screen is dark and the Pi's green light is off, then unplug it."
        if self._request.done() and (error := self._request.exception()):
            words = f"That did not work. {error}"
        canvas.paragraph(words, self.body(canvas).inset(60, 20), 30)
