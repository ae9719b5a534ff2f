"""Finds damage in a format 1 journal, which has no checksums or count of commits.

Each fact is checked for the shape that it was stored in, and the whole is compared with its backup.
"""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from duelstation.journal.checksums import RECORD, Key
from duelstation.journal.contents import EVENING, GAME, PLAYER, Contents

_Pairs = dict[str, tuple[str, str]]


class _Player(Struct, forbid_unknown_fields=True):
    name: str
    specialties: list[str] | None = None
    deck: int | str | None = None
    talent: str | None = None
    skill: str | None = None


class _Showdown(Struct):
    id: str
    seeds: Annotated[list[str], Meta(min_length=2)]
    after: str | None


class _Evening(Struct, forbid_unknown_fields=True):
    challenges: _Pairs = {}
    played: _Pairs = {}
    order: list[str] = []
    showdown: _Showdown | None = None


class _Wounds(Struct):
    version: list[int]
    dealt: dict[str, int]
    healed: list[str]


class _Game(Struct, forbid_unknown_fields=True):
    evening: int = 1
    challenge: str | None = None
    seconds: float | None = None
    credits: list[list[str]] = []
    wounds: _Wounds | None = None


_SHAPES: dict[str, type] = {PLAYER: _Player, EVENING: _Evening, GAME: _Game}


def has_its_shape(kind: str, key: str, body: str) -> bool:
    try:
        msgspec.json.decode(body, type=_SHAPES[kind])
    except (KeyError, msgspec.DecodeError):
        return False
    is_text = "\ufffd" not in key + body  # which stands for a byte that is not UTF-8
    return is_text and (kind != EVENING or key.isdecimal())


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
