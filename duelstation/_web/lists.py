"""What an organiser can look up, a page at a time."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from threading import Event
from typing import Any, TypeVar

from duelstation._session import Organiser, PacedEntries
from duelstation._web.evening_json import past_showdown_json, standing_json
from duelstation._web.form import Form
from duelstation._web.refusal import Refusal
from duelstation.errors import quoted
from duelstation.evening import (
    KINDS,
    KINDS_WITH_SHOWDOWNS,
    MAX_ENTRANTS,
    Entry,
    Evening,
    Standing,
    export,
    file_name,
    sort_key,
    standings,
)

PAGE = 25
T = TypeVar("T")


class Lists:
    """The look-ups. Each takes what it needs on the main thread, and returns the slow remainder."""

    def __init__(self, evening: Evening, organiser: Organiser, stopping: Event) -> None:
        self._evening, self._organiser, self._stopping = evening, organiser, stopping
        self.by_name = {
            "roster": self._roster,
            "games": self._games,
            "game": self._game,
            "standings": self._standings_page,
            "showdowns": self._showdowns,
            "removal": self._removal,
        }

    def standings(self, evening: int | None) -> Callable[[], list[Standing]]:
        return partial(standings, self._entries(evening), self._evening.roster.is_stand_in)

    def download(self, kind: str, form: Form) -> tuple[str, Callable[[], bytes]]:
        """The file's name, and what writes it."""
        if kind not in KINDS:
            raise Refusal(404, f"{quoted(kind)} is not one of {', '.join(KINDS)}.")
        evening, is_stand_in = self._chosen_evening(form), self._evening.roster.is_stand_in
        entries = self._entries(evening)
        showdowns = self._evening.showdowns(evening) if kind in KINDS_WITH_SHOWDOWNS else []
        return file_name(kind, evening), partial(export, kind, entries, is_stand_in, showdowns)

    def _roster(self, form: Form) -> Callable[[], object]:
        """The players. `size` lets a whole showdown's worth be had at once."""
        players = self._evening.roster.players
        wanted, size = _plain(form.text("search", "")), min(form.number("size", PAGE), MAX_ENTRANTS)

        def finish() -> object:
            found = [p for p in players if wanted in _plain(p.name)] if wanted else players
            return _page(found, form, lambda player: player._asdict(), max(1, size))

        return finish

    def _games(self, form: Form) -> Callable[[], object]:
        """The games, newest first."""
        history, wanted = self._evening.history, _plain(form.text("search", ""))
        ids = history.ids(self._chosen_evening(form))[::-1]
        if not wanted:
            page = _page(ids, form, history.entry)
            return lambda: page | {"rows": [_game_row(entry) for entry in page["rows"]]}
        entries = self._paced(map(history.entry, ids))

        def is_found(entry: Entry) -> bool:
            return wanted in _plain(" ".join([entry.result.title, *entry.result.names]))

        return lambda: _page(list(filter(is_found, entries)), form, _game_row)

    def _game(self, form: Form) -> Callable[[], object]:
        return partial(_game_in_full, self._evening.history.entry(form.exact("game")))

    def _standings_page(self, form: Form) -> Callable[[], object]:
        table = self.standings(self._chosen_evening(form))
        return lambda: _page([*enumerate(table(), 1)], form, lambda row: standing_json(*row))

    def _showdowns(self, form: Form) -> Callable[[], object]:
        """The showdowns, newest first, each with its bracket."""
        showdowns = self._evening.showdowns(self._chosen_evening(form))[::-1]
        return partial(_page, showdowns, form, past_showdown_json)

    def _removal(self, form: Form) -> Callable[[], object]:
        """What removing a player would do, as a question."""
        question = self._organiser.ask_before_removing(form.exact("name"))
        return lambda: {"question": question}

    def _chosen_evening(self, form: Form) -> int | None:
        if form.text("evening", "") == "all":
            return None
        return self._evening.check_number(form.number("evening", self._evening.number))

    def _entries(self, evening: int | None) -> PacedEntries:
        return self._paced(self._evening.history.entries(evening))

    def _paced(self, entries: Iterable[Entry]) -> PacedEntries:
        switched_off = Refusal(503, "The pages are being switched off.")
        return PacedEntries(entries, self._stopping, switched_off)


def _plain(text: str) -> str:
    """The text without case or accents, so that a search for zoe finds Zoë."""
    return text.lower() if text.isascii() else sort_key(text)[0]


def _page(
    items: Sequence[T], form: Form, row: Callable[[T], object], size: int = PAGE
) -> dict[str, Any]:
    pages = max(1, math.ceil(len(items) / size))
    page = min(form.number("page", 0), pages - 1)
    rows = [*map(row, items[page * size : (page + 1) * size])]
    return {"rows": rows, "page": page, "pages": pages, "total": len(items)}


def _game_in_full(entry: Entry) -> object:
    tale = entry.tale()
    game = _game_row(entry) | {
        "log": [line._asdict() for line in (tale.as_log() if tale else entry.log())],
        "fighters": entry.players if entry.can_credit else [],
        "can_void": entry.can_void,
        "can_restore": entry.can_correct and entry.result.can_restore,
    }
    if tale:
        game["tale"] = [paragraph._asdict() for paragraph in tale.paragraphs]
    return game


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
