"""What is shown after damage: the problems found at start-up, and the backups on offer."""

import logging

from duelstation._ui.screen import Control, Controls, Desk, Screen
from duelstation._ui.settings_menu import apply_sound_settings
from duelstation._ui.widgets import Confirm, Page, Pages
from duelstation.devices.buttons import Button

_log = logging.getLogger(__name__)


def report_problems(desk: Desk, problems: list[str]) -> None:
    """The pages lie on top, so the cause is read before any offer."""
    if desk.backups.offer and desk.backups.is_loss_new:
        desk.open(journal_offer(desk))
    if desk.settings.is_on_backup:
        desk.open(settings_offer(desk))
    for problem in problems:
        _log.warning("%s", problem)
    if problems:
        pages = ["\n\n".join(problems[n : n + 3]) for n in range(0, len(problems), 3)]
        desk.open(Pages(desk, [Page("Before you start", text) for text in pages]))


def journal_offer(desk: Desk) -> Screen:
    def restore() -> None:
        desk.backups.restore()
        desk.library.catch_up()
        desk.tell("The backup is restored.")

    assert desk.backups.offer is not None
    _, games, players = desk.backups.offer
    question = (
        f"Restore the newest backup? It has {games} game{'s' * (games != 1)} and "
        f"{players} player{'s' * (players != 1)}. Anything played since the damage is kept too."
    )
    return Confirm(desk, "The stored games were lost", question, restore)


def settings_offer(desk: Desk) -> Screen:
    return _SettingsOffer(
        desk,
        "The settings were lost",
        "Keep the settings from the newest backup? Any damaged file is set aside either way.",
        desk.settings.keep_backup,
    )


class _SettingsOffer(Confirm):
    def controls(self) -> Controls:
        return super().controls() | {Button.DODGE: Control("use defaults", self._use_defaults)}

    def _use_defaults(self) -> None:
        self.close()
        self.desk.settings.use_defaults()
        apply_sound_settings(self.desk)
        self.desk.tell("The default pins and cameras apply from the next start.")
