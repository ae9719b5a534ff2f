"""The difference between two states of the facts, in a form that can be stored and reversed."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from duelstation.evening.evening import Evening


class Edit(NamedTuple):
    """One value that changed. The path is a kind of fact, its key, and the fields within it."""

    path: list[str]
    old: Any
    new: Any


def differences(path: list[str], old: Any, new: Any) -> Iterator[Edit]:
    """A field that is missing is the same as one that is None."""
    if isinstance(old, dict) and isinstance(new, dict):
        for field in old | new:
            yield from differences([*path, field], old.get(field), new.get(field))
    elif old != new:
        yield Edit(path, old, new)


def reverse(edits: Sequence[Edit], evening: Evening) -> bool:
    """Puts the old values back, and says whether all of them could be.

    One that has changed since stays as it is. Only an edited settings file or damage does that.
    """
    is_whole = True
    for (kind, key, *fields), old, new in edits:
        fact = evening.store.contents.facts[kind].get(key)
        try:
            evening.set_facts(kind, {key: _replaced(fact, fields, new, old)})
        except LookupError:
            is_whole = False
    return is_whole


def _replaced(value: Any, fields: list[str], expected: Any, wanted: Any) -> Any:
    if not fields:
        if any(differences([], value, expected)):
            raise LookupError
        return wanted
    if not isinstance(value, dict):
        raise LookupError
    field = fields[0]
    changed = value | {field: _replaced(value.get(field), fields[1:], expected, wanted)}
    if changed[field] is None:
        del changed[field]
    return changed
