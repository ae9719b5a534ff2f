"""What is shown after damage: the problems found at start-up, and the backups on offer."""

import logging

from duelstation.devices.buttons import Button
from duelstation.errors import in_a_row
from duelstation.session.core import Core
from duelstation.session.modes import Callback, Confirm, Control, Controls, Page, TextPages

_log = logging.getLogger(__name__)


def report_start(core: Core) -> None:
    """Opens anything that went wrong at start-up over the main menu."""
    backups = core.machine.backups
    if core.machine.gpio.problem and not core.machine.gpio.is_absent:
        core.modes.tell(core.machine.gpio.problem)
    if backups.offer and backups.is_loss_new:
        core.modes.open(BackupOffer(core))
    if core.settings.is_on_backup:
        core.modes.open(SettingsOffer(core))
    _report_problems(core, has_offer=backups.offer is not None)  # on top, so they are read first
    if edits := core.settings.edits_in_words:
        _log.warning("%s", edits)
        core.modes.tell(edits)


def _report_problems(core: Core, has_offer: bool) -> None:
    journal = core.games.journal
    problems = core.settings.problems + core.games.problems
    for problem in [*journal.losses, *problems]:
        _log.warning("%s", problem)
    damage = " ".join(journal.losses)
    if journal.set_aside_as:
        kept = f"The damaged file is kept as {journal.set_aside_as}."
        problems.insert(0, f"{damage or 'The stored games were written afresh.'} {kept}")
    elif damage and not has_offer:
        problems.insert(0, damage)
    if problems:
        # A loss that no backup can mend is told at each start, until somebody has read it.
        is_final = damage and not has_offer
        core.modes.open(_Problems(problems, journal.forget_losses if is_final else None))


def recovery_warnings(core: Core) -> list[str]:
    """For the status line and the organiser's page, until an offer has been answered."""
    has_offer = core.machine.backups.offer is not None
    due = {
        "Stored data was lost: see Station": has_offer and core.games.journal.losses,
        "The settings are damaged: see Station": core.settings.is_on_backup,
    }
    return [warning for warning, applies in due.items() if applies]


class _Problems(TextPages):
    def __init__(self, problems: list[str], when_read: Callback | None) -> None:
        pages = ["\n\n".join(problems[n : n + 3]) for n in range(0, len(problems), 3)]
        super().__init__([Page("Before you start", text) for text in pages])
        self._when_read = when_read

    def on_close(self) -> None:
        if self._when_read:
            self._when_read()


class BackupOffer(Confirm):
    def __init__(self, core: Core) -> None:
        self._backups = core.machine.backups
        self._games = core.games
        offer = self._backups.offer
        assert offer is not None
        since = "Anything played since the damage is kept too."
        question = f"Restore the backup? It has {in_a_row(offer.holdings)}. {since}"
        loss = core.games.journal.losses[-1:]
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
            self.stack.open(TextPages([Page("Check this", words)]))

    def _give_up(self) -> None:
        self.close()
        self._backups.give_up()


class SettingsOffer(Confirm):
    def __init__(self, core: Core) -> None:
        self._settings = core.settings
        ask = "Keep the settings from the newest backup? Any damaged file is set aside either way."
        super().__init__("The settings were lost", ask, core.settings.keep_backup)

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
            self.stack.tell("The pins and cameras change at the next start.")

        return choose
