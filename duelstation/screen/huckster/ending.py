"""Draws a fight's ending: the winner, what it will be remembered for, and who is next."""

import math
from collections.abc import Sequence

from duelstation.evening import Challenge
from duelstation.games.events import EventKind
from duelstation.games.huckster import FightView
from duelstation.look import theme
from duelstation.look.theme import BRASS, CREAM, DUST, EMBER, POSTER
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.motion import Motion

_HOPS_A_SECOND = 1.5


def draw_ending(
    canvas: Canvas, fight: FightView, champion: str | None, motion: Motion, stage: Box
) -> None:
    ending = fight.ending
    assert ending is not None
    verdict, aside = stage.split(stage.w * 0.64, 8) if ending.memories else (stage, stage)
    canvas.panel(verdict, lit=True)
    words = verdict.inset(64)
    if champion:
        canvas.text("Champion of the showdown", words.strip(12, 26), 24, CREAM, POSTER)
        canvas.text(champion, words.strip(42, 68), 68, BRASS, POSTER)
        canvas.paragraph(fight.instructions.ending, words.strip(112, 34), 18)
    else:
        canvas.text(ending.verdict, words.strip(14, 72), 60, BRASS, POSTER)
        canvas.paragraph(fight.told or fight.instructions.ending, words.strip(88, 56), 22)
    _draw_suits(canvas, motion, verdict)
    for memory, box in zip(ending.memories, aside.rows(2, 6), strict=False):
        canvas.panel(box)
        canvas.text(memory.heading, box.inset(8).strip(4, 18), 15, DUST)
        canvas.text(memory.what, box.inset(8).strip(22, 28), 26, BRASS, POSTER)
        canvas.text(memory.whose, box.inset(8).strip(51, 19), 17)


def _draw_suits(canvas: Canvas, motion: Motion, box: Box) -> None:
    """A suit in each corner. They dance for a Royal Flush."""
    for suit in range(4):
        x = box.right - 36 if suit // 2 else box.x + 36
        y = box.y + (106 if suit % 2 else 48)
        if motion.has(EventKind.VICTORY_DANCE):
            y += 12 * math.sin((motion.seconds * _HOPS_A_SECOND + suit // 2 / 2) * math.tau)
        colour = EMBER if suit in (1, 2) else CREAM
        card_art.draw_sign(canvas, suit, Box.around(x, y, 34, 34), colour)


def draw_next_up(canvas: Canvas, box: Box, queue: Sequence[Challenge], is_champion: bool) -> None:
    if not queue or is_champion:
        card_art.draw_sign(canvas, theme.STAR, box.strip(36, 180 if is_champion else 150), BRASS)
        if is_champion:
            canvas.text("1", box.strip(106, 56), 56, theme.NIGHT, POSTER)
        return
    card_art.draw_sign(canvas, theme.STAR, box.strip(30, 60), BRASS)
    canvas.text("Next up", box.strip(100, 32), 28, BRASS, POSTER)
    canvas.text(queue[0].left, box.strip(138, 32), 27)
    canvas.text("against", box.strip(170, 20), 16, DUST)
    canvas.text(queue[0].right, box.strip(190, 32), 27)
