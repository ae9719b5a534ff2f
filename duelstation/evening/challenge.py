"""One place in the queue, and the order that gives players a rest between fights."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from duelstation.evening.player import are_the_same, name_key
from duelstation.games.huckster import side_in_short

_MOST_PASSED = 8


class Challenge(NamedTuple):
    """A duel, or a `party` against a prepared `foe`, as anyone may see it.

    `stage` names the round, if it is a showdown's bout.
    """

    id: str
    left: str
    right: str
    stage: str = ""
    wait_minutes: int = 0
    party: tuple[str, ...] = ()
    foe: str = ""  # its id in the adventure

    @property
    def title(self) -> str:
        return " v ".join(self.sides)

    @property
    def sides(self) -> tuple[str, str]:
        """In short, for a line or a poster."""
        return side_in_short(self.party) or self.left, self.right

    @property
    def players(self) -> tuple[str, ...]:
        return self.party or (self.left, self.right)

    def is_between(self, names: Iterable[str]) -> bool:
        """Whether it is a duel between these two."""
        return not self.foe and are_the_same(names, self.players)

    def has_any_of(self, names: Iterable[str]) -> bool:
        return not set(map(name_key, names)).isdisjoint(map(name_key, self.players))


def with_rests(
    challenges: Sequence[Challenge], tired: Collection[str], arranged: Collection[str]
) -> list[Challenge]:
    """Lets another challenge go first, wherever that spares a player two fights running.

    `tired` are those who fought last. What the organiser has `arranged` stays as it is.
    """
    rest = list(challenges)
    order = []
    while rest:
        is_free = rest[0].id not in arranged and rest[0].has_any_of(tired)
        order.append(rest.pop(_stand_in(rest, tired) if is_free else 0))
        tired = order[-1].players
    return order


def _stand_in(challenges: list[Challenge], tired: Collection[str]) -> int:
    """The place of the first that can go ahead of the rest, or 0. Foes keep the story's order."""
    resting = {name_key(name) for name in (*tired, *challenges[0].players)}
    has_passed_a_foe = False
    for place, challenge in enumerate(challenges[: _MOST_PASSED + 1]):
        is_rested = resting.isdisjoint(map(name_key, challenge.players))
        if is_rested and not (challenge.foe and has_passed_a_foe):
            return place
        has_passed_a_foe |= bool(challenge.foe)
    return 0
