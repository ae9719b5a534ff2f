"""What format 1 stored under each kind of fact. It had no checksums, so its shapes are checked."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from duelstation.journal.contents import EVENING, GAME, PLAYER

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
