"""Prints results as text or JSON, and remembers whether any item failed."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from duelstation.cards import Card
from duelstation.errors import CameraError, ImageError
from duelstation.games.huckster import HouseRules
from duelstation.poker import evaluate

_MANY_FILES = {"photo": 5, "video": 3}  # enough for a progress bar
T = TypeVar("T")
Report = tuple[str, dict[str, Any]]  # in words, and as JSON fields


class Output:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.status = 0

    def result(self, text: str, **fields: Any) -> None:
        print(json.dumps(fields) if self._as_json else text, flush=True)

    def remark(self, text: str) -> None:
        """Words that are no result, such as that there is none. JSON leaves them out."""
        if not self._as_json:
            self.result(text)

    def error(self, message: str, **fields: Any) -> None:
        self.status = 1
        print(message, file=sys.stderr)
        if self._as_json:
            self.result("", **fields, error=message)

    def each_file(self, names: Sequence[str], read: Callable[[str], Report], unit: str) -> None:
        """Prints each file's report or error."""
        for name, (text, fields) in self.readable_files(names, read, unit):
            self.result(f"{name}: {text}", file=name, **fields)

    def readable_files(
        self, names: Sequence[str], read: Callable[[str], T], unit: str
    ) -> Iterator[tuple[str, T]]:
        """What each file gives, under a progress bar. One that gives an error is reported."""
        from tqdm import tqdm  # slow to import

        hidden = True if len(names) < _MANY_FILES[unit] else None  # None: shown on a terminal
        for name in tqdm(names, unit=unit, leave=False, disable=hidden):
            try:
                found = read(name)
            except (CameraError, ImageError) as error:
                with tqdm.external_write_mode():
                    self.error(str(error), file=name)
            else:
                with tqdm.external_write_mode():
                    yield name, found


def scored(cards: Sequence[Card]) -> Report:
    """A hand's name and damage."""
    hand = evaluate(cards)
    damage = HouseRules().damage_of(hand)
    words = f"{hand.label}, {'wins outright' if damage is None else f'{damage} damage'}"
    return words, {"hand": hand.word, "damage": damage}
