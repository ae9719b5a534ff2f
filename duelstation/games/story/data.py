"""Loads a game's words and tables from its TOML files, and checks what they cover."""

import re
import tomllib
from collections.abc import Collection, Mapping
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from duelstation.cards import DECK, SUITS, Card
from duelstation.errors import RecordError
from duelstation.system.text import read_text

T = TypeVar("T")
_ACE_LOW = "A23456789TJQK"
_KEY = re.compile(
    r"(?P<ranks>\*|[A2-9TJQK](?:-[A2-9TJQK])?(?:,[A2-9TJQK])*)(?::(?P<suits>[cdhs]+))?"
)


def load(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, 1))
    except tomllib.TOMLDecodeError as error:
        raise RecordError(f"{path} is not valid TOML: {error}.") from None


def cards_named(key: str, where: str) -> list[Card]:
    """Those of a row's key, like `A-3`, `5:hd`, `2,7` or `*:s`."""
    match = _KEY.fullmatch(key)
    if match is None:
        raise RecordError(f"{where}: {key!r} does not name cards.")
    spans = match["ranks"].replace("*", "A-K").split(",")
    ranks = "".join(_ACE_LOW[_ACE_LOW.index(s[0]) : _ACE_LOW.index(s[-1]) + 1] for s in spans)
    return [Card.parse(rank + suit) for rank, suit in product(ranks, match["suits"] or SUITS)]


def by_card(rows: Mapping[str, T], where: str, covers: Collection[Card] = DECK) -> dict[Card, T]:
    """Spreads rows over their cards, each exactly once."""
    table: dict[Card, T] = {}
    for key, value in rows.items():
        for card in cards_named(key, where):
            if card in table or card not in covers:
                raise RecordError(f"{where} has a row too many for {card}.")
            table[card] = value
    if missing := [card for card in covers if card not in table]:
        raise RecordError(f"{where} has no row for {missing[0]}.")
    return table
