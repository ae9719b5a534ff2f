"""Compares a format 1 journal with its backup, since it has no checksums or count of commits."""

import json
from typing import Any

from duelstation.journal.checksums import RECORD, Key
from duelstation.journal.contents import EVENING, GAME, PLAYER, Contents


def is_behind(mine: Contents, backup: Contents, lost: set[Key]) -> bool:
    """Whether the backup has an evening, a game or an action that damage does not account for."""
    if not mine.games:  # a new journal, with at most a roster
        return False
    if any(key not in mine.facts[EVENING] for key in backup.facts[EVENING]):
        return True
    for theirs in backup.games.values():
        kept = mine.games.get(theirs.id)
        was_played_on = kept is None or (kept.text != theirs.text and theirs.begins_with(kept))
        if was_played_on and (RECORD, theirs.id) not in lost:
            return True
    return False


def altered(mine: Contents, backup: Contents) -> set[Key]:
    """What changed since the backup in a way that no station writes."""
    found = set()
    for game_id in mine.games.keys() & backup.games.keys():
        ours = mine.games[game_id]
        theirs = backup.games[game_id]
        if not (ours.begins_with(theirs) or theirs.begins_with(ours)):
            found.add((RECORD, game_id))
    for kind in PLAYER, EVENING, GAME:
        for key, fact in backup.facts[kind].items():
            kept = mine.facts[kind].get(key)
            if kept is None and (kind == EVENING or key in mine.games):
                found.add((kind, key))  # only players are ever removed
            elif kept != fact and _is_one_bit_apart(kind, kept or {}, fact):
                found.add((kind, key))
    keys = {fact["name"]: key for key, fact in backup.facts[PLAYER].items()}
    for key, fact in mine.facts[PLAYER].items():
        if keys.get(fact["name"], key) != key:  # a player's key follows from the name
            found.add((PLAYER, key))
    return found


def _is_one_bit_apart(kind: str, one: dict[str, Any], other: dict[str, Any]) -> bool:
    texts = [json.dumps(one), json.dumps(other)]
    if kind == PLAYER:  # an import since the backup may have changed a deck's size, or a capital
        texts = [json.dumps(fact | {"deck": None}).lower() for fact in (one, other)]
    flipped = int.from_bytes(texts[0].encode()) ^ int.from_bytes(texts[1].encode())
    return flipped.bit_count() == 1
