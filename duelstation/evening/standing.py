"""Who has won most, from the fights that were finished and not voided."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from duelstation.evening.entry import Entry
from duelstation.evening.player import name_key
from duelstation.evening.roster import sort_key
from duelstation.poker import Hand


class Standing(NamedTuple):
    name: str
    wins: int = 0
    losses: int = 0
    throws: int = 0
    hits: int = 0
    best: Hand | None = None

    @property
    def hit_rate(self) -> float | None:
        return self.hits / self.throws if self.throws else None


def standings(entries: Iterable[Entry], is_stand_in: Callable[[str], bool]) -> list[Standing]:
    """The table, by wins, then fewest losses, then hit rate. Foes and stand-ins are left out."""
    table: dict[str, Standing] = {}
    for entry in entries:
        if not entry.spec.has_standings or (result := entry.result).status != "finished":
            continue
        for name, won, throws, hits, best in result.tallies:
            key = name_key(name)
            old = table.get(key, Standing(name))
            table[key] = Standing(
                name,
                old.wins + int(won),
                old.losses + int(not won),
                old.throws + throws,
                old.hits + hits,
                max((hand for hand in (old.best, best) if hand is not None), default=None),
            )
    return sorted(
        (row for row in table.values() if not is_stand_in(row.name)),
        key=lambda row: (-row.wins, row.losses, -(row.hit_rate or 0), sort_key(row.name)),
    )
