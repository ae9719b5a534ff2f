"""Draws a fight's ending: the winner, what it will be remembered for, and who is next."""

import math
from collections.abc import Sequence

from duelstation.evening import Challenge
from duelstation.games.events import EventKind
from duelstation.games.huckster import FightView
from duelstation.look.theme import CREAM, DUST, POSTER, side_colour
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.motion import Motion

_HOPS_A_SECOND = 1.5


def draw_ending(canvas: Canvas, floor: Box, fight: FightView, queue: Sequence[Challenge]) -> None:
    ending = fight.ending
    assert ending is not None
    colour = CREAM if ending.side is None else side_colour(ending.side)
    canvas.text(ending.verdict, floor.strip(2, 62), 58, colour, POSTER)
    canvas.paragraph(fight.told or ending.remark, floor.strip(68, 42), 26)
    notes: list[tuple[str, str, str]] = list(ending.memories)
    if queue:
        notes.append(("Next up", *queue[0].sides))
    columns = floor.strip(112, 72).columns(max(1, len(notes)), 12)
    for (heading, what, whose), box in zip(notes, columns, strict=False):
        canvas.text(heading, box.strip(0, 16), 15, DUST)
        canvas.text(what, box.strip(17, 26), 22)
        canvas.text(f"v {whose}" if heading == "Next up" else whose, box.strip(42, 30), 20)


def dancing(motion: Motion, box: Box) -> Box:
    """Where a winner is, who hops for a Royal Flush."""
    if motion.is_gentle or not motion.has(EventKind.VICTORY_DANCE):
        return box
    return box.moved(0, -16 * abs(math.sin(motion.seconds * _HOPS_A_SECOND * math.pi)))
