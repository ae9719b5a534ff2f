"""The note, in a game's fact, of the wounds that it dealt and those that it healed.

A fight cannot begin until its fighters' wounds are known, and they rest on every earlier evening.
So these notes are stored with the games: the cache of results is empty after each upgrade, and
replaying a season would stall the screen.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from duelstation.evening.entry import Entry
from duelstation.evening.player import name_key
from duelstation.games.results import Unmasked

Note = dict[str, Any]  # `dealt`, `healed`, and the `version` of the game that they are from


def note_of(entry: Entry, version: list[int]) -> Note:
    result = entry.result.unmasked or Unmasked(())
    return {"version": version, "dealt": dict(result.wounds), "healed": list(result.healed)}


def note_after_change(note: Note, old: Entry, new: Entry) -> Note | None:
    """A note follows a new spelling. After a correction it is stale, and goes."""
    if (old.credits, old.added) != (new.credits, new.added):
        return None
    names = dict(zip(old.players, new.players, strict=True))
    dealt = {names.get(name, name): cards for name, cards in note["dealt"].items()}
    healed = [names.get(name, name) for name in note["healed"]]
    return note | {"dealt": dealt, "healed": healed}


def wounds_carried(notes: Iterable[Note]) -> Counter[str]:
    """What each fighter is left with, under the latest spelling of their name."""
    wounds: Counter[str] = Counter()
    spelling = {}
    for note in notes:
        for name, cards in note["dealt"].items():
            key = name_key(name)
            spelling[key] = name
            wounds[key] += cards
        for name in note["healed"]:
            del wounds[name_key(name)]
    return Counter({spelling[key]: cards for key, cards in wounds.items()})
