"""Draws what has just happened in a story: its cards, dice and tokens, and its result, large."""

from pytweening import easeOutBounce, easeOutCubic

from duelstation.games.events import EventKind
from duelstation.games.story import Piece, Stage
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import LEAST_SIZE, Box, Canvas
from duelstation.screen.cheers import draw_confetti, draw_star_burst, stamp
from duelstation.screen.huckster.blows import scatter_cards
from duelstation.screen.motion import Motion
from duelstation.screen.story.blocks import Block, block_of, fitted, write
from duelstation.screen.story.pieces import draw_card_tag, draw_die, draw_small_card, draw_token
from duelstation.screen.story.reading import HEAD, draw_meanings
from duelstation.session import Show

_RESULT_SIZE = 76
_ABOVE_TAILS = 0.86  # of the result's height; the rest is for the tails of g and p
_RESULT_GAIN = 3  # at least, over the words around it
_CARD_GAIN = 1.55  # at most, so that no card's rank is as large as the result
_INKS = {"good": theme.SAGE, "bad": theme.EMBER, "death": theme.EMBER}
_ARRIVALS = EventKind.CARD_TURNED, EventKind.DIE_ROLLED, EventKind.TOKENS_MOVED
_PLACE_WIDTHS = 34, 96  # of a piece, at least and at most
_FULL_FACE = 44  # the narrowest card that has room for a word
_LABEL_SIZE = 13


def draw_stage(canvas: Canvas, stage: Stage, show: Show, area: Box, motion: Motion) -> None:
    if any(piece.meaning for piece in stage.pieces):
        result = _draw_reading(canvas, stage, show, area, motion)
    else:
        result = _draw_happening(canvas, stage, show, area, motion)
    # It springs up from half its size, so that it can be read from the first frame.
    share = 0.15 + 0.85 * motion.share(0, 0.45) if motion.kinds and not motion.is_gentle else 1
    letters = result.strip(0, result.h * _ABOVE_TAILS)
    stamp(canvas, stage.result, letters, letters.h, _INKS.get(stage.mood, theme.BRASS), share)
    if stage.mood in ("good", "epic"):
        kind = EventKind.EPIC_MOMENT if stage.mood == "epic" else EventKind.WENT_WELL
        draw_star_burst(canvas, motion, motion.done(kind, 0.1, 1.1), result.inset(result.w / 5))
    scatter_cards(canvas, motion, motion.done(EventKind.DEATH, 0.3, 1.6), result)
    draw_confetti(canvas, motion, EventKind.EPIC_MOMENT)
    if stage.mood != "death":
        draw_confetti(canvas, motion, EventKind.STORY_ENDED)


def least_height(canvas: Canvas, stage: Stage, width: float) -> float:
    """What its words need, at their smallest."""
    _, words = _table_and_words(stage, Box(0, 0, width, 0))
    blocks = _words(canvas, stage, words.w, LEAST_SIZE)
    return sum(block.height for block in blocks) + LEAST_SIZE * _RESULT_GAIN


def _table_and_words(stage: Stage, area: Box) -> tuple[Box, Box]:
    count = len(stage.pieces)
    width = min(area.w * (0.36 if count < 5 else 0.5), count * _PLACE_WIDTHS[1])
    table, words = area.split(width)
    return table, words.inset(8)


def _words(canvas: Canvas, stage: Stage, width: float, size: int) -> tuple[Block, Block]:
    detail = stage.detail.replace("\n", "\n\n")
    return block_of(canvas.scale, stage.heading, width, size), block_of(
        canvas.scale, detail, width, size
    )


