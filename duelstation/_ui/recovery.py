"""What is shown after damage: the problems found at start-up, and the backups on offer."""

import logging

from duelstation._session import Confirm, Control, Controls, ModeStack, Page, Pages, StoredGames
from duelstation._ui.voice import apply_sound_settings
from duelstation.devices.buttons import Button
from duelstation.devices.sound import Sound
from duelstation.errors import counted
from duelstation.journal import Backups
from duelstation.settings import Settings

_log = logging.getLogger(__name__)


def report_problems(modes: ModeStack, games: StoredGames, settings: Settings) -> None:
    problems = settings.problems + games.problems
    if kept := games.journal.set_aside_as:
        damage = f"The stored games were damaged. They are kept as {kept}, and a new file is begun."
        problems.insert(0, damage)
    for problem in problems:
        _log.warning("%s", problem)
    if problems:
        pages = ["\n\n".join(problems[n : n + 3]) for n in range(0, len(problems), 3)]
        modes.open(Pages([Page("Before you start", text) for text in pages]))


class BackupOffer(Confirm):
    def __init__(self, backups: Backups, games: StoredGames) -> None:
        self._backups, self._games, offer = backups, games, backups.offer
        assert offer is not None
        games_kept, players = counted(offer.games, "game"), counted(offer.players, "player")
        question = (
            f"Restore the newest backup? It has {games_kept} and {players}. "
            "Anything played since the damage is kept too."
        )
        super().__init__("The stored games were lost", question, self._restore)

    def _restore(self) -> None:
        self._backups.restore()
        self._games.catch_up()
        self.stack.tell("The backup is restored.")


class SettingsOffer(Confirm):
    def __init__(self, settings: Settings, sound: Sound) -> None:
        self._settings, self._sound = settings, sound
        ask = "Keep the settings from the newest backup? Any damaged file is set aside either way."
        super().__init__("The settings were lost", ask, settings.keep_backup)

    def controls(self) -> Controls:
        return super().controls() | {Button.DODGE: Control("use defaults", self._use_defaults)}

    def _use_defaults(self) -> None:
        self.close()
        self._settings.use_defaults()
        apply_sound_settings(self._sound, self._settings)
        self.stack.tell("The default pins and cameras apply from the next start.")
