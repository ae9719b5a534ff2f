"""The adventure at the lane. The crowd sees these menus, so a foe is only what it is called."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from duelstation.errors import RuleError, counted
from duelstation.evening import Evening, Player
from duelstation.evening.adventure import Foe, Part, own_adventure
from duelstation.evening.changes import AddFight, ImportAdventure
from duelstation.games.huckster import Level
from duelstation.games.huckster.limits import MAX_PLAYERS, PLAYER_NAMES
from duelstation.session.core import CoreMenu
from duelstation.session.huckster.check_setup import whose_check
from duelstation.session.huckster.draft import Draft
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import NumberEntry, Row
from duelstation.session.player_lists import PlayerList, describe

_HOW_TO_BRING = "Write your own on the organiser's page, or bring it under Station > USB stick."


class AdventureMenu(CoreMenu):
    def tick(self) -> Hashable:
        self.title = self.core.evening.adventure.title or "The adventure"
        return self.core.evening.revision

    def rows(self) -> Sequence[Row]:
        rows = [self._row(*pair) for pair in self.core.evening.adventure.parts.items()]
        note = f"Three foes and four checks, for two to four players. {_HOW_TO_BRING}"
        return rows or [Row("Use the station's own", self._use_own, note=note)]

    def _row(self, part_id: str, part: Part) -> Row:
        if isinstance(part, Foe):
            party = self.opener(PartyPick, self.core, part_id)
            return Row(part.called, party, "foe", "Choose who faces it.")
        difficulty = Level.parse(part.difficulty).label
        note = f"{difficulty}\n{part.specialty}".strip()
        return Row(part.name, self.opener(whose_check, self.core, part), "check", note)

    def _use_own(self) -> None:
        self.core.organiser.ask(ImportAdventure(own_adventure()))


@dataclass(eq=False)
class PartyPick(PlayerList):
    """Players throw in the order that they are chosen."""

    _foe_id: str

    def on_open(self) -> None:
        super().on_open()
        evening = self.core.evening
        self.title = f"Who faces {evening.adventure.foe(self._foe_id).called}?"
        self._named = [name for name in _last_party(evening) if evening.roster.find(name)]
        self._unnamed = 0 if self.players() else 1

    @property
    def _party(self) -> list[str]:
        return [*self._named, *PLAYER_NAMES[len(self._named) :][: self._unnamed]]

    def first_rows(self) -> Sequence[Row]:
        note = ", ".join(self._party) or "Choose the players below."
        allowed = range(MAX_PLAYERS + 1)
        accept = partial(setattr, self, "_unnamed")
        unnamed = self.opener(NumberEntry, "Unnamed players", self._unnamed, allowed, accept)
        return [
            Row("Fight now", self._fight, counted(len(self._party), "player"), note),
            Row("Join the queue", self._queue, note=note),
            Row("Unnamed players", unnamed, str(self._unnamed), "Those who are not on the roster."),
        ]

    def player_row(self, player: Player) -> Row:
        value = "in" if player.name in self._named else ""
        return Row(player.name, partial(self._switch, player.name), value, describe(player))

    def _switch(self, name: str) -> None:
        if name in self._named:
            self._named.remove(name)
        elif len(self._party) < MAX_PLAYERS:
            self._named.append(name)
        else:
            raise RuleError(f"A party has at most {MAX_PLAYERS} players.")

    def _fight(self) -> None:
        if not self._party:
            raise RuleError("Choose at least one player.")
        self.stack.open(Paces(self.core, Draft.of(self.core, self._party, self._foe_id)))

    def _queue(self) -> None:
        self.core.organiser.ask(AddFight(self._foe_id, self._party), then=self.close)


def _last_party(evening: Evening) -> Sequence[str]:
    """Of the last fight with a foe that is in the queue, or else that was fought tonight."""
    parties = [challenge.party for challenge in evening.queue.waiting if challenge.foe]
    results = (entry.result for entry in reversed(evening.history.entries(evening.number)))
    fought = (result.tallies for result in results if result.episode and result.tallies)
    return parties[-1] if parties else [tally.name for tally in next(fought, ())]