def _draw_happening(canvas: Canvas, stage: Stage, show: Show, area: Box, motion: Motion) -> Box:
    """The pieces on the left, and the words on the right. Returns the result's place."""
    table, words = _table_and_words(stage, area)
    for size in range(20, LEAST_SIZE - 1, -1):
        heading, detail = _words(canvas, stage, words.w, size)
        spare = words.h - heading.height - detail.height
        if spare >= size * _RESULT_GAIN:
            break
    height = max(LEAST_SIZE * _RESULT_GAIN, min(_RESULT_SIZE, spare))
    words = words.inset(0, max(0, spare - height) / 2)
    result = words.strip(heading.height, height)
    write(canvas, heading, words.strip(0, heading.height), theme.DUST)
    below = words.strip(heading.height + height, words.h - heading.height - height)
    write(canvas, detail, below, align="left" if "\n" in stage.detail else "centre")
    _draw_table(canvas, stage, show, table, height * _CARD_GAIN, motion)
    return result


def _draw_table(
    canvas: Canvas, stage: Stage, show: Show, area: Box, tallest: float, motion: Motion
) -> None:
    """The latest pieces that there is room for, each over such labels as fit."""
    pieces = stage.pieces[-max(1, int(area.w // _PLACE_WIDTHS[0])) :]
    if not pieces:
        return
    columns = area.columns(len(pieces))
    labels = [_label(canvas, piece, columns[0].w - 2) for piece in pieces]
    under = max(label.height for label in labels) + 2
    height = min(area.h - under, tallest, (columns[0].w - 6) / 0.71)
    top = (area.h - height - under) / 2
    first_new = stage.settled - (len(stage.pieces) - len(pieces))
    for place, (piece, label, column) in enumerate(zip(pieces, labels, columns, strict=True)):
        box = Box.around(*column.strip(top, height).centre, height * 0.71, height)
        left = _still_to_go(motion, place - first_new, len(pieces), piece)
        _draw_piece(canvas, piece, show, box.moved(0, -60 * left))
        write(canvas, label, column.strip(top + height + 2, label.height))


def _label(canvas: Canvas, piece: Piece, width: float) -> Block:
    for text in f"{piece.whose}\n{piece.caption}".strip(), piece.caption:
        block = fitted(canvas.scale, text, Box(0, 0, width, 32), _LABEL_SIZE)
        if block.broken:
            block = block_of(canvas.scale, text, width, LEAST_SIZE)
        if len(block.lines) <= 2 and not block.broken:
            return block
    return Block((), _LABEL_SIZE)


def _still_to_go(motion: Motion, place: int, count: int, piece: Piece) -> float:
    """How much of its way a new piece has left, from 1 to 0. They arrive one after another."""
    if place < 0 or motion.is_gentle or not motion.has(*_ARRIVALS):
        return 0
    share = motion.share(place * min(0.12, 0.4 / count), 0.45)
    return float(1 - (easeOutCubic if piece.card is not None else easeOutBounce)(share))


def _draw_piece(canvas: Canvas, piece: Piece, show: Show, box: Box) -> None:
    if piece.card is not None and box.h < box.w:
        draw_card_tag(canvas, piece.card, box)
    elif piece.card is not None and box.w < _FULL_FACE:
        draw_small_card(canvas, piece.card, box)
    elif piece.card is not None:
        card_art.draw_card(canvas, piece.card, box, show.pack_of(piece.drawer))
    elif piece.die is not None:
        draw_die(canvas, piece.die, box, piece.is_hostile)
    elif piece.is_token:
        draw_token(canvas, box)
    else:
        canvas.text(piece.figure, box, min(40, box.w * 0.6), theme.CREAM)


def _draw_reading(canvas: Canvas, stage: Stage, show: Show, area: Box, motion: Motion) -> Box:
    """Each card with its meaning, under the result. Returns the result's place."""
    aside, result = area.strip(0, HEAD).split(area.w * 0.36, 6)
    words = f"{stage.heading}\n{stage.detail}".strip()
    write(canvas, fitted(canvas.scale, words, aside, 20), aside, theme.DUST, "left")
    for piece, box in draw_meanings(canvas, stage, area):
        place = stage.pieces.index(piece) - stage.settled
        left = _still_to_go(motion, place, len(stage.pieces), piece)
        _draw_piece(canvas, piece, show, box.moved(0, -40 * left))
    return result
