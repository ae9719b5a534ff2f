"""The public view: all that the screen, the lamp and the pages are given to show."""

from typing import NamedTuple

from duelstation.evening import Bracket, Challenge
from duelstation.games.spec import GameView


class Odds(NamedTuple):
    first_side_wins: float
    hit_percent: int  # the share of throws that it assumes will hit


class EveningView(NamedTuple):
    """Tonight's queue and showdown. `changes` rises with anything that a list may show."""

    number: int
    changes: int
    queue: tuple[Challenge, ...]
    showdown: Bracket | None


class PublicView(NamedTuple):
    """One moment of the station. It never changes, so any thread may read it.

    `game` is the one in play, even under a menu, as far as it has been saved. Its spec has masked
    whatever is hidden.
    """

    game: GameView | None
    is_practice: bool
    odds: Odds | None
    is_lamp_lit: bool
    evening: EveningView
    warning: str
