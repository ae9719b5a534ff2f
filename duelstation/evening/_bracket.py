"""A single-elimination showdown. Only the draw is stored, so it follows any corrected result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

MAX_ENTRANTS = 128


class Bout(NamedTuple):
    """One duel of a showdown. A side is None until the bout before is won, or for a bye."""

    id: str
    left: str | None
    right: str | None
    winner: str | None = None
    is_bye: bool = False


class Bracket(NamedTuple):
    rounds: tuple[tuple[Bout, ...], ...]

    @property
    def champion(self) -> str | None:
        return self.rounds[-1][0].winner

    @property
    def id(self) -> str:
        return self.rounds[-1][0].id

    def round_name(self, place: int) -> str:
        named = {1: "Final", 2: "Semi-final", 4: "Quarter-final"}
        return named.get(len(self.rounds[place]), f"Round {place + 1}")


def bracket(
    showdown: str, seeds: Sequence[str], winner_of: Callable[[str, str, str], str | None]
) -> Bracket:
    """Every round, with byes for the first seeds. `winner_of` takes a bout's id and players."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    line = [seeds[seed] if seed < len(seeds) else None for seed in order]
    rounds: list[tuple[Bout, ...]] = []
    while len(line) > 1:
        bouts = []
        for slot, (left, right) in enumerate(zip(line[::2], line[1::2], strict=True)):
            bout = Bout(f"{showdown}-{len(rounds)}-{slot}", left, right)
            if left and right:
                bout = bout._replace(winner=winner_of(bout.id, left, right))
            elif not rounds:
                bout = bout._replace(winner=left, is_bye=True)
            bouts.append(bout)
        rounds.append(tuple(bouts))
        line = [bout.winner for bout in bouts]
    return Bracket(tuple(rounds))
