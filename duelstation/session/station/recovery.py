"""What is shown after damage: the problems found at start-up, and the backups on offer."""

import logging

from duelstation.devices.buttons import Button
from duelstation.devices.sound import Sound
from duelstation.errors import counted
from duelstation.journal import Backups
from duelstation.screen.voice import apply_sound_settings
from duelstation.session import (
    Callback,
    Confirm,
    Control,
    Controls,
    ModeStack,
    Page,
    Pages,
    StoredGames,
)
from duelstation.settings import Settings

_log = logging.getLogger(__name__)


def report_problems(
    modes: ModeStack, games: StoredGames, settings: Settings, backups: Backups
) -> None:
    journal, problems = games.journal, settings.problems + games.problems
    for problem in [*journal.losses, *problems]:
        _log.warning("%s", problem)
    damage = " ".join(journal.losses)
    if journal.set_aside_as:
        kept = f"The damaged file is kept as {journal.set_aside_as}."
        problems.insert(0, f"{damage or 'The stored games were written afresh.'} {kept}")
    elif damage and not backups.offer:
        problems.insert(0, damage)
    if problems:
        # A loss that no backup can mend is told at each start, until somebody has read it.
        is_final = damage and not backups.offer
        modes.open(_Problems(problems, journal.forget_losses if is_final else None))
    if edits := settings.edits_in_words:
        _log.warning("%s", edits)
        modes.tell(edits)


def recovery_warnings(games: StoredGames, settings: Settings, backups: Backups) -> list[str]:
    """For the status line and the organiser's page, until an offer has been answered."""
    due = {
        "Stored data was lost: see Station": backups.offer and games.journal.losses,
        "The settings are damaged: see Station": settings.is_on_backup,
    }
    return [warning for warning, applies in due.items() if applies]


class _Problems(Pages):
    def __init__(self, problems: list[str], when_read: Callback | None) -> None:
        pages = ["\n\n".join(problems[n : n + 3]) for n in range(0, len(problems), 3)]
        super().__init__([Page("Before you start", text) for text in pages])
        self._when_read = when_read

    def on_close(self) -> None:
        if self._when_read:
            self._when_read()


class BackupOffer(Confirm):
    def __init__(self, backups: Backups, games: StoredGames) -> None:
        self._backups, self._games, offer = backups, games, backups.offer
        assert offer is not None
        games_kept, players = counted(offer.games, "game"), counted(offer.players, "player")
        question = (
            f"Restore the backup? It has {games_kept} and {players}. "
            "Anything played since the damage is kept too."
        )
        loss = games.journal.losses[-1:]
        super().__init__("Stored data was lost", "\n".join([*loss, question]), self._restore)

    def controls(self) -> Controls:
        question = "Do without the backup for good? What was lost stays lost."
        give_up = self.opener(Confirm, "Are you sure?", question, self._give_up)
        later = Control("not now", self.close)
        return super().controls() | {Button.DODGE: later, Button.MINUS: Control("never", give_up)}

    def _restore(self) -> None:
        unmended = self._backups.restore()
        self._games.catch_up()
        self.stack.tell("The backup is restored.")
        if unmended:
            words = f"The backup was made before the last change to {unmended}, which is lost."
            _log.warning("%s", words)
            self.stack.open(Pages([Page("Check this", words)]))

    def _give_up(self) -> None:
        self.close()
        self._backups.give_up()


class SettingsOffer(Confirm):
    def __init__(self, settings: Settings, sound: Sound) -> None:
        self._settings, self._sound = settings, sound
        ask = "Keep the settings from the newest backup? Any damaged file is set aside either way."
        super().__init__("The settings were lost", ask, settings.keep_backup)

    def controls(self) -> Controls:
        controls = super().controls()
        controls[Button.DODGE] = Control("use defaults", self._instead(self._settings.use_defaults))
        if self._settings.is_file_readable:  # it may have been shortened on purpose
            controls[Button.MINUS] = Control("use the file", self._instead(self._settings.use_file))
        return controls

    def _instead(self, choice: Callback) -> Callback:
        def choose() -> None:
            self.close()
            choice()
            apply_sound_settings(self._sound, self._settings)
            self.stack.tell("The pins and cameras change at the next start.")

        return choose
