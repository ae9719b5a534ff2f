"""Text that is measured before it is drawn, so that a crowded board can share out its room.

Sizes are in layout units, and `scale` is the canvas's.
"""

from functools import lru_cache
from typing import NamedTuple

from duelstation.look import theme
from duelstation.look.lines import pen_for, wrap
from duelstation.screen.canvas import LEAST_SIZE, Align, Box, Canvas

_LEADING = 1.22
_PARAGRAPH_GAP = 0.4  # of a line


class Block(NamedTuple):
    """An empty line is the gap between two paragraphs. `broken` has the words that were split."""

    lines: tuple[str, ...]
    size: float
    broken: tuple[str, ...] = ()

    @property
    def step(self) -> float:
        return self.size * _LEADING

    @property
    def height(self) -> float:
        return sum(self.step * (1 if line else _PARAGRAPH_GAP) for line in self.lines)


def width_of(scale: float, text: str, size: float, face: str = theme.PLAIN) -> float:
    return _pixels_wide(text, round(size * scale), face) / scale + 1


@lru_cache(maxsize=2048)
def _pixels_wide(text: str, size: int, face: str = theme.PLAIN) -> int:
    return pen_for(text, face, size).width(text)


def block_of(scale: float, text: str, width: float, size: float) -> Block:
    lines, broken = _wrapped(text, round(size * scale), int(width * scale) - 1)
    return Block(lines, size, broken)


@lru_cache(maxsize=2048)
def _wrapped(text: str, size: int, width: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The lines, and any words that were wider than a whole line."""
    lines = []
    broken = []
    for line in wrap(text, size, width) if text else ():
        if _pixels_wide(line, size) > width:
            broken.append(line)
            lines += _hyphenated(line, size, width)
        else:
            lines.append(line)
    return tuple(lines), tuple(broken)


def _hyphenated(word: str, size: int, width: int) -> list[str]:
    """In even parts, so that no letter is left alone on a line."""
    for count in range(_pixels_wide(word, size) // max(1, width) + 1, len(word)):
        length = -(-len(word) // count)
        *firsts, last = (word[start : start + length] for start in range(0, len(word), length))
        parts = [*(f"{part.removesuffix('-')}-" for part in firsts), last]
        if all(_pixels_wide(part, size) <= width for part in parts):
            return parts
    return [word]


def fitted(scale: float, text: str, box: Box, size: int) -> Block:
    """As large as the box allows."""
    block = block_of(scale, text, box.w, size)
    while block.height > box.h and block.size > LEAST_SIZE:
        block = block_of(scale, text, box.w, block.size - 1)
    return block


def write(
    canvas: Canvas,
    block: Block,
    box: Box,
    colour: theme.Colour = theme.CREAM,
    align: Align = "centre",
) -> None:
    """Draws it in the middle of the box's height. What has no room ends in an ellipsis."""
    while block.height > box.h + 1 and len(block.lines) > 1:
        *kept, before, last = block.lines
        block = block._replace(lines=(*kept, f"{before} {last}"))
    top = (box.h - block.height) / 2
    for line in block.lines:
        canvas.text(line, box.strip(top, block.step), block.size, colour, align=align)
        top += block._replace(lines=(line,)).height
