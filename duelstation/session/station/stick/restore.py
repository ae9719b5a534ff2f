"""Restoring from the menu: choose a backup, have it checked, confirm, and start afresh."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from duelstation.errors import StorageError
from duelstation.session.core import Core, Job
from duelstation.session.modes import Controls, Pick, Row
from duelstation.stick.backup import Backup, backups_in, read_backup
from duelstation.stick.drive import open_stick
from duelstation.stick.restore import prepare_restore, read_data_folder, replaced_in
from duelstation.stick.saving import plain_errors

_CARD = "The station's card"


@dataclass
class Restoring:
    core: Core

    def choose(self) -> None:
        self.core.jobs.start("Looking for backups", self._find, self._offer)

    def _find(self) -> list[Row]:
        """The stick's backups, and what earlier restores set aside, which needs no stick."""
        with plain_errors(_CARD):
            replaced = replaced_in(self.core.data)
        undo = "What the station held before that restore."
        rows = []
        for folder in replaced:
            number = folder.name.split("-")[-1]
            rows.append(Row(f"Undo restore {number}", self._reader(_from_card, folder), note=undo))
        try:
            return self._rows_for_stick() + rows
        except StorageError as error:
            if not rows:
                raise
            return [Row("Look for a stick again", self.choose, note=str(error)), *rows]

    def _rows_for_stick(self) -> list[Row]:
        with open_stick() as top:
            folders = [Path(folder.name) for folder in backups_in(top)]
        if not folders:
            raise StorageError("There is no backup on this stick.")
        note = "It is checked first, and nothing changes until you confirm."
        rows = [Row(one.name, self._reader(_from_stick, one), note=note) for one in folders]
        return [rows[0]._replace(value="newest"), *rows[1:]]

    def _offer(self, rows: list[Row]) -> None:
        self.core.modes.open(Pick("Restore which?", rows))

    def _reader(self, read: Callable[[Path], Backup], folder: Path) -> Callable[[], None]:
        check = partial(read, folder)
        return partial(self.core.jobs.start, "Checking the backup", check, self._ask)

    def _ask(self, backup: Backup) -> None:
        question = f"Restore {backup.summary}? What the station has saved is set aside."
        self.core.way_out.ask("Restore", question, partial(self._restore, backup))

    def _restore(self, backup: Backup) -> None:
        def prepare() -> None:
            with plain_errors(_CARD):
                prepare_restore(backup, self.core.data)

        self.core.modes.open(_Preparing("Restoring", prepare, lambda _: self.core.restart()))


class _Preparing(Job[None]):
    """It cannot be left, since a game begun meanwhile would be set aside with the rest."""

    words = "The station will be back in a moment."

    def controls(self) -> Controls:
        return {}

    def open_menu(self) -> None:
        pass


def _from_stick(name: Path) -> Backup:
    with open_stick() as top:
        return read_backup(top / name)


def _from_card(folder: Path) -> Backup:
    with plain_errors(_CARD):
        return read_data_folder(folder)
