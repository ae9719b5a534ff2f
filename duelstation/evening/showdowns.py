"""An evening's showdowns: the one that is on, who has withdrawn from it, and those before."""

import uuid
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from duelstation.errors import RuleError
from duelstation.evening.brackets import MAX_ENTRANTS, Bout, Bracket, bracket
from duelstation.evening.evening_fact import EveningFact
from duelstation.evening.history import History
from duelstation.evening.player import name_key, with_new_name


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

    def can_reopen(self, tonight: int) -> bool:
        return self.evening == tonight and not (self.is_on or self.bracket.is_over)

    def in_words(self) -> list[str]:
        """A heading, and a line for each bout."""
        heading = f"Showdown {self.number}, evening {self.evening}: {self.verdict}"
        return [heading] + [
            f"  {self.bracket.round_name(place)}. {bout.title}: {bout.outcome}"
            for place, bout in self.bracket.bouts()
        ]


class BracketPlace(NamedTuple):
    """Where a player who is still in the showdown has got to."""

    seat: int
    round: int
    bout: Bout


class Showdowns:
    def __init__(self, fact: EveningFact, history: History) -> None:
        self._fact = fact
        self._history = history

    def current(self) -> Bracket | None:
        draw = self._fact.get("showdown")
        return self._bracket(draw) if draw else None

    def bouts(self) -> Iterable[tuple[int, Bout]]:
        """Those of the current showdown, if there is one, each with the place of its round."""
        current = self.current()
        return current.bouts() if current else ()

    def all(self) -> list[Showdown]:
        """Oldest first."""
        found = [(self._bracket(draw), False) for draw in self._fact.get("past_showdowns", [])]
        if current := self.current():
            is_tonight = self._fact.number == self._fact.store.contents.tonight
            found.append((current, is_tonight and not current.is_over))
        return [Showdown(self._fact.number, n, *one) for n, one in enumerate(found, 1)]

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
        last = self._history.last_id
        self._fact.save(showdown={"id": uuid.uuid4().hex[:12], "seeds": list(seeds), "after": last})

    def end(self) -> None:
        """Moves the showdown to the history, unless it has no champion and no duel was begun."""
        current = self.current()
        past = self._fact.get("past_showdowns", [])
        is_begun = any(self._history.answers(bout.id) for _, bout in self.bouts())
        if is_begun or (current and current.champion):
            past = [*past, self._fact.get("showdown")]
        self._fact.save(showdown=None, past_showdowns=past)

    def reopen(self, showdown_id: str) -> None:
        """Makes one that was ended the evening's showdown again."""
        past = self._fact.get("past_showdowns", [])
        draw = next((one for one in past if self._bracket(one).id == showdown_id), None)
        if draw is None:
            raise RuleError("That is not one of tonight's ended showdowns.")
        current = self.current()
        if current and not current.is_over:
            raise RuleError("Another showdown is on; end it first.")
        self.end()
        others = [one for one in self._fact.get("past_showdowns") if one != draw]
        self._fact.save(showdown=draw, past_showdowns=others)

    def places_of(self, names: Collection[str]) -> list[BracketPlace]:
        """The places of those of these who are still in."""
        keys = set(map(name_key, names))
        return [
            BracketPlace(seat, round_place, bout)
            for round_place, bout in self.bouts()
            if not bout.is_settled
            for seat, name in bout.present
            if name_key(name) in keys
        ]

    def withdraw(self, places: Collection[BracketPlace]) -> None:
        """Their results so far stand. Whoever meets them from now on goes through."""
        if places:
            self._save_draw(withdrawn=[*self._withdrawn, *([at.seat, at.round] for at in places)])

    def remove(self, names: Collection[str]) -> None:
        """Withdraws these from whatever is left, and from any bout that a correction reopens."""
        keys = set(map(name_key, names))
        since = {}  # by seat, the first round that it has not been through
        for place, bout in self.bouts():
            for seat, name in zip(bout.seats, bout.sides, strict=True):
                if name and name_key(name) in keys:
                    since[seat] = place + 1 if bout.is_settled else place
        if since:
            removed = sorted({*self._removed, *since})
            since |= dict(self._withdrawn)
            self._save_draw(withdrawn=[*map(list, since.items())], removed=removed)

    def bring_back(self, showdown_id: str, seat: int) -> str:
        """Takes back a withdrawal, and returns the player's name."""
        current = self.current()
        others = [[other, since] for other, since in self._withdrawn if other != seat]
        if current is None or current.id != showdown_id or others == self._withdrawn:
            raise RuleError("That player is no longer absent from a showdown.")
        seeds: list[str] = self._fact.get("showdown")["seeds"]
        if seeds.count(seeds[seat]) > 1:
            raise RuleError(f"{seeds[seat]} has another place in the showdown.")
        self._save_draw(withdrawn=others, removed=[one for one in self._removed if one != seat])
        return seeds[seat]

    def rename(self, old: str, new: str) -> None:
        def renamed(draw: dict[str, Any]) -> dict[str, Any]:
            return draw | {"seeds": with_new_name(draw["seeds"], old, new)}

        if draw := self._fact.get("showdown"):
            self._fact.save(showdown=renamed(draw))
        if past := self._fact.get("past_showdowns"):
            self._fact.save(past_showdowns=[*map(renamed, past)])

    @property
    def _withdrawn(self) -> list[Any]:
        return (self._fact.get("showdown") or {}).get("withdrawn", [])

    @property
    def _removed(self) -> list[int]:
        return self._fact.get("showdown").get("removed", [])

    def _save_draw(self, **changes: Any) -> None:
        self._fact.save(showdown=self._fact.get("showdown") | changes)

    def _bracket(self, draw: dict[str, Any]) -> Bracket:
        absences = draw.get("withdrawn", ()), draw.get("removed", ())
        return bracket(draw["id"], draw["seeds"], self._winner_of, *absences)

    def _winner_of(self, bout: str, left: str, right: str) -> str | None:
        games = self._history.duels_for(bout, (left, right), "finished")
        if not games:
            return None
        return left if name_key(games[0].result.winners[0]) == name_key(left) else right
