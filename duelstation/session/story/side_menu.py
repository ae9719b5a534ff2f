"""A menu beside a story in play: the pause menu, or the rare answers under "more"."""

from collections.abc import Sequence

from duelstation.session.modes import Menu, Row


class SideMenu(Menu):
    """It stays open under whatever a row opens, so that BACK returns the way it came."""

    def __init__(self, title: str, rows: Sequence[Row]) -> None:
        self.title = title
        self._rows = rows

    def rows(self) -> Sequence[Row]:
        return self._rows
