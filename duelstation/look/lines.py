"""Fits text in any script into a width: by shrinking it, cutting it short or wrapping it.

Sizes and widths are in pixels. A line that the theme's fonts can write needs only pygame, so
what other scripts need is imported when the first of them turns up.
"""

from bisect import bisect_right
from functools import lru_cache

from duelstation.look.pens import FontPen, Pen
from duelstation.look.theme import PLAIN
from duelstation.look.typefaces import font_for, theme_has
from duelstation.system.text import letters_of

_GAIN_OF_TWO = 1.15  # how much larger two lines must be, to be worth breaking one
_MOST_TYPED = 40  # letters


def pen_for(text: str, face: str, size: int) -> Pen:
    """A pen that can write the text, or any part of it."""
    if theme_has(text, face):
        return FontPen(font_for(text, face, size))
    from duelstation.look.mixed_pen import MixedPen

    return MixedPen(text, face, size)


def being_typed(text: str) -> str:
    """The end of the text, and a cursor."""
    if theme_has(text):
        return f"{text[-_MOST_TYPED:]}|"
    from duelstation.look.runs import with_cursor

    most = _MOST_TYPED // 2  # Chinese letters and emoji are twice as wide
    return with_cursor("".join(letters_of(text)[-most:]))


@lru_cache(maxsize=1024)
def lines_to_fit(
    text: str, face: str, size: int, width: int, least: int, largest_of_two: int
) -> tuple[tuple[str, ...], int]:
    """The text as one line or two, whichever can be larger, and that size."""
    whole = _size_to_fit(text, face, size, width)
    spaces = [place for place, letter in enumerate(text) if letter == " "]
    if whole < size and spaces:
        middle = min(spaces, key=lambda place: abs(place - len(text) / 2))
        halves = text[:middle].rstrip(), text[middle:].lstrip()
        each = min(largest_of_two, *(_size_to_fit(half, face, size, width) for half in halves))
        if each >= least and (each >= whole * _GAIN_OF_TWO or whole < least):
            return halves, each
    return (text,), max(whole, least)


def _size_to_fit(text: str, face: str, size: int, width: int) -> int:
    # Small letters are fitted to whole pixels, so the first guess may be a little wide.
    while size > 1 and (natural := pen_for(text, face, size).width(text)) > width:
        size = max(1, int(size * width / natural))
    return size


def cut_to_fit(text: str, pen: Pen, width: int) -> str:
    """The text, or as many of its letters as fit before an ellipsis."""
    if pen.width(text) <= width:
        return text
    letters = letters_of(text)
    if len(letters) <= 2:
        return text
    cuts = ["".join(letters[:count]).rstrip() + "…" for count in range(1, len(letters) - 1)]
    return _longest_to_fit(cuts, pen, width)


@lru_cache(maxsize=256)
def wrap(text: str, size: int, width: float) -> tuple[str, ...]:
    """The text's lines in the plain face. Each keeps its words in the order they are read."""
    pen = pen_for(" ".join(text.split()), PLAIN, size)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and pen.width(f"{lines[-1]} {word}") > width:
                lines.append("")
            if lines[-1]:
                lines[-1] += f" {word}"
            elif theme_has(word):
                lines[-1] = word
            else:
                lines[-1:] = _break_word(word, pen, width)
    return tuple(lines)


def _break_word(word: str, pen: Pen, width: float) -> list[str]:
    """Chinese, Japanese and Thai have no spaces, so one word may need several lines."""
    lines = []
    while word and pen.width(word) > width:
        letters = letters_of(word)
        starts = ["".join(letters[:count]) for count in range(1, len(letters) + 1)]
        lines.append(_longest_to_fit(starts, pen, width))
        word = word.removeprefix(lines[-1])
    return [*lines, word] if word else lines


def _longest_to_fit(texts: list[str], pen: Pen, width: float) -> str:
    """The longest of these ever longer texts that fits, or the first if none does."""
    fitting = bisect_right(texts, width, key=pen.width)
    return texts[max(0, fitting - 1)]
