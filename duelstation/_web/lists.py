"""What an organiser can look up, a page at a time.

Each takes what it needs on the screen's thread, and returns the slow remainder for a worker's.
"""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any, TypeVar

from duelstation._ui.screen import Desk
from duelstation._web.errands import Refusal
from duelstation._web.evening_view import stand_in_test, standing_view
from duelstation._web.form import Form
from duelstation._web.pacing import Paced
from duelstation.errors import quoted
from duelstation.evening import KINDS, MAX_ENTRANTS, Entry, export, file_name, sort_key, standings

PAGE = 25
View = Callable[[], object]
T = TypeVar("T")


def roster(desk: Desk, form: Form, stopping: Event) -> View:
    """`size` lets a whole showdown's worth be had at once."""
    players = desk.library.evening.roster.players
    wanted, size = _plain(form.text("search", "")), min(form.number("size", PAGE), MAX_ENTRANTS)

    def view() -> object:
        found = [p for p in players if wanted in _plain(p.name)] if wanted else players
        return _page(found, form, lambda player: player._asdict(), max(1, size))

    return view


def games(desk: Desk, form: Form, stopping: Event) -> View:
    """The newest first."""
    history, wanted = desk.library.evening.history, _plain(form.text("search", ""))
    ids = history.ids(_evening(desk, form))[::-1]
    if not wanted:
        page = _page(ids, form, history.entry)
        return lambda: page | {"rows": [*map(_game_row, page["rows"])]}
    entries = Paced(map(history.entry, ids), stopping)

    def view() -> object:
        found = [
            e for e in entries if wanted in _plain(" ".join([e.result.title, *e.result.names]))
        ]
        return _page(found, form, _game_row)

    return view


def game(desk: Desk, form: Form, stopping: Event) -> View:
    entry = desk.library.evening.history.entry(form.exact("game"))

    def view() -> object:
        result = entry.result
        return _game_row(entry) | {
            "log": [line._asdict() for line in entry.log()],
            "fighters": entry.namings()[-1] if entry.can_correct else [],
            "can_void": entry.can_void,
            "can_restore": entry.can_correct and result.can_restore,
        }

    return view


def table(desk: Desk, form: Form, stopping: Event) -> View:
    entries, is_stand_in = _entries(desk, form, stopping), stand_in_test(desk.library.evening)
    return lambda: _page(
        [*enumerate(standings(entries, is_stand_in), 1)], form, lambda row: standing_view(*row)
    )


LISTS = {"roster": roster, "games": games, "game": game, "standings": table}


def download(desk: Desk, kind: str, form: Form, stopping: Event) -> tuple[str, Callable[[], bytes]]:
    """The file's name, and what writes it."""
    if kind not in KINDS:
        raise Refusal(404, f"{quoted(kind)} is not one of {', '.join(KINDS)}.")
    entries, is_stand_in = _entries(desk, form, stopping), stand_in_test(desk.library.evening)
    return file_name(kind, _evening(desk, form)), partial(export, kind, entries, is_stand_in)


def _evening(desk: Desk, form: Form) -> int | None:
    evening = desk.library.evening
    if form.text("evening", "") == "all":
        return None
    return evening.check_number(form.number("evening", evening.number))


def _entries(desk: Desk, form: Form, stopping: Event) -> Paced:
    return Paced(desk.library.evening.history.entries(_evening(desk, form)), stopping)


def _plain(text: str) -> str:
    """So that a search for zoe finds Zoë."""
    return text.lower() if text.isascii() else sort_key(text)[0]


def _page(
    items: Sequence[T], form: Form, row: Callable[[T], object], size: int = PAGE
) -> dict[str, Any]:
    pages = max(1, -(-len(items) // size))
    page = min(form.number("page", 0), pages - 1)
    rows = [*map(row, items[page * size : (page + 1) * size])]
    return {"rows": rows, "page": page, "pages": pages, "total": len(items)}


def _game_row(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.kept.id,
        "number": entry.kept.number,
        "evening": entry.evening,
        "title": entry.result.title,
        "verdict": entry.result.verdict,
        "status": entry.result.status,
        "is_open": not entry.kept.closed,
        "is_corrected": bool(entry.credits),
    }
