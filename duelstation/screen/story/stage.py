"""Draws what has just happened in a story: its cards, dice and tokens, and its result, large."""

import math
from collections.abc import Sequence

from pytweening import easeOutBounce, easeOutCubic

from duelstation.games.events import EventKind
from duelstation.games.story import Piece, Stage
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.cheers import draw_confetti, draw_star_burst, stamp
from duelstation.screen.huckster.blows import scatter_cards
from duelstation.screen.motion import Motion
from duelstation.screen.story.pieces import draw_die, draw_token
from duelstation.session import Show

_RESULT_SIZE = 66
_TALLEST_CARD = 116  # so that no card's rank is as large as the result
_INKS = {"good": theme.SAGE, "bad": theme.EMBER, "death": theme.EMBER}
_ARRIVALS = EventKind.CARD_TURNED, EventKind.DIE_ROLLED, EventKind.TOKENS_MOVED
_MOST_LAID = 8
_MOST_READ = 12


def draw_stage(canvas: Canvas, stage: Stage, show: Show, area: Box, motion: Motion) -> None:
    if any(piece.meaning for piece in stage.pieces):
        result = _draw_reading(canvas, stage, show, area, motion)
    else:
        result = _draw_happening(canvas, stage, show, area, motion)
    # It springs up from half its size, so that it can be read from the first frame.
    share = 0.15 + 0.85 * motion.share(0, 0.45) if motion.kinds and not motion.is_gentle else 1
    stamp(canvas, stage.result, result, _RESULT_SIZE, _INKS.get(stage.mood, theme.BRASS), share)
    if stage.mood in ("good", "epic"):
        kind = EventKind.EPIC_MOMENT if stage.mood == "epic" else EventKind.WENT_WELL
        draw_star_burst(canvas, motion, motion.done(kind, 0.1, 1.1), result.inset(result.w / 5))
    scatter_cards(canvas, motion, motion.done(EventKind.DEATH, 0.3, 1.6), result)
    draw_confetti(canvas, motion, EventKind.EPIC_MOMENT)
    if stage.mood != "death":
        draw_confetti(canvas, motion, EventKind.STORY_ENDED)


def _draw_happening(canvas: Canvas, stage: Stage, show: Show, area: Box, motion: Motion) -> Box:
    """The pieces on the left, and the words on the right. Returns the result's place."""
    pieces = stage.pieces[-_MOST_LAID:]
    words = area.inset(8)
    if pieces:
        width = min(area.w * (0.4 if len(pieces) < 5 else 0.5), len(pieces) * 96)
        table, words = area.split(width, 12)
        cut = len(stage.pieces) - len(pieces)
        for place, (piece, box) in enumerate(zip(pieces, _places(pieces, table), strict=True)):
            left = _still_to_go(motion, place + cut - stage.settled, len(pieces), piece)
            _draw_piece(canvas, piece, show, box.moved(0, -60 * left))
            canvas.text(piece.caption, box.inset(-3).strip(box.h + 2, 16), 14, theme.CREAM)
    detail = min(58, words.h - 92)
    words = words.inset(0, (words.h - 92 - detail) / 2)
    canvas.text(stage.heading, words.strip(0, 22), 20, theme.DUST)
    canvas.paragraph(stage.detail, words.strip(92, detail), 20)
    return words.strip(24, 66)


def _places(pieces: Sequence[Piece], area: Box) -> list[Box]:
    """Card-shaped places in a row, with room under them for captions."""
    height = min(area.h - 26, _TALLEST_CARD)
    return card_art.card_places(len(pieces), area.strip((area.h - 18 - height) / 2, height))


def _still_to_go(motion: Motion, place: int, count: int, piece: Piece) -> float:
    """How much of its way a new piece has left, from 1 to 0. They arrive one after another."""
    if place < 0 or motion.is_gentle or not motion.has(*_ARRIVALS):
        return 0
    share = motion.share(place * min(0.12, 0.4 / count), 0.45)
    return float(1 - (easeOutCubic if piece.card is not None else easeOutBounce)(share))


def _draw_piece(canvas: Canvas, piece: Piece, show: Show, box: Box) -> None:
    if piece.card is not None:
        card_art.draw_card(canvas, piece.card, box, show.pack_of(piece.drawer))
    elif piece.die is not None:
        draw_die(canvas, piece.die, box, piece.is_hostile)
    elif piece.is_token:
        draw_token(canvas, box)
    else:
        canvas.text(piece.figure, box, min(40, box.w * 0.6), theme.CREAM)


def _draw_reading(canvas: Canvas, stage: Stage, show: Show, area: Box, motion: Motion) -> Box:
    """Each card with its meaning, in columns under the result. Returns the result's place."""
    pieces = list(stage.pieces)
    if len(pieces) > _MOST_READ:
        more = f"And {len(pieces) + 1 - _MOST_READ} more, in the story so far"
        pieces[_MOST_READ - 1 :] = [Piece(meaning=more)]
    top = area.strip(0, 66)
    grid = area.strip(70, area.h - 70)
    aside, result = top.split(top.w * 0.22)
    canvas.paragraph(f"{stage.heading}\n{stage.detail}".strip(), aside, 18, theme.DUST)
    most_down = max(1, int(grid.h // 50))
    across = math.ceil(len(pieces) / most_down)
    down = math.ceil(len(pieces) / across)
    grid = grid._replace(h=min(grid.h, down * 110))
    cells = [cell for column in grid.columns(across, 5) for cell in column.rows(down, 4)]
    for place, (piece, cell) in enumerate(zip(pieces, cells, strict=False)):
        canvas.panel(cell)
        words = cell.inset(10, 2)
        if piece.card is not None or piece.die is not None:
            face, words = cell.inset(4, 4).split((cell.h - 8) * 0.71, 8)
            left = _still_to_go(motion, place - stage.settled, len(pieces), piece)
            _draw_piece(canvas, piece, show, face.moved(0, -40 * left))
        text = f"{piece.caption}. {piece.meaning}" if piece.caption else piece.meaning
        canvas.paragraph(text, words, min(28, cell.h * 0.42))
    return result._replace(w=result.w - aside.w / 2)
