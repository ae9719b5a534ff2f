"""The one stored fact that holds an evening's title, challenges and showdowns."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from duelstation.journal import EVENING, FactStore


class Billing(NamedTuple):
    """What an evening is called. Its date is the organiser's words, since the Pi has no clock."""

    title: str = ""
    date: str = ""


@dataclass
class EveningFact:
    store: FactStore
    number: int

    def get(self, field: str, default: Any = None) -> Any:
        return self.store.contents.facts[EVENING].get(str(self.number), {}).get(field, default)

    def save(self, **changes: Any) -> None:
        fact = self.store.contents.facts[EVENING].get(str(self.number), {})
        if any(fact.get(field) != value for field, value in changes.items()):
            self.store.set_facts(EVENING, {str(self.number): fact | changes})
