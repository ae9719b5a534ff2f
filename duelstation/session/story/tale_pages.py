"""A story in prose, or its characters' sheets, read a page at a time."""

from collections.abc import Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.games.results import CharacterSheet, Paragraph, Tale
from duelstation.games.story import Note
from duelstation.session.modes import Control, Controls, Page, TextPages

_LETTERS_A_PAGE = 640
_LETTERS_A_BREAK = 45  # the end of a paragraph wastes half a line
_LEAP = 10


class TalePages(TextPages):
    def __init__(self, pages: list[Page], look: str, page: int = 0) -> None:
        super().__init__(pages)
        self.look = look
        self.page = page

    @classmethod
    def whole(cls, title: str, tale: Tale) -> "TalePages":
        return cls([*_chapters(title, tale), *map(_sheet_page, tale.sheets)], tale.look)

    @classmethod
    def so_far(cls, tale: Tale, notes: Sequence[Note]) -> "TalePages":
        """It opens at the latest page. After that come the board's notes, which may not all fit."""
        pages = _chapters("The story so far", tale)
        lines = (Paragraph(f"{note.label}: {note.text}") for note in notes if note.text)
        on_the_board = _chapters("On the board", tale._replace(paragraphs=tuple(lines)))
        return cls(pages + on_the_board, tale.look, max(0, len(pages) - 1))

    @classmethod
    def sheets(cls, tale: Tale) -> "TalePages":
        return cls([*map(_sheet_page, tale.sheets)], tale.look)

    def controls(self) -> Controls:
        controls = super().controls()
        if len(self.pages) > 2 * _LEAP:
            controls[Button.HIT] = Control(f"{_LEAP} back", partial(self.turn, -_LEAP))
            controls[Button.DODGE] = Control(f"{_LEAP} on", partial(self.turn, _LEAP))
        return controls


def _chapters(title: str, tale: Tale) -> list[Page]:
    """Each chapter begins a page, and a long one runs on to others."""
    pages: list[tuple[str, list[str]]] = []
    room = 0
    for text, is_heading, _ in tale.paragraphs:
        if is_heading:
            title = text
            room = 0
            continue
        for part in _in_parts(text):
            if len(part) > room:
                pages.append((title, []))
                room = _LETTERS_A_PAGE
            pages[-1][1].append(part)
            room -= len(part) + _LETTERS_A_BREAK
    return [Page(heading, "\n".join(parts)) for heading, parts in pages]


def _in_parts(paragraph: str) -> list[str]:
    """A paragraph that no page would hold is broken between its sentences."""
    parts = [""]
    for sentence in paragraph.replace(". ", ".\n").split("\n"):
        if parts[-1] and len(parts[-1]) + len(sentence) >= _LETTERS_A_PAGE:
            parts.append("")
        parts[-1] = f"{parts[-1]} {sentence}".strip()
    return parts


def _sheet_page(sheet: CharacterSheet) -> Page:
    lines = [": ".join(filter(None, line)) for line in sheet.lines]
    return Page(sheet.name, "\n".join(filter(None, [sheet.role, *lines])))
