"""Compares a format 1 journal with its backup, since it has no checksums or count of commits."""

import json
from typing import Any

from duelstation.journal import backup_files
from duelstation.journal.checksums import RECORD, Key
from duelstation.journal.contents import EVENING, GAME, PLAYER, Contents


def is_behind(mine: Contents, backup: Contents, lost: set[Key]) -> bool:
    """Whether the backup has an evening, a game or an action that damage does not account for."""
    if not mine.games:  # a new journal, with at most a roster
        return False
    if any(key not in mine.facts[EVENING] for key in backup.facts[EVENING]):
        return True
    return any(
        _was_played_on(mine, backup, game_id)
        for game_id in backup.games
        if (RECORD, game_id) not in lost
    )


def _was_played_on(mine: Contents, backup: Contents, game_id: str) -> bool:
    kept, theirs = mine.games.get(game_id), backup.games[game_id]
    return kept is None or (kept.text != theirs.text and backup_files.begins_with(theirs, kept))


def altered(mine: Contents, backup: Contents) -> set[Key]:
    """What changed since the backup in a way that no station writes."""
    found = set()
    for game_id in mine.games.keys() & backup.games.keys():
        one, other = mine.games[game_id], backup.games[game_id]
        if not (backup_files.begins_with(one, other) or backup_files.begins_with(other, one)):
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
