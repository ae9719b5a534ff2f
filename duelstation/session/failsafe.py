"""After a bug in any mode or its drawing: log it, and get back to the same game."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.record import UNDO, VOID
from duelstation.session.core import Core, CoreMenu, Match
from duelstation.session.modes import Control, Controls, Row
from duelstation.session.play.game_mode import GameMode

_log = logging.getLogger(__name__)


class Failsafe:
    """Reopens the game after a fault. If that cannot be drawn either, a menu asks what to do.

    If even that fails the error is raised, and the service restarts the station.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self.faults = self._in_a_row = 0

    def all_is_well(self) -> None:
        self._in_a_row = 0

    def recover(self, error: Exception, was_drawing: bool) -> None:
        modes = self._core.modes
        _log.error("A fault in %s.", type(modes.top).__name__, exc_info=error)
        if was_drawing and isinstance(modes.top, _StuckMenu):
            raise error
        self.faults += 1
        if was_drawing:
            self._in_a_row += 1
        # Set-up menus under a game go too, but a fight under a skill check stays.
        games = [mode for mode in modes if isinstance(mode, GameMode)]
        match = games.pop().match if games else None
        for mode in modes[1:]:
            if mode not in games:
                with suppress(Exception):
                    mode.on_close()
        modes[1:] = games
        if self._in_a_row < 2:
            with suppress(Exception):
                if match:
                    self._core.play(match)
                modes.tell("Something went wrong, and is in the log. Nothing was lost.")
                return
        modes.open(_StuckMenu(self._core, match))


@dataclass(eq=False)
class _StuckMenu(CoreMenu):
    _match: Match | None

    title = "Something went wrong"

    def rows(self) -> Sequence[Row]:
        match = self._match
        note = "This screen cannot be shown. The details are in the log."
        rows = [Row("Try again", self._try_again, note=note)]
        if match and match.latest.standing:
            undo = partial(self._undo, match)
            rows.append(Row("Undo, and try again", undo, note="Takes back the last action."))
        if match:
            rows.append(Row("Main menu", self.stack.go_home, note="The game waits there."))
        if stuck := match or next(reversed(self.core.games.at_the_lane), None):
            note = "It ends with no result, and stays in the history."
            rows.append(Row("Void the latest game", partial(self._void, stuck), note=note))
        return [
            *rows,
            Row("Stop the station", self.core.quit, note="An installed one starts again."),
        ]

    def controls(self) -> Controls:
        return super().controls() | {Button.BACK: Control("try again", self._try_again)}

    def _try_again(self) -> None:
        self.close()
        if self._match:
            self.core.play(self._match)

    def _undo(self, match: Match) -> None:
        match.act(UNDO)
        match.skip_ahead()
        self._try_again()

    def _void(self, match: Match) -> None:
        match.act(VOID)
        self.core.games.close(match)
        self.stack.go_home()
