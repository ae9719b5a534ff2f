"""A simple story game's board, from which its scene is made."""

from collections.abc import Sequence
from typing import NamedTuple

from duelstation.cards import Card
from duelstation.games.story.scene import Piece, Scene, Seat, Stage, Trait


class Panel(NamedTuple):
    """One player or character."""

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
    """All that a game with no stage need say of itself. Anyone may see it."""

    status: str = ""
    panels: tuple[Panel, ...] = ()


def plain_scene(board: Board, entries: Sequence[BoardLine]) -> Scene:
    """The panels are its seats, and the latest heading is its result."""
    seats = []
    for panel in board.panels:
        traits = tuple(map(Trait, panel.detail.splitlines()))
        seat = Seat(panel.name, panel.figure, traits, is_active=panel.active, is_out=panel.out)
        seats.append(seat)
    headings = [entry.text for entry in entries if entry.heading]
    lines = [Piece(card=entry.card, meaning=entry.text) for entry in entries if not entry.heading]
    stage = Stage(pieces=tuple(lines), result=headings[-1] if headings else "")
    return Scene(status=board.status, seats=tuple(seats), stage=stage)
