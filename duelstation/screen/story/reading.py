"""Draws cards that are there to be read, as in Yarn: each beside its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from duelstation.errors import counted
from duelstation.games.story import Piece, Stage
from duelstation.look import theme
from duelstation.screen.canvas import LEAST_SIZE, Box, Canvas
from duelstation.screen.story.blocks import Block, block_of, write

_SIZES = range(24, 13, -1)
_CLOSE_SIZES = range(14, LEAST_SIZE - 1, -1)
_GAP = 2
HEAD = 50


class _Row(NamedTuple):
    piece: Piece
    caption: Block
    meaning: Block
    least: float  # height, for its card

    @property
    def height(self) -> float:
        return max(self.least, self.caption.height + self.meaning.height) + 4


def draw_meanings(canvas: Canvas, stage: Stage, area: Box) -> list[tuple[Piece, Box]]:
    """Draws the words under the area's head, and returns the place for each card or die."""
    faces = []
    top = HEAD + 2.0
    for row in _rows_to_fit(canvas, stage, area):
        box = area.strip(top, row.height)
        canvas.panel(box)
        face, words = box.inset(5, 2).split(_face_width(row.meaning.size), 8)
        if _has_a_face(row.piece):
            faces.append((row.piece, Box.around(*face.centre, face.w, min(face.h, face.w / 0.71))))
        write(canvas, row.caption, words.strip(0, row.caption.height), theme.BRASS, "left")
        below = words.strip(row.caption.height, words.h - row.caption.height)
        write(canvas, row.meaning, below, align="left")
        top += row.height + _GAP
    return faces


def _has_a_face(piece: Piece) -> bool:
    return piece.card is not None or piece.die is not None


def _face_width(size: float) -> float:
    return max(26, size * 1.7)


def holds_all(canvas: Canvas, stage: Stage, area: Box) -> bool:
    return _fit(_rows(canvas, stage.pieces, area, _CLOSE_SIZES[0], True), area)


def _rows(
    canvas: Canvas, pieces: Sequence[Piece], area: Box, size: int, is_close: bool
) -> list[_Row]:
    """A close row has its caption in line, and a card that is one line high."""
    width = area.w - _face_width(size) - 18
    rows = []
    for piece in pieces:
        texts = piece.caption, piece.meaning
        if is_close:
            texts = "", ". ".join(filter(None, texts))
        caption, meaning = (block_of(canvas.scale, text, width, size) for text in texts)
        least = size * 2 if _has_a_face(piece) and not is_close else 0
        rows.append(_Row(piece, caption, meaning, least))
    return rows


def _fit(rows: list[_Row], area: Box) -> bool:
    return sum(row.height + _GAP for row in rows) <= area.h - HEAD


def _rows_to_fit(canvas: Canvas, stage: Stage, area: Box) -> list[_Row]:
    """Where not all fit, those from before the last answer go first, and then the last."""
    for sizes, is_close in (_SIZES, False), (_CLOSE_SIZES, True):
        for size in sizes:
            if _fit(rows := _rows(canvas, stage.pieces, area, size, is_close), area):
                return rows
    shown = list(stage.pieces)
    older = min(stage.settled, len(shown) - 1)
    while not _fit(rows, area) and len(shown) > 1:
        shown.pop(0 if older > 0 else -1)
        older -= 1
        more = f"The story so far has {counted(len(stage.pieces) - len(shown), 'more line')}."
        rows = _rows(canvas, [*shown, Piece(meaning=more)], area, LEAST_SIZE, True)
    return rows
