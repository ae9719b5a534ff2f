"""Text and tables that are read a page at a time: what their buttons do."""

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import Literal, NamedTuple

from duelstation.devices.buttons import Button
from duelstation.games.events import EventKind
from duelstation.games.spoken import Speech
from duelstation.session.modes.mode import Control, Controls, Mode

_LINES_A_PAGE = 9


class Wait(Mode):
    """A few words to read while the station is busy."""

    words = ""


class Paged(Mode):
    """Something that is read a page at a time."""

    page = 0
    page_noun = "page"
    lapse_seconds = 60.0

    def page_count(self) -> int:
        raise NotImplementedError

    @property
    def page_suffix(self) -> str:
        """Like "  (2 of 3)", for the title."""
        count = self.page_count()
        return f"  ({min(self.page + 1, count)} of {count})" if count > 1 else ""

    def controls(self) -> Controls:
        controls = super().controls() | {Button.NEXT: Control("done", self.close)}
        if self.page_count() > 1:
            controls[Button.PLUS] = Control(f"{self.page_noun} before", partial(self.turn, -1))
            controls[Button.MINUS] = Control(f"{self.page_noun} after", partial(self.turn, 1))
        return controls

    def turn(self, step: int) -> None:
        self.page = (self.page + step) % self.page_count()


class Page(NamedTuple):
    """Text, or a table of (name, value) lines."""

    title: str
    content: str | Sequence[tuple[str, str]]


class TextPages(Paged):
    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return (self.pages[self.page].title,)

    def page_count(self) -> int:
        return len(self.pages)

    def controls(self) -> Controls:
        controls = super().controls()
        if self.page < len(self.pages) - 1:
            controls[Button.NEXT] = Control("next page", partial(self.turn, 1))
        return controls


class Column(NamedTuple):
    heading: str
    share: float  # of the table's width
    align: Literal["left", "right"] = "right"


class TableLine(NamedTuple):
    cells: Sequence[str]
    mark: Literal["", "result", "correction", "undone"] = ""


class PagedTable(Paged):
    columns: Sequence[Column] = ()
    lines: Sequence[TableLine] = ()
    when_empty = ""

    def page_count(self) -> int:
        return max(1, math.ceil(len(self.lines) / _LINES_A_PAGE))

    def lines_on_page(self) -> Sequence[TableLine]:
        first = min(self.page, self.page_count() - 1) * _LINES_A_PAGE
        return self.lines[first : first + _LINES_A_PAGE]
