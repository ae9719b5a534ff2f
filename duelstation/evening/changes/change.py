"""What every change is: a request that is tried on a draft, and says what it did."""

import uuid
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from duelstation.evening.evening import Evening
from duelstation.journal import OfflineStore
from duelstation.record import Action

RULES = "rules"  # a draft holds them as a kind of fact, though they are stored in the settings
_HOUSE = "house"  # that fact's key


class Done(NamedTuple):
    """What a change did. Whatever else differs afterwards is one of its effects."""

    words: str  # a sentence that stands alone in the list of changes
    named: Collection[str | None] = ()  # the ids of the challenges, games or showdown it is about
    notes: Collection[str] = ()
    doubts: Collection[str] = ()  # reasons to ask first
    renamed: tuple[str, str] | None = None  # so that an undo can reach games played since
    counts: Mapping[str, int] = {}  # of the players or cards that it was about
    crowns: bool = False  # whether it names the winner of a bout, and so perhaps the champion


class DraftEvening(Evening):
    """A copy of the evening and the house rules, which a change may do anything to."""

    store: OfflineStore

    def __init__(self, evening: Evening, rules: dict[str, Any]) -> None:
        copy = evening.copy()
        super().__init__(copy.store, copy.results, copy.history)
        self.store.contents.set_facts(RULES, {_HOUSE: rules})

    @property
    def rules(self) -> dict[str, Any]:
        return self.store.contents.facts[RULES][_HOUSE]

    def set_rule(self, name: str, value: object) -> None:
        self.set_facts(RULES, {_HOUSE: self.rules | {name: value}})

    def add_game(self, game: str, actions: list[Action], challenge: str | None = None) -> None:
        """Adds a game that is over without being played."""
        game_id = uuid.uuid4().hex
        self.store.add_game(game_id, game, [*map(str, actions)], closed=True)
        self.history.file(game_id, evening=self.number, challenge=challenge)
        self.history.entry(game_id).moves()  # the rules may refuse a name


class Change(Struct, tag=True):
    """Something that an organiser asks for. It is plain data, so a command can send it."""

    def make(self, draft: DraftEvening) -> Done:
        """Does it to the draft, or raises a DuelstationError that says why not."""
        raise NotImplementedError
