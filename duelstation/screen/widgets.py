"""Draws menus, questions, and pages of text or tables."""

import math
from collections.abc import Sequence
from functools import partial

from duelstation.devices.buttons import Button
from duelstation.look import theme
from duelstation.screen import card_art
from duelstation.screen.canvas import Box, Canvas
from duelstation.session.main_menu import MainMenu
from duelstation.session.modes import Confirm, Menu, PagedTable, Pick, Row, RowList, TextPages, Wait

_ROW_HEIGHT = 40
_MAIN_ROW_HEIGHT = 53
_LINE_HEIGHT = 31
_MARKS = {"": theme.CREAM, "result": theme.BRASS, "correction": theme.EMBER, "undone": theme.DUST}


def draw_rows(canvas: Canvas, cursor: RowList, area: Box, height: float = _ROW_HEIGHT) -> None:
    rows = cursor.rows()
    room = int(area.h // height)
    place = min(cursor.place, len(rows) - 1)
    size = height * 0.525
    first = max(0, min(place - room // 2, len(rows) - room))
    if len(rows) > room:
        area, rail = area.split(area.w - 12, 6)
        rail = rail._replace(h=room * height - 4)
        canvas.fill(rail, theme.NIGHT, 3)
        canvas.fill(rail.strip(rail.h * first / len(rows), rail.h * room / len(rows)), theme.RIM, 3)
    for number, row in enumerate(rows[first : first + room], first):
        box = area.strip((number - first) * height, height - 4)
        chosen = number == place
        canvas.panel(box, chosen)
        if chosen:
            canvas.pointer(box.x + 25, box.y + box.h / 2, 13)
        line = Box(box.x + 34, box.y, box.w - 46, box.h)
        label, value = line.split(line.w * _label_share(row), 6)
        canvas.text(row.label, label, size, theme.CREAM if chosen else theme.DUST, align="left")
        canvas.text(row.value, value, size - 1, theme.BRASS, align="right")
        canvas.on_click(box, partial(cursor.choose, number))


def _label_share(row: Row) -> float:
    """How much of the line the label gets, which is more beside a short value."""
    return max(0.56, 0.96 - 0.028 * len(row.value)) if row.value else 1


def draw_rows_and_panel(canvas: Canvas, menu: Menu, row_height: float = _ROW_HEIGHT) -> Box:
    """A menu's title and rows. Returns the empty panel beside them."""
    canvas.title(menu.title)
    rows, aside = canvas.body.split(canvas.body.w * 0.6, 14)
    draw_rows(canvas, menu.list, rows, row_height)
    aside = aside.strip(0, aside.h - 8)
    canvas.panel(aside)
    return aside


def draw_menu(canvas: Canvas, menu: Menu) -> None:
    aside = draw_rows_and_panel(canvas, menu)
    canvas.paragraph(menu.list.current.note, aside.inset(16, 12), 21)


def draw_main_menu(canvas: Canvas, menu: MainMenu) -> None:
    area = draw_rows_and_panel(canvas, menu, _MAIN_ROW_HEIGHT)
    if menu.offers_guide:
        offer = area.inset(10).strip(10, 102)
        canvas.fill(offer, theme.CREAM, 7)
        words = "New here? Press BACK for a three-minute guided duel."
        canvas.paragraph(words, offer.inset(10, 4), 22, theme.NIGHT)
        canvas.on_click(offer, menu.controls()[Button.BACK].action)
    else:
        card_art.draw_cards(canvas, card_art.DEAD_MANS_HAND, area.inset(22).strip(18, 86))
    canvas.paragraph(menu.list.current.note, area.inset(16).strip(112, 132), 21)
    foot = area.inset(16).strip(254, 50)
    if menu.core.cameras.working():
        canvas.paragraph("The camera is ready.", foot, 17, theme.SAGE)
    else:
        canvas.paragraph("No camera: play on the buttons.", foot, 17, theme.DUST)


def draw_pick(canvas: Canvas, pick: Pick) -> None:
    if any(row.note for row in pick.rows()):
        draw_menu(canvas, pick)
    else:
        canvas.title(pick.title)
        draw_rows(canvas, pick.list, canvas.body.inset(120))


def draw_confirm(canvas: Canvas, confirm: Confirm) -> None:
    canvas.title(confirm.title)
    box = canvas.body.inset(70, 40)
    canvas.panel(box, lit=True)
    canvas.paragraph(confirm.question, box.inset(28, 20), 30)


def draw_wait(canvas: Canvas, wait: Wait) -> None:
    canvas.title(wait.title)
    canvas.paragraph(wait.words, canvas.body.inset(60, 20), 30)


def draw_pages(canvas: Canvas, pages: TextPages) -> None:
    title, content = pages.pages[pages.page]
    box = canvas.body.inset(10, 2)
    canvas.title(title + pages.page_suffix)
    canvas.panel(box)
    if isinstance(content, str):
        canvas.paragraph(content, box.inset(20, 12), 22, align="left")
        return
    columns = box.inset(28, 14).columns(2, 56)
    depth = math.ceil(len(content) / 2)
    lines = [line for column in columns for line in column.rows(depth)]
    for (name, value), line in zip(content, lines, strict=False):
        left, right = line.split(line.w * 0.66)
        canvas.text(name, left, 25, align="left")
        canvas.text(value, right, 28, theme.BRASS, theme.POSTER, "right")


def draw_table(canvas: Canvas, table: PagedTable) -> None:
    def draw_cells(cells: Sequence[str], strip: Box, size: float, colour: theme.Colour) -> None:
        rest = strip
        for column, text in zip(table.columns, cells, strict=True):
            cell, rest = rest.split(strip.w * column.share)
            canvas.text(text, cell.inset(6), size, colour, align=column.align)

    box = canvas.body.inset(4, 1)
    canvas.title(table.title + table.page_suffix)
    canvas.panel(box)
    if not table.lines:
        canvas.paragraph(table.when_empty, box.inset(60, 20), 26, theme.DUST)
        return
    headings = [column.heading for column in table.columns]
    draw_cells(headings, box.inset(10).strip(6, 24), 16, theme.DUST)
    for place, line in enumerate(table.lines_on_page()):
        strip = box.inset(10).strip(34 + place * _LINE_HEIGHT, _LINE_HEIGHT)
        if place % 2 == 0:
            canvas.fill(strip, theme.NIGHT, 4)
        draw_cells(line.cells, strip, 21, _MARKS[line.mark])
        if line.mark == "undone":
            canvas.fill(strip.inset(4).strip(strip.h / 2, 1), theme.DUST)
