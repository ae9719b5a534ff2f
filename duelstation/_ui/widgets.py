"""Menus, questions and pages, which every game shares."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from duelstation._look import theme
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.screen import Control, Controls, Desk, Screen
from duelstation.devices.buttons import Button

_ROW_HEIGHT = 40
T = TypeVar("T")


class Row(NamedTuple):
    label: str
    action: Callable[[], object]
    value: str = ""
    note: str = ""


class LazyRows(Sequence[Row], Generic[T]):
    """Some rows, then one for each item, made only when it is looked at."""

    def __init__(self, first: Sequence[Row], items: Sequence[T], row: Callable[[T], Row]) -> None:
        self._first, self._items, self._row = first, items, row

    def __len__(self) -> int:
        return len(self._first) + len(self._items)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[n] for n in range(len(self))[place]]
        place = range(len(self))[place] - len(self._first)
        return self._first[place] if place < 0 else self._row(self._items[place])


class RowList:
    """A cursor over rows that may change from one moment to the next."""

    def __init__(self, rows: Callable[[], Sequence[Row]], place: int = 0) -> None:
        self._rows, self.place = rows, place

    @property
    def current(self) -> Row:
        rows = self._rows()
        return rows[min(self.place, len(rows) - 1)]

    def controls(self) -> Controls:
        return {
            Button.PLUS: Control("up", partial(self._move, -1)),
            Button.MINUS: Control("down", partial(self._move, 1)),
            Button.NEXT: Control("choose", self.current.action),
        }

    def _move(self, step: int) -> None:
        count = len(self._rows())
        self.place = (min(self.place, count - 1) + step) % count

    def _click(self, place: int) -> None:
        self.place = place
        self.current.action()

    def draw(self, canvas: Canvas, area: Box) -> None:
        rows, room = self._rows(), int(area.h // _ROW_HEIGHT)
        place = min(self.place, len(rows) - 1)
        first = max(0, min(place - room // 2, len(rows) - room))
        if len(rows) > room:
            area, rail = area.split(area.w - 12, 6)
            rail = rail._replace(h=room * _ROW_HEIGHT - 4)
            canvas.fill(rail, theme.NIGHT, 3)
            canvas.fill(
                rail.strip(rail.h * first / len(rows), rail.h * room / len(rows)), theme.RIM, 3
            )
        for number, row in enumerate(rows[first : first + room], first):
            box, chosen = (
                area.strip((number - first) * _ROW_HEIGHT, _ROW_HEIGHT - 4),
                number == place,
            )
            canvas.panel(box, chosen)
            if chosen:
                canvas.pointer(box.x + 25, box.y + box.h / 2, 13)
            line = Box(box.x + 34, box.y, box.w - 46, box.h)
            label, value = line.split(line.w * _label_share(row), 6)
            canvas.text(row.label, label, 21, theme.CREAM if chosen else theme.DUST, align="left")
            canvas.text(row.value, value, 20, theme.BRASS, align="right")
            canvas.on_click(box, partial(self._click, number))


def _label_share(row: Row) -> float:
    """A short value leaves more of the line to its label."""
    return max(0.56, 0.96 - 0.028 * len(row.value)) if row.value else 1


class Menu(Screen):
    """Rows on the left; beside them, a note on the chosen one."""

    def __init__(self, desk: Desk, place: int = 0) -> None:
        super().__init__(desk)
        self.list = RowList(self.rows, place)

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def door(self, label: str, screen: Callable[[Desk], Screen], note: str, value: str = "") -> Row:
        """A row that opens another screen."""
        return Row(label, lambda: self.desk.open(screen(self.desk)), value, note)

    def controls(self) -> Controls:
        return super().controls() | self.list.controls()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body = self.body(canvas)
        rows, aside = body.split(body.w * 0.6, 14)
        self.list.draw(canvas, rows)
        self.draw_aside(canvas, aside.strip(0, aside.h - 8))

    def draw_aside(self, canvas: Canvas, area: Box) -> None:
        canvas.panel(area)
        canvas.paragraph(self.list.current.note, area.inset(16, 12), 21)


class Pick(Menu):
    """A fixed list that closes when a row is chosen."""

    def __init__(self, desk: Desk, title: str, rows: Sequence[Row], place: int = 0) -> None:
        super().__init__(desk, place)
        self.title = title
        self._rows = [row._replace(action=partial(self._choose, row)) for row in rows]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def _choose(self, row: Row) -> None:
        self.close()
        row.action()

    def draw(self, canvas: Canvas) -> None:
        if any(row.note for row in self._rows):
            super().draw(canvas)
        else:
            canvas.title(self.title)
            self.list.draw(canvas, self.body(canvas).inset(120))


class Confirm(Screen):
    def __init__(self, desk: Desk, title: str, question: str, action: Callable[[], object]) -> None:
        super().__init__(desk)
        self.title, self._question, self._action = title, question, action

    def controls(self) -> Controls:
        return super().controls() | {
            Button.HIT: Control("yes", self._yes),
            Button.DODGE: Control("no", self.close),
        }

    def _yes(self) -> None:
        self.close()
        self._action()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        box = self.body(canvas).inset(70, 40)
        canvas.panel(box, lit=True)
        canvas.paragraph(self._question, box.inset(28, 20), 30)


class Page(NamedTuple):
    """Text, or a table of (name, value) lines."""

    title: str
    content: str | Sequence[tuple[str, str]]


class Pages(Screen):
    def __init__(self, desk: Desk, pages: Sequence[Page]) -> None:
        super().__init__(desk)
        self._pages, self._place = pages, 0

    def controls(self) -> Controls:
        last = self._place == len(self._pages) - 1
        controls = {
            Button.NEXT: Control("done", self.close)
            if last
            else Control("next page", partial(self._turn, 1))
        }
        if len(self._pages) > 1:
            controls[Button.PLUS] = Control("page before", partial(self._turn, -1))
            controls[Button.MINUS] = Control("page after", partial(self._turn, 1))
        return super().controls() | controls

    def _turn(self, step: int) -> None:
        self._place = (self._place + step) % len(self._pages)

    def draw(self, canvas: Canvas) -> None:
        title, content = self._pages[self._place]
        canvas.title(
            title + f"  ({self._place + 1} of {len(self._pages)})" * (len(self._pages) > 1)
        )
        box = self.body(canvas).inset(10, 2)
        canvas.panel(box)
        if isinstance(content, str):
            canvas.paragraph(content, box.inset(20, 12), 22, align="left")
            return
        lines = [
            line
            for column in box.inset(28, 14).columns(2, 56)
            for line in column.rows(-(-len(content) // 2))
        ]
        for (name, value), line in zip(content, lines, strict=False):
            left, right = line.split(line.w * 0.66)
            canvas.text(name, left, 25, align="left")
            canvas.text(value, right, 28, theme.BRASS, theme.POSTER, "right")
