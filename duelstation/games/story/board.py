"""What a story game shows. It holds nothing that the table may not see."""

from typing import NamedTuple

from duelstation.cards import Card


class Panel(NamedTuple):
    """One player or character. A game that draws its own `Scene` gives only the name."""

    name: str
    figure: str = ""  # the number or marks that matter most
    detail: str = ""
    active: bool = False
    out: bool = False


class BoardLine(NamedTuple):
    """A line of what has just happened; `depth` makes the lines a tree."""

    text: str
    card: Card | None = None
    depth: int = 0
    heading: bool = False


class Board(NamedTuple):
    """All that is on show. `track` is (steps done, steps in all); a spent token is None."""

    status: str = ""
    panels: tuple[Panel, ...] = ()
    entries: tuple[BoardLine, ...] = ()
    track: tuple[int, int] = (0, 0)
    tokens: tuple[Card | None, ...] = ()
    warning: str = ""
