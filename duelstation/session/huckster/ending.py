"""A fight that is over: what its buttons do, and what the evening adds to it."""

from collections.abc import Callable
from dataclasses import dataclass

from duelstation.devices.buttons import Button
from duelstation.evening import Evening
from duelstation.games.events import Event, EventKind
from duelstation.games.huckster import FightPrompt
from duelstation.session.modes import SAY_AGAIN, Control, Controls
from duelstation.session.play.game_mode import GameMode

# A referee who presses NEXT after every call must not send the winner off the screen.
_GUARD_SECONDS = 4.0
_SPEECH_SECONDS = 6.0  # until the voice has named the winner


@dataclass
class Ending:
    """NEXT finishes the fight and HIT starts a rematch, once the result has had its moment."""

    _game: GameMode[FightPrompt]
    _seconds_since_step: Callable[[], float]

    @property
    def is_guarded(self) -> bool:
        return self._game.prompt.is_over and self._seconds_since_step() < _GUARD_SECONDS

    def controls(self) -> Controls:
        finish = Control("finish", self._finish)
        last = self._game.match.latest.standing
        if not self.is_guarded:
            return {Button.HIT: Control("rematch", self._rematch), Button.NEXT: finish}
        was_chosen = last is not None and last.verb in ("yield", "void")
        return {Button.NEXT: finish if was_chosen else SAY_AGAIN}

    def _finish(self) -> None:
        game = self._game
        is_unsaid = self._seconds_since_step() < _SPEECH_SECONDS
        result = game.prompt.say_state(has_camera=False) if is_unsaid else ()
        game.leave()
        game.stack.announce(Event(EventKind.TOLD, speech=result))

    def _rematch(self) -> None:
        self._game.leave()
        self._game.play_another(self._game.prompt.rematch())


def champion_made_by(game_id: str, evening: Evening) -> str | None:
    """The showdown's champion, if this game was its final."""
    showdown = evening.queue.showdown
    if showdown and game_id and evening.history.entry(game_id).challenge == showdown.id:
        return showdown.champion
    return None


def round_of(game_id: str, evening: Evening) -> str:
    """The name of the showdown's round, if this game is one of its bouts."""
    showdown = evening.queue.showdown
    if not (showdown and game_id):
        return ""
    challenge = evening.history.entry(game_id).challenge
    places = (place for place, bout in showdown.bouts() if bout.id == challenge)
    return next(map(showdown.round_name, places), "")
