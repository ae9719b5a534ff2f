"""Looking after the box itself: its self-test, pages, backups and power."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from duelstation._session import Confirm, Menu, Mode, Row, StoredGames
from duelstation._system.systemd import request_power
from duelstation._ui.canvas import Canvas
from duelstation._ui.recovery import BackupOffer, SettingsOffer
from duelstation._ui.screen import Screen
from duelstation.devices.sound import Sound
from duelstation.errors import DuelstationError
from duelstation.journal import Backups
from duelstation.settings import Settings

_POWER = {"poweroff": "Shut down", "reboot": "Restart"}
_NO_SERVICE = "Only a station that was installed as a service can do that."


@dataclass(eq=False)
class StationMenu(Menu):
    self_test: Callable[[], Mode]
    phone_pages: Callable[[], Mode]
    settings: Settings
    sound: Sound
    backups: Backups
    games: StoredGames
    is_service: bool
    title = "Station"

    def rows(self) -> Sequence[Row]:
        checks = "Buttons, cameras, sound, saving, power and heat."
        pages = "A page for the audience, and one for the organiser."
        state = "on" if self.settings["web.enabled"] else "off"
        rows = [
            Row("Self-test", self.opener(self.self_test), note=checks),
            Row("Phone pages", self.opener(self.phone_pages), state, pages),
        ]
        if self.backups.offer:
            offer = self.opener(BackupOffer, self.backups, self.games)
            note = "Bring back the games from before the damage."
            rows.append(Row("Restore the backup", offer, note=note))
        if self.settings.is_on_backup:
            offer = self.opener(SettingsOffer, self.settings, self.sound)
            note = "The settings file is damaged, and its backup is in use."
            rows.append(Row("Mend the settings", offer, note=note))
        return [*rows, self.power_row(self, "reboot"), self.power_row(self, "poweroff")]

    def power_row(self, menu: Mode, verb: str) -> Row:
        """A row, for this menu or another, that asks and then has the Pi do it."""

        def confirm() -> Mode:
            # Anywhere else this would switch off somebody's laptop.
            if not self.is_service:
                raise DuelstationError(_NO_SERVICE)
            question = f"{_POWER[verb]} the Pi?"
            if self.games.is_failing:
                question += "\nThe latest actions are NOT SAVED, and will be lost."
            return Confirm(_POWER[verb], question, menu.opener(_PoweringOff, verb))

        note = "Unfinished games will wait." if self.is_service else "For an installed Pi only."
        return Row(_POWER[verb], menu.opener(confirm), note=note)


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
