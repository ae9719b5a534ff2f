"""The list of story games, which takes on the look of the one under the cursor."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from duelstation.games import SPECS
from duelstation.games.spec import GameSpec
from duelstation.session import Menu, Row, StoredGames


class StoryGames(Menu):
    title, allows_attract = "Story games", True

    def __init__(self, games: StoredGames, begin: Callable[[GameSpec[Any]], object]) -> None:
        self._games, self._begin = games, begin
        self._entries = {spec: entry for spec in SPECS.values() if (entry := spec.menu_entry())}

    def on_open(self) -> None:
        super().on_open()
        names = [spec.name for spec in self._entries]
        if last := next(self._games.newest_first(names), None):
            self.list.place = names.index(last.kept.game)

    def tick(self) -> Hashable:
        self.look = [*self._entries][self.list.place].look
        return self.look

    def rows(self) -> Sequence[Row]:
        unfinished = {match.spec for match in self._games.waiting if not match.latest.state.over}
        return [
            Row(
                title, partial(self._begin, spec), "unfinished" if spec in unfinished else "", blurb
            )
            for spec, (title, blurb) in self._entries.items()
        ]
