"""An evening's showdowns: the one that is on, who has withdrawn from it, and those before."""

import uuid
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from duelstation.errors import RuleError
from duelstation.evening._bracket import MAX_ENTRANTS, Bout, Bracket, bracket
from duelstation.evening._evening_fact import EveningFact
from duelstation.evening._history import History
from duelstation.evening._player import name_key
from duelstation.journal import FactStore


class Showdown(NamedTuple):
    """A showdown in the history. They are numbered from 1 in each evening."""

    evening: int
    number: int
    bracket: Bracket
    is_on: bool

    @property
    def verdict(self) -> str:
        if self.bracket.champion:
            return f"{self.bracket.champion} is the champion"
        return "Still on" if self.is_on else "No champion"

    def in_words(self) -> list[str]:
        """A heading, and a line for each bout."""
        heading = f"Showdown {self.number}, evening {self.evening}: {self.verdict}"
        return [heading] + [
            f"  {self.bracket.round_name(place)}. {bout.title}: {bout.outcome}"
            for place, bout in self.bracket.bouts()
        ]


class Place(NamedTuple):
    """Where a player who is still in the showdown has got to."""

    seat: int
    round: int
    bout: Bout


class Showdowns:
    def __init__(self, store: FactStore, history: History, evening: int) -> None:
        self._store, self._history, self._evening = store, history, evening
        self._fact = EveningFact(store, evening)

    def current(self) -> Bracket | None:
        draw = self._fact.get("showdown")
        return self._bracket(draw) if draw else None

    def all(self) -> list[Showdown]:
        """Oldest first."""
        brackets = [self._bracket(draw) for draw in self._fact.get("past_showdowns", [])]
        found = [(one, False) for one in brackets]
        if current := self.current():
            is_tonight = self._evening == self._store.contents.tonight
            found.append((current, is_tonight and not current.is_over))
        return [Showdown(self._evening, n, *one) for n, one in enumerate(found, 1)]

    def draw(self, seeds: Sequence[str]) -> None:
        """Begins a showdown. The first of the seeds get any byes."""
        current = self.current()
        if current and not current.is_over:
            raise RuleError("A showdown is already on; end it first.")
        if not 2 <= len(seeds) <= MAX_ENTRANTS:
            raise RuleError(f"A showdown takes 2 to {MAX_ENTRANTS} players, not {len(seeds)}.")
        if len(set(map(name_key, seeds))) < len(seeds):
            raise RuleError("A player can enter a showdown only once.")
        self.end()
        last = next(reversed(self._store.contents.games), None)
        self._fact.save(showdown={"id": uuid.uuid4().hex[:12], "seeds": list(seeds), "after": last})

    def end(self) -> None:
        """Moves the showdown to the history, unless it has no champion and no duel was begun."""
        current, past = self.current(), self._fact.get("past_showdowns", [])
        bouts = current.bouts() if current else ()
        if (current and current.champion) or any(self._history.answers(b.id) for _, b in bouts):
            past = [*past, self._fact.get("showdown")]
        self._fact.save(showdown=None, past_showdowns=past)

    def places_of(self, names: Collection[str]) -> list[Place]:
        """The places of those of these who are still in."""
        current, keys = self.current(), set(map(name_key, names))
        return [
            Place(seat, round_place, bout)
            for round_place, bout in (current.bouts() if current else ())
            if not bout.is_settled
            for seat, name in bout.present
            if name_key(name) in keys
        ]

    def withdraw(self, places: Collection[Place]) -> None:
        """Their results so far stand. Whoever meets them from now on goes through."""
        if places:
            self._save_withdrawn([*self._withdrawn, *([one.seat, one.round] for one in places)])

    def bring_back(self, showdown_id: str, seat: int) -> str:
        """Takes back a withdrawal, and returns the player's name."""
        current, others = self.current(), [one for one in self._withdrawn if one[0] != seat]
        if current is None or current.id != showdown_id or others == self._withdrawn:
            raise RuleError("That player is no longer absent from a showdown.")
        seeds: list[str] = self._fact.get("showdown")["seeds"]
        if seeds.count(seeds[seat]) > 1:
            raise RuleError(f"{seeds[seat]} has another place in the showdown.")
        self._save_withdrawn(others)
        return seeds[seat]

    def rename(self, old: str, new: str) -> None:
        def renamed(draw: dict[str, Any]) -> dict[str, Any]:
            seeds = [new if name_key(seed) == name_key(old) else seed for seed in draw["seeds"]]
            return draw | {"seeds": seeds}

        if draw := self._fact.get("showdown"):
            self._fact.save(showdown=renamed(draw))
        if past := self._fact.get("past_showdowns"):
            self._fact.save(past_showdowns=[*map(renamed, past)])

    @property
    def _withdrawn(self) -> list[list[int]]:
        return (self._fact.get("showdown") or {}).get("withdrawn", [])

    def _save_withdrawn(self, withdrawn: list[list[int]]) -> None:
        self._fact.save(showdown=self._fact.get("showdown") | {"withdrawn": withdrawn})

    def _bracket(self, draw: dict[str, Any]) -> Bracket:
        return bracket(draw["id"], draw["seeds"], self._winner_of, draw.get("withdrawn", ()))

    def _winner_of(self, bout: str, left: str, right: str) -> str | None:
        games = self._history.duels_for(bout, (left, right), "finished")
        if not games:
            return None
        first = min(games, key=lambda entry: entry.kept.number)
        return left if name_key(first.result.winners[0]) == name_key(left) else right
