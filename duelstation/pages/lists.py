"""What an organiser can look up, a page at a time."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any, TypeVar

from duelstation.errors import quoted
from duelstation.evening import (
    KINDS,
    KINDS_WITH_SHOWDOWNS,
    MAX_ENTRANTS,
    Evening,
    Standing,
    export,
    file_name,
    sort_key,
    standings,
)
from duelstation.evening.adventure import adventure_text
from duelstation.evening.changes import ChangeLog, RemovePlayers
from duelstation.pages.evening_json import past_showdown_json, standing_json
from duelstation.pages.form import Form
from duelstation.pages.refusal import Refusal
from duelstation.session import Organiser, PacedEntries

PAGE = 25
T = TypeVar("T")


class Lists:
    """The look-ups. The main thread only copies the evening, and a worker reads that copy."""

    def __init__(self, evening: Evening, organiser: Organiser, stopping: Event) -> None:
        self._evening = evening
        self._organiser = organiser
        self._stopping = stopping
        self.by_name: dict[str, Callable[[Form], Callable[[], object]]] = {
            "roster": self._roster,
            "games": partial(self._in_chosen_evening, self._games),
            "game": lambda form: partial(_game_in_full, evening.copy(), form),
            "standings": partial(self._in_chosen_evening, self._standings_page),
            "showdowns": partial(self._in_chosen_evening, _showdowns),
            "removal": self._removal,
            "changes": lambda form: partial(_changes, evening.copy(), form),
        }

    def standings(self, number: int) -> Callable[[], list[Standing]]:
        return partial(self._standings, self._evening.copy(number), number)

    def download(self, kind: str, form: Form) -> tuple[str, Callable[[], bytes]]:
        """The file's name, and what writes it."""
        if kind == "adventure":
            copy = self._evening.copy()
            return "adventure.toml", lambda: adventure_text(
                copy.adventure, copy.pictures.jpeg
            ).encode()
        if kind not in KINDS:
            raise Refusal(404, f"{quoted(kind)} is not one of {', '.join(KINDS)}.")
        number = self._chosen_number(form)
        evening = self._evening.copy(number)

        def write() -> bytes:
            showdowns = evening.showdowns(number) if kind in KINDS_WITH_SHOWDOWNS else []
            entries = self._entries(evening, number)
            return export(kind, entries, evening, showdowns)

        return file_name(kind, number), write

    def _in_chosen_evening(
        self, look_up: Callable[[Evening, int | None, Form], object], form: Form
    ) -> Callable[[], object]:
        number = self._chosen_number(form)
        return partial(look_up, self._evening.copy(number), number, form)

    def _chosen_number(self, form: Form) -> int | None:
        if form.text("evening", "") == "all":
            return None
        return self._evening.check_number(form.number("evening", self._evening.number))

    def _roster(self, form: Form) -> Callable[[], object]:
        """The players. `size` lets a whole showdown's worth be had at once."""
        players = self._evening.roster.players
        wanted = plain(form.text("search", ""))
        size = min(form.number("size", PAGE), MAX_ENTRANTS)

        def finish() -> object:
            found = [p for p in players if wanted in plain(p.name)] if wanted else players
            return _page(found, form, lambda player: player._asdict(), max(1, size))

        return finish

    def _games(self, evening: Evening, number: int | None, form: Form) -> object:
        """The games, newest first."""
        wanted = plain(form.text("search", ""))
        ids = evening.history.ids(number)
        if wanted:
            ids = []
            for entry in self._entries(evening, number):
                result = entry.result  # an earlier evening's is decoded each time
                if wanted in plain(" ".join([result.title, *result.names])):
                    ids.append(entry.kept.id)
        return _page(ids[::-1], form, partial(_game_row, evening))

    def _standings(self, evening: Evening, number: int | None) -> list[Standing]:
        return standings(self._entries(evening, number), evening.roster.is_stand_in)

    def _standings_page(self, evening: Evening, number: int | None, form: Form) -> object:
        table = self._standings(evening, number)
        return _page([*enumerate(table, 1)], form, lambda row: standing_json(*row))

    def _removal(self, form: Form) -> Callable[[], object]:
        """What removing a player would do, as a question."""
        name = form.exact("name")
        effects = self._organiser.propose(RemovePlayers([name])).effects
        return lambda: {"question": " ".join([f"Take {name} off the roster?", *effects])}

    def _entries(self, evening: Evening, number: int | None) -> PacedEntries:
        switched_off = Refusal(503, "The pages are being switched off.")
        return PacedEntries(evening, number, self._stopping, switched_off)


def _showdowns(evening: Evening, number: int | None, form: Form) -> object:
    """The showdowns, newest first, each with its bracket."""
    showdowns = evening.showdowns(number)[::-1]
    return _page(showdowns, form, partial(past_showdown_json, tonight=evening.number))


def _changes(evening: Evening, form: Form) -> object:
    """The changes, newest first, and those that can be undone and redone now."""
    log = ChangeLog(evening)
    next_up = {"undo": log.to_undo, "redo": log.to_redo}
    page = _page(log.numbers, form, lambda number: log.row(number)._asdict())
    return page | {verb: change and change._asdict() for verb, change in next_up.items()}


def plain(text: str) -> str:
    """The text without case or accents, so that a search for zoe finds Zoë."""
    return text.lower() if text.isascii() else sort_key(text)[0]


def _page(
    items: Sequence[T], form: Form, row: Callable[[T], object], size: int = PAGE
) -> dict[str, Any]:
    pages = max(1, math.ceil(len(items) / size))
    page = min(form.number("page", 0), pages - 1)
    rows = [*map(row, items[page * size : (page + 1) * size])]
    return {"rows": rows, "page": page, "pages": pages, "total": len(items)}


def _game_in_full(evening: Evening, form: Form) -> object:
    entry = evening.history.entry(form.exact("game"))
    tale = entry.tale()
    bout = evening.queue.bout_for(entry) if entry.can_correct else None
    game = _game_row(evening, entry.kept.id) | {
        "could_be_bout": bout.stage if bout else "",
        "log": [line._asdict() for line in (tale.as_log() if tale else entry.log())],
        "fighters": entry.players if entry.can_credit else [],
        "can_void": entry.can_void,
        "can_restore": entry.can_correct and entry.result.can_restore,
    }
    if tale:
        game["tale"] = [paragraph._asdict() for paragraph in tale.paragraphs]
    return game


def _game_row(evening: Evening, game_id: str) -> dict[str, Any]:
    entry = evening.history.entry(game_id)
    result = entry.result
    return {
        "id": entry.kept.id,
        "number": entry.kept.number,
        "evening": entry.evening,
        "title": result.title,
        "verdict": result.verdict,
        "status": result.status,
        "is_open": not entry.kept.closed,
        "is_corrected": bool(entry.credits),
        "bout": evening.stage_of(entry),
        "is_walkover": entry.is_walkover,
    }
