"""The durable list of actions. One thread writes it, so the screen never waits for the disk."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from duelstation.journal.contents import LOSS
from duelstation.journal.losses import words_of_losses
from duelstation.journal.writer import Writer
from duelstation.record import Action


class Journal(Writer):
    """The stored games and facts. Each write gives a ticket, and is on disk once `is_saved`.

    All is in memory too, as `contents`, and is saved again if the file is damaged under it.
    What a damaged file had lost before it was opened is told in `losses`.
    """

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
            return self.queue(*self.contents.add_game(game_id, game, lines, closed))

    def append(self, game_id: str, position: int, action: Action) -> int:
        with self.together():
            return self.queue(*self.contents.set_line(game_id, position, str(action)))

    def close_game(self, game_id: str) -> int:
        """Stops offering a game for resuming. It stays in the history."""
        with self.together():
            return self.queue(*self.contents.set_closed(game_id, True))

    def reopen_game(self, game_id: str) -> int:
        with self.together():
            return self.queue(*self.contents.set_closed(game_id, False))

    def set_facts(self, kind: str, values: Mapping[str, Any]) -> int:
        with self.together():
            return self.queue(*self.contents.set_facts(kind, values))

    def forget_losses(self) -> None:
        self.set_facts(LOSS, dict.fromkeys(self.contents.facts[LOSS]))
