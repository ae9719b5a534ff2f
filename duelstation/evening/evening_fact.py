"""The one stored fact that holds an evening's challenges and showdowns."""

from typing import Any

from duelstation.journal import EVENING, FactStore


class EveningFact:
    def __init__(self, store: FactStore, evening: int) -> None:
        self._store, self._key = store, str(evening)

    def get(self, field: str, default: Any = None) -> Any:
        return self._store.contents.facts[EVENING].get(self._key, {}).get(field, default)

    def save(self, **changes: Any) -> None:
        fact = self._store.contents.facts[EVENING].get(self._key, {})
        if any(fact.get(field) != value for field, value in changes.items()):
            self._store.set_facts(EVENING, {self._key: fact | changes})
