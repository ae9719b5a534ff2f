"""Each of the session's modes is drawn."""

from duelstation.screen.drawings import DRAWINGS
from duelstation.session import Mode
from duelstation.session.attract import Attract
from duelstation.session.modes import Paged
from duelstation.session.play.game_mode import GameMode


def kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("duelstation."):
            yield kind
            yield from kinds_of(kind)


def test_every_mode_has_a_drawing_or_is_drawn_from_the_view():
    undrawn = {kind for kind in kinds_of(Mode) if not issubclass(kind, (*DRAWINGS, GameMode))}
    assert undrawn == {Attract, Paged}
