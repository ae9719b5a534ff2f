"""What the station does when nobody presses anything."""

from collections.abc import Callable
from typing import Any

from duelstation.session.modes.mode import Mode, ModeStack
from duelstation.session.play.game_mode import GameMode
from duelstation.settings import Settings

_CHECK_SECONDS = 15.0  # for which a finished skill check stays over a fight


class Idleness:
    """Closes whatever was left open over a fight, and starts the attract loop between games."""

    def __init__(self, modes: ModeStack, settings: Settings, attract: Callable[[], Mode]) -> None:
        self._modes, self._settings, self._attract = modes, settings, attract
        self._activity: object = None
        self._since = 0.0

    def check(self, inputs: int, game: GameMode[Any] | None) -> None:
        modes, now = self._modes, self._modes.clock()
        activity = inputs, modes.top, game and game.match.latest
        if activity != self._activity:
            self._activity, self._since = activity, now
        idle, attract_after = now - self._since, self._settings["screen.attract_seconds"]
        if game and game.is_by_ear and modes.top is not game:
            if idle >= modes.top.lapse_seconds:
                modes.back_to(game)
        elif game and len(games := [one for one in modes if isinstance(one, GameMode)]) > 1:
            if game.prompt.is_over and idle >= _CHECK_SECONDS:
                game.finish()
                modes.back_to(games[-2])
        elif attract_after and idle >= attract_after:
            if game and game.is_by_ear and game.prompt.is_over:
                game.leave()
            if all(mode.allows_attract for mode in modes):
                modes.open(self._attract())
