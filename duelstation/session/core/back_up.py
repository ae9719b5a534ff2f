"""Backing up to the stick: from its menu, or on the way out."""

from dataclasses import dataclass
from typing import NamedTuple

from duelstation.journal import Journal
from duelstation.session.core.jobs import Jobs
from duelstation.session.modes import Confirm, ModeStack
from duelstation.settings import Settings
from duelstation.stick.backup import Backup, save_backup, settings_in_use
from duelstation.stick.drive import open_stick

_AFTER_A_LOSS = (
    "Stored data was lost, and Station > Restore the backup may bring it back. "
    "Back up only what is left? It would become the stick's newest backup."
)


class Rescue(NamedTuple):
    """A backup on the stick, and the revision of the journal's contents that it holds."""

    name: str
    revision: int


@dataclass
class BackingUp:
    """It copies from memory, so that it also rescues what a failing card has not saved."""

    _modes: ModeStack
    _jobs: Jobs
    _journal: Journal
    _settings: Settings
    rescue: Rescue | None = None  # the latest backup, if it holds what the card lacked

    @property
    def is_unsaved(self) -> bool:
        """Whether the card lacks anything: a write may have failed, stalled or only just begun."""
        return not self._journal.flush(0)

    @property
    def is_needed(self) -> bool:
        """Whether the journal has changes that are neither on the card nor on the stick."""
        is_rescued = self.rescue and self.rescue.revision == self._journal.contents.revision
        return self.is_unsaved and not is_rescued

    def begin(self) -> None:
        if job := self._jobs.unseen:  # the stick does one thing at a time
            self._modes.open(job)
        elif self._journal.losses:
            self._modes.open(Confirm("Back up", _AFTER_A_LOSS, self._start))
        else:
            self._start()

    def _start(self) -> None:
        with self._journal.together():
            contents = self._journal.contents.copy()
            revision = self._journal.contents.revision
            is_rescue = self.is_unsaved

        def save() -> str:
            backup = Backup(contents, settings_in_use(self._settings))
            with open_stick() as top:
                name = save_backup(backup, top).name
            self.rescue = Rescue(name, revision) if is_rescue else None
            return f"{backup.summary} are in {name}."

        self._jobs.save("Backing up", save)
