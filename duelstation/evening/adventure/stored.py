"""The one adventure that the station holds, as a fact in the journal."""

import secrets
from collections.abc import Sequence
from typing import Any

import msgspec

from duelstation.errors import RuleError
from duelstation.evening.adventure.parts import MOST_OF_A_KIND, Foe, Part, PreparedCheck
from duelstation.evening.player import name_key
from duelstation.games.huckster import Telling
from duelstation.journal import ADVENTURE, FactStore

_KEY = "prepared"


class Adventure:
    """Each part has a random id, which tells nothing of its name and outlasts an edit."""

    def __init__(self, store: FactStore) -> None:
        self._store = store
        self._read_from: object = None
        self._parts: dict[str, Part] = {}

    @property
    def _fact(self) -> dict[str, Any]:
        return self._store.contents.facts[ADVENTURE].get(_KEY) or {}

    @property
    def title(self) -> str:
        return str(self._fact.get("title", ""))

    @property
    def parts(self) -> dict[str, Part]:
        """By id, in the GM's order."""
        stored = self._fact.get("parts", {})
        if stored is not self._read_from:
            in_order = sorted(stored, key=lambda part_id: stored[part_id]["place"])
            self._parts = {one: msgspec.convert(stored[one], Part) for one in in_order}
            self._read_from = stored
        return self._parts

    def part(self, part_id: str) -> Part:
        if part_id not in self.parts:
            raise RuleError("That is no longer in the adventure.")
        return self.parts[part_id]

    def foe(self, part_id: str) -> Foe:
        if isinstance(part := self.part(part_id), Foe):
            return part
        raise RuleError("That is a check, and not a foe.")

    def check(self, part_id: str) -> PreparedCheck:
        if isinstance(part := self.part(part_id), PreparedCheck):
            return part
        raise RuleError("That is a foe, and not a check.")

    def telling_of(self, part_id: str) -> Telling:
        foe = self.foe(part_id)
        return foe.telling(self.title, self.figure_of(foe))

    def figure_of(self, foe: Foe) -> int:
        """The foes take the drawn figures in turn, so that they differ."""
        return [part for part in self.parts.values() if isinstance(part, Foe)].index(foe)

    def id_of(self, part: Part) -> str | None:
        """Of the one that has the same kind and name."""
        for part_id, known in self.parts.items():
            if (known.kind, name_key(known.name)) == (part.kind, name_key(part.name)):
                return part_id
        return None

    def replace(self, title: str, parts: Sequence[Part]) -> None:
        """A part keeps its id, and so its place in the queue, if it keeps its name."""
        ids = (self.id_of(part) or secrets.token_hex(6) for part in parts)
        stored = {one: _stored(parts[place], place) for place, one in enumerate(ids)}
        self._save(title=title, parts=stored)

    def set_title(self, title: str) -> None:
        self._save(title=title)

    def put(self, part: Part, part_id: str = "") -> None:
        """Replaces the part that has this id, or with none adds one at the end."""
        stored = self._fact.get("parts", {})
        most = MOST_OF_A_KIND[part.kind]
        if self.id_of(part) not in (None, part_id):
            raise RuleError(f"Another {part.kind} has that name.")
        if part_id:
            if self.part(part_id).kind != part.kind:
                raise RuleError("A foe cannot be made a check, nor a check a foe.")
            place = stored[part_id]["place"]
        elif sum(known.kind == part.kind for known in self.parts.values()) < most:
            place = max((known["place"] for known in stored.values()), default=-1) + 1
        else:
            raise RuleError(f"The adventure has its limit of {most} {part.kind}s.")
        self._save(parts=stored | {part_id or secrets.token_hex(6): _stored(part, place)})

    def move(self, part_id: str, place: int) -> None:
        """To that place, counted from 0."""
        parts = [part for one, part in self.parts.items() if one != part_id]
        parts.insert(place, self.part(part_id))
        self.replace(self.title, parts)

    def remove(self, part_id: str) -> None:
        self._save(parts={one: part for one, part in self._fact["parts"].items() if one != part_id})

    def _save(self, **changes: Any) -> None:
        self._store.set_facts(ADVENTURE, {_KEY: self._fact | changes})


def _stored(part: Part, place: int) -> dict[str, Any]:
    """As it will be read back from the journal, with lists for its tuples."""
    return {"place": place, **msgspec.json.decode(msgspec.json.encode(part))}
