"""Loads Yarn's tables, and checks that each covers the deck and calls only for known events."""

from pathlib import Path
from typing import Any

from duelstation.cards import Card
from duelstation.errors import RecordError
from duelstation.games import story

NOTHING = "nothing"  # in place of an event, where the referee may leave it


def load_tables(
    folder: Path, events: dict[str, Any], changes: dict[str, Any] | None = None
) -> dict[str, dict[Card, list[str]]]:
    """Each table's rows by card, as the text and then the events that follow.

    `changes` are a later edition's whole tables, which add to these or take their place.
    """
    path = folder / "tables.toml"
    embodiment = folder / "embodiment.toml"
    sources = {name: (rows, f"{path}, [{name}]") for name, rows in story.load(path).items()}
    sources["embodiment"] = story.load(embodiment), str(embodiment)
    sources |= {name: (rows, f"[tables.{name}]") for name, rows in (changes or {}).items()}
    tables = {}
    for name, (rows, where) in sources.items():
        rows = {key: row if isinstance(row, list) else [row] for key, row in rows.items()}
        for key, row in rows.items():
            is_text = row and all(isinstance(part, str) for part in row)
            followers = (name for part in row[1:] for name in part.split("|"))
            if not is_text or not {*events, NOTHING}.issuperset(followers):
                raise RecordError(f"{where}: the row {key!r} must be a text, then known events.")
        tables[name] = story.by_card(rows, where)
    return tables
