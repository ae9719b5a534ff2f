"""The durable list of actions. One thread writes it, so the screen never waits for the disk."""

import uuid
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from duelstation.journal.backup_files import CanReplay
from duelstation.journal.contents import LOSS, Contents
from duelstation.journal.loss_words import listed
from duelstation.journal.losses import words_of_losses
from duelstation.journal.writer import Writer
from duelstation.record import Action


class Journal:
    """The stored games and facts. Each write gives a ticket, and is on disk once `is_saved`.

    Writes that fail are kept in order and tried again; `failure` then names the cause.
    All is in memory too, as `contents`, and is saved again if the file is damaged under it.
    What a damaged file had lost before it was opened is told in `losses`.
    """

    stall_seconds = 3.0  # a write that has waited this long is shown as unsaved

    def __init__(self, path: Path) -> None:
        self.path, self._writer = path, Writer(path)

    @property
    def contents(self) -> Contents:
        return self._writer.contents

    @property
    def failure(self) -> str | None:
        return self._writer.failure

    @property
    def set_aside_as(self) -> Path | None:
        """Where the file was put, if it was found damaged."""
        return self._writer.set_aside_as

    @property
    def merges(self) -> int:
        """How many times older games were put before those in memory."""
        return self._writer.merges

    @property
    def is_stalled(self) -> bool:
        return self._writer.seconds_waited > self.stall_seconds

    @property
    def losses(self) -> list[str]:
        """What damage has cost, in words, until a backup is restored or it is forgotten."""
        return words_of_losses(self.contents)

    def begin(self, game: str, opening: list[Action]) -> tuple[str, int]:
        """A new game's id, and the ticket for its opening lines, which are saved as one."""
        game_id = uuid.uuid4().hex
        return game_id, self.add_game(game_id, game, [str(action) for action in opening])

    def add_game(self, game_id: str, game: str, lines: Sequence[str], closed: bool = False) -> int:
        with self.together():
            return self._writer.queue(*self.contents.add_game(game_id, game, lines, closed))

    def append(self, game_id: str, position: int, action: Action) -> int:
        with self.together():
            return self._writer.queue(*self.contents.set_line(game_id, position, str(action)))

    def close_game(self, game_id: str) -> int:
        """Stops offering a game for resuming. It stays in the history."""
        with self.together():
            return self._writer.queue(*self.contents.set_closed(game_id, True))

    def reopen_game(self, game_id: str) -> int:
        with self.together():
            return self._writer.queue(*self.contents.set_closed(game_id, False))

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> int:
        with self.together():
            return self._writer.queue(*self.contents.set_facts(kind, values))

    def forget_losses(self) -> None:
        self.set_facts(LOSS, dict.fromkeys(self.contents.facts[LOSS]))

    def restore(self, backup: Contents, can_replay: CanReplay = bool) -> str:
        """Joins a backup with what is here, and names whatever is still not as it was.

        `can_replay` helps to pick between two copies of a game.
        """
        unmended = self._writer.restore(backup, can_replay)
        return listed(self.contents, unmended) if unmended else ""

    def together(self) -> AbstractContextManager[object]:
        """A block whose writes are saved as one."""
        return self._writer.changed

    def is_saved(self, ticket: int) -> bool:
        return self._writer.is_saved(ticket)

    def flush(self, seconds: float = 5.0) -> bool:
        """Wait until everything is saved; False if it is not, after so many seconds."""
        return self._writer.flush(seconds)

    def close(self) -> None:
        self._writer.close()
