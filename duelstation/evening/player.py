"""A player on the roster."""

import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

MAX_ROSTER = 5000
MAX_SPECIALTIES = 5
SKILLS = {"beginner": 2, "average": 3, "practised": 4, "expert": 5}  # and the paces that suit each


class Player(NamedTuple):
    """A player. `deck` is a starting count of cards, or words that describe the deck."""

    name: str
    specialties: tuple[str, ...] = ()
    deck: int | str | None = None
    talent: str | None = None
    skill: str | None = None
    pack: str | None = None  # its name, though nobody may have taught it yet
    spoken: str | None = None  # what the voice calls them

    def as_fact(self) -> dict[str, Any]:
        return self._asdict() | {"specialties": list(self.specialties)}


def name_key(name: str) -> str:
    """What makes two names one player's, whatever their case, spacing or apostrophes."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


def with_new_name(names: Iterable[str], old: str, new: str) -> list[str]:
    return [new if name_key(name) == name_key(old) else name for name in names]


def are_the_same(names: Iterable[str], others: Iterable[str]) -> bool:
    """Whether they are the same players, in any order."""
    return sorted(map(name_key, names)) == sorted(map(name_key, others))
