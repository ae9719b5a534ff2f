"""What the station does when nobody presses anything."""

from duelstation.session.attract import Attract
from duelstation.session.core import Core
from duelstation.session.evening.draw import DrawReveal
from duelstation.session.evening.showdown import TonightsBracket
from duelstation.session.play.game_mode import GameMode

_CHECK_SECONDS = 15.0  # for which a finished skill check stays over a fight


class Idleness:
    """Closes whatever was left open over a fight, and starts the shows between games."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._activity: object = None
        self._since = 0.0
        self._draws = {showdown.id} if (showdown := core.evening.queue.showdown) else set()

    def check(self, inputs: int) -> None:
        modes = self._core.modes
        now = modes.clock()
        self._reveal_any_draw()
        games = [mode for mode in modes if isinstance(mode, GameMode)]
        game = games[-1] if games else None
        activity = inputs, modes.top, game and game.match.latest
        if activity != self._activity:
            self._activity = activity
            self._since = now
        idle = now - self._since
        attract_after = self._core.settings["screen.attract_seconds"]
        if game and game.is_by_ear and modes.top is not game:
            if idle >= modes.top.lapse_seconds:
                modes.back_to(game)
        elif game and len(games) > 1:
            if game.prompt.is_over and idle >= _CHECK_SECONDS:
                game.finish()
                modes.back_to(games[-2])
        elif attract_after and idle >= attract_after:
            if game and game.is_by_ear and game.prompt.is_over:
                game.leave()
            if all(mode.allows_attract for mode in modes):
                modes.open(Attract(self._core))

    def _reveal_any_draw(self) -> None:
        """One that has just been made, here or on a phone, unless the lane is busy."""
        modes = self._core.modes
        showdown = self._core.evening_view().showdown
        if showdown is None and isinstance(modes.top, DrawReveal):
            modes.top.close()
        if showdown is None or showdown.id in self._draws:
            return
        self._draws.add(showdown.id)
        if isinstance(modes.top, Attract | DrawReveal):
            modes.top.close()
        is_free = isinstance(modes.top, TonightsBracket) or modes.top.allows_attract
        is_begun = any(bout.winner and not bout.is_bye for _, bout in showdown.bouts())
        if is_free and not is_begun:
            modes.open(DrawReveal(showdown))
