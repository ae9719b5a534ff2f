"""A single-elimination showdown. Only the draw is stored, so it follows any corrected result."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from duelstation.evening.player import are_the_same

MAX_ENTRANTS = 128
_UNKNOWN = -1  # in place of a seat: the bout before is still due
_NOBODY = -2  # or it sent no one on
WinnerOf = Callable[[str, str, str], str | None]  # takes a bout's id and its two players


class Bout(NamedTuple):
    """One duel of a showdown. A side is None until the bout before is won, or for a bye."""

    id: str
    left: str | None
    right: str | None
    winner: str | None = None
    is_bye: bool = False  # it is settled without a duel, since a side is empty or absent
    absent: tuple[bool, bool] = False, False
    seats: tuple[int, int] = _UNKNOWN, _UNKNOWN  # each side's place in the draw

    @property
    def sides(self) -> tuple[str | None, str | None]:
        return self.left, self.right

    @property
    def is_settled(self) -> bool:
        return self.is_bye or self.winner is not None

    @property
    def is_due(self) -> bool:
        return bool(self.left and self.right) and not self.is_settled

    @property
    def present(self) -> list[tuple[int, str]]:
        """The seat and the name of each side that is known, and has not withdrawn."""
        sides = zip(self.seats, self.sides, self.absent, strict=True)
        return [(seat, name) for seat, name, is_absent in sides if name and not is_absent]

    @property
    def title(self) -> str:
        return " v ".join(filter(None, self.sides))

    def is_between(self, names: Iterable[str]) -> bool:
        return are_the_same(names, filter(None, self.sides))

    @property
    def outcome(self) -> str:
        if not self.is_bye:
            return f"{self.winner} won" if self.winner else "not fought"
        if self.winner:
            return f"{self.winner} went through without a duel" if all(self.sides) else "a bye"
        return "both absent" if all(self.absent) else "absent"


class Bracket(NamedTuple):
    rounds: tuple[tuple[Bout, ...], ...]

    @property
    def champion(self) -> str | None:
        return self.rounds[-1][0].winner

    @property
    def is_over(self) -> bool:
        """Whether the final is settled. If both were absent, there is no champion."""
        return self.rounds[-1][0].is_settled

    @property
    def id(self) -> str:
        return self.rounds[-1][0].id

    @property
    def absentees(self) -> list[tuple[int, str]]:
        """The seat and the name of each who has withdrawn."""
        return [
            (seat, name)
            for _, bout in self.bouts()
            for seat, name, is_absent in zip(bout.seats, bout.sides, bout.absent, strict=True)
            if name and is_absent
        ]

    def round_name(self, place: int) -> str:
        named = {1: "Final", 2: "Semi-final", 4: "Quarter-final"}
        return named.get(len(self.rounds[place]), f"Round {place + 1}")

    def bouts(self) -> Iterator[tuple[int, Bout]]:
        """Each bout that anyone has reached, with the place of its round."""
        for place, bouts in enumerate(self.rounds):
            yield from ((place, bout) for bout in bouts if bout.left or bout.right)


def is_bout(challenge: str | None) -> bool:
    """Whether it is a bout's id, which has a round and a slot after the showdown's."""
    return "-" in (challenge or "")


def bracket(
    showdown: str,
    seeds: Sequence[str],
    winner_of: WinnerOf,
    withdrawn: Collection[Sequence[int]] = (),
    removed: Collection[int] = (),
) -> Bracket:
    """Every round, with byes for the first seeds.

    Each of the `withdrawn` is a seat, and the round from which its player is absent. The
    `removed` are seats that are also absent from any earlier bout that falls due again.
    """
    order = [0]
    while len(order) < len(seeds):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    line = [seat if seat < len(seeds) else _NOBODY for seat in order]
    rounds: list[tuple[Bout, ...]] = []
    while len(line) > 1:
        away = {seat for seat, since in withdrawn if since <= len(rounds)}
        settled = [
            _bout(f"{showdown}-{len(rounds)}-{slot}", seats, seeds, away, removed, winner_of)
            for slot, seats in enumerate(zip(line[::2], line[1::2], strict=True))
        ]
        rounds.append(tuple(bout for bout, _ in settled))
        line = [seat for _, seat in settled]
    return Bracket(tuple(rounds))


def _bout(
    bout_id: str,
    seats: tuple[int, int],
    seeds: Sequence[str],
    away: set[int],
    removed: Collection[int],
    winner_of: WinnerOf,
) -> tuple[Bout, int]:
    """The bout, and the seat that it sends on."""
    left, right = (seeds[seat] if seat >= 0 else None for seat in seats)
    bout = Bout(bout_id, left, right, seats=seats)
    if left and right and (winner := winner_of(bout_id, left, right)):
        return bout._replace(winner=winner), seats[bout.sides.index(winner)]
    if left and right and away.isdisjoint(seats):
        away = set(removed)
    absent = seats[0] in away, seats[1] in away
    if left and left == right and not any(absent):  # two entries that were merged since
        absent = False, True
    bout = bout._replace(absent=absent)
    if _UNKNOWN in seats or len(bout.present) == 2:
        return bout, _UNKNOWN
    seat, name = bout.present[0] if bout.present else (_NOBODY, None)
    return bout._replace(winner=name, is_bye=True), seat
