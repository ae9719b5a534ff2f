"""Menus and questions: what their buttons do. The screen draws them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from duelstation.devices.buttons import Button
from duelstation.games.events import EventKind
from duelstation.games.spoken import Speech
from duelstation.session.modes.mode import Callback, Control, Controls, Mode

T = TypeVar("T")
_LEAP = 10


class Row(NamedTuple):
    label: str
    action: Callback
    value: str = ""
    note: str = ""
    speech: Speech = ()  # where the label will not do, as when it holds a name

    @property
    def spoken(self) -> Speech:
        return self.speech or (self.label,)


@dataclass
class LazyRows(Sequence[Row], Generic[T]):
    """Some rows, one for each item, made only when it is looked at, and perhaps some more."""

    _first: Sequence[Row]
    _items: Sequence[T]
    _row: Callable[[T], Row]
    _last: Sequence[Row] = ()

    def __len__(self) -> int:
        return len(self._first) + len(self._items) + len(self._last)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[n] for n in range(len(self))[place]]
        place = range(len(self))[place] - len(self._first)
        if place >= len(self._items):
            return self._last[place - len(self._items)]
        return self._first[place] if place < 0 else self._row(self._items[place])


@dataclass
class RowList:
    """A cursor over rows that may change from one moment to the next."""

    rows: Callable[[], Sequence[Row]]
    place: int = 0
    has_moved: bool = False

    @property
    def current(self) -> Row:
        rows = self.rows()
        return rows[min(self.place, len(rows) - 1)]

    def controls(self) -> Controls:
        return {
            Button.PLUS: Control("up", partial(self._move, -1)),
            Button.MINUS: Control("down", partial(self._move, 1)),
            Button.NEXT: Control("choose", self.current.action),
        }

    def leaps(self) -> Controls:
        """HIT and DODGE, for a long list."""
        return {
            Button.HIT: Control(f"up {_LEAP}", partial(self._move, -_LEAP)),
            Button.DODGE: Control(f"down {_LEAP}", partial(self._move, _LEAP)),
        }

    def choose(self, place: int) -> None:
        self.place = place
        self.current.action()

    def _move(self, step: int) -> None:
        self.has_moved = True
        count = len(self.rows())
        self.place = (min(self.place, count - 1) + step) % count


class Menu(Mode):
    """Rows to choose from, each with a note."""

    def on_open(self) -> None:
        self.list = RowList(self.rows)

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def controls(self) -> Controls:
        return super().controls() | self.list.controls()

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return self.list.current.spoken

    def closing(self, row: Row) -> Row:
        """The same row, which closes this menu before it acts."""

        def choose() -> None:
            self.close()
            row.action()

        return row._replace(action=choose)


class Pick(Menu):
    """A fixed list that closes when a row is chosen."""

    def __init__(self, title: str, rows: Sequence[Row]) -> None:
        self.title = title
        self._rows = [self.closing(row) for row in rows]

    def rows(self) -> Sequence[Row]:
        return self._rows


class Confirm(Mode):
    """A question that HIT answers with yes, and DODGE with no."""

    lapse_seconds = 10.0

    def __init__(self, title: str, question: str, action: Callback, speech: Speech = ()) -> None:
        self.title = title
        self.question = question
        self._action = action
        self._speech = speech or (question,)

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return *self._speech, "Press hit for yes."

    def controls(self) -> Controls:
        yes, no = Control("yes", self._yes), Control("no", self.close)
        return super().controls() | {Button.HIT: yes, Button.DODGE: no}

    def _yes(self) -> None:
        self.close()
        self._action()
