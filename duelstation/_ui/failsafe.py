"""After a bug in any screen: log it, and get back to the same game."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from duelstation._session.match import Match
from duelstation._ui.match_screen import MatchScreen
from duelstation._ui.screen import Control, Controls, Desk
from duelstation._ui.widgets import Menu, Row
from duelstation.devices.buttons import Button
from duelstation.record import UNDO, Action

_log = logging.getLogger(__name__)


class Failsafe:
    """A first fault rebuilds the game's screen. If that cannot be drawn either, a plain one asks
    what to do. If even that fails the error is raised, and the service restarts the station.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.faults = self._in_a_row = 0

    def all_is_well(self) -> None:
        self._in_a_row = 0

    def recover(self, error: Exception, was_drawing: bool) -> None:
        desk = self._desk
        top = desk.screens[-1]
        _log.error("A fault in %s.", type(top).__name__, exc_info=error)
        if was_drawing and isinstance(top, _Stuck):
            raise error
        self.faults += 1
        self._in_a_row += was_drawing
        game = next((s for s in reversed(desk.screens) if isinstance(s, MatchScreen)), None)
        # Set-up screens under a game go too, but a fight under a skill check stays.
        kept = [s for s in desk.screens[1:] if isinstance(s, MatchScreen) and s is not game]
        for screen in desk.screens[1:]:
            if screen not in kept:
                with suppress(Exception):
                    screen.on_close()
        desk.screens[1:] = kept
        if self._in_a_row < 2:
            with suppress(Exception):
                if game:
                    desk.open(type(game)(desk, game.match))
                desk.tell("Something went wrong, and is in the log. Nothing was lost.")
                return
        desk.open(_Stuck(desk, game))


class _Stuck(Menu):
    title = "Something went wrong"

    def __init__(self, desk: Desk, game: MatchScreen | None) -> None:
        super().__init__(desk)
        self._game = game

    def rows(self) -> Sequence[Row]:
        desk, note = self.desk, "This screen cannot be shown. The details are in the log."
        rows = [Row("Try again", self._try_again, note=note)]
        if self._game and self._game.match.latest.standing:
            rows.append(Row("Undo, and try again", self._undo, note="Takes back the last action."))
        if self._game:
            rows.append(Row("Main menu", desk.go_home, note="The game waits there."))
        stuck = self._game.match if self._game else next(reversed(desk.library.waiting), None)
        if stuck:
            note = "It ends with no result, and stays in the history."
            rows.append(Row("Void the latest game", lambda: self._void(stuck), note=note))
        return [*rows, Row("Stop the station", desk.stop, note="An installed one starts again.")]

    def controls(self) -> Controls:
        return super().controls() | {Button.BACK: Control("try again", self._try_again)}

    def _try_again(self) -> None:
        self.close()
        if self._game:
            self.desk.open(type(self._game)(self.desk, self._game.match))

    def _undo(self) -> None:
        assert self._game is not None
        self._game.match.act(UNDO)
        self._game.match.skip_ahead()
        self._try_again()

    def _void(self, match: Match) -> None:
        match.act(Action("void"))
        self.desk.library.close(match)
        self.desk.go_home()
