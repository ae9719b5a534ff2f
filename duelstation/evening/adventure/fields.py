"""Checks what a GM has written for a foe or a check, in a file or on the page.

No refusal repeats what was written, which may be a secret, since it may be on the crowd's screen.
"""

import math
import unicodedata
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from duelstation.cards import MAX_DECKS
from duelstation.errors import DuelstationError, RecordError, quoted
from duelstation.evening.adventure.parts import Foe, Part, PreparedCheck
from duelstation.evening.player_details import tidy
from duelstation.games.huckster import LEVELS
from duelstation.games.huckster.limits import MAX_NAME, MAX_TOLD

_MOST_LINES = 20
_LONGEST_CALLED = 40


class FieldError(RecordError):
    def __init__(self, field: str, fault: str, is_known: bool = True) -> None:
        super().__init__(f"{quoted(field) if is_known else 'this'} {fault}.")
        self.field = field


def text_in(value: object, longest: int) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text, in quotation marks")
    text = tidy(value)
    if "\ufffd" in text or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError("holds a character that cannot be shown")
    if len(text) > longest:
        raise ValueError(f"is longer than the limit of {longest} characters")
    return text


def _lines(value: object) -> tuple[str, ...]:
    lines = value if isinstance(value, list) else [value]
    if len(lines) > _MOST_LINES:
        raise ValueError(f"has more than the limit of {_MOST_LINES} lines")
    texts = []
    for number, line in enumerate(lines, 1):
        try:
            texts.append(_line(line))
        except ValueError as error:
            raise ValueError(f"has a line, its number {number}, that {error}") from None
    return tuple(filter(None, texts))


def _converted(value: object, kind: Any, must_be: str) -> Any:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise ValueError(f"must be {must_be}") from None


def _count(value: object, most: int) -> int:
    return _converted(value, Annotated[int, Meta(ge=1, le=most)], f"a whole number, 1 to {most}")


def _difficulty(value: object) -> str:
    words = [level.word for level in LEVELS]
    word = _name(value).lower().replace("-", "_").replace(" ", "_")
    word = {"two_pair": "two_pairs", "one_pair": "pair"}.get(word, word)
    if word not in words:
        raise ValueError(f"must be one of {', '.join(words)}")
    return word


_name = partial(text_in, longest=MAX_NAME)
_line = partial(text_in, longest=MAX_TOLD)
_share = partial(
    _converted, kind=Annotated[float, Meta(ge=0, le=1)], must_be="a share from 0 to 1, like 0.25"
)
_FIELDS: dict[str, dict[str, Callable[[object], Any]]] = {
    "foe": {
        "name": _name,
        "called": partial(text_in, longest=_LONGEST_CALLED),
        "decks": partial(_count, most=MAX_DECKS),
        "cards": partial(_count, most=52 * MAX_DECKS),
        "secret_count": partial(_converted, kind=bool, must_be="true or false"),
        **dict.fromkeys(["struck_rate", "hit_rate"], _share),
        **dict.fromkeys(["entrance", "defeated", "triumph"], _line),
        **dict.fromkeys(["hits", "misses", "struck"], _lines),
    },
    "check": {
        **dict.fromkeys(["name", "specialty"], _name),
        "difficulty": _difficulty,
        **dict.fromkeys(["passed", "failed"], _line),
    },
}
_NEEDED = {"foe": ["name"], "check": ["name", "difficulty"]}


def part_from(kind: str, fields: Mapping[str, object], picture_id: Callable[[str], str]) -> Part:
    """A foe or a check. A field that is empty is as one that is left out."""
    readers = dict(_FIELDS[kind])
    if kind == "foe":
        readers["picture"] = lambda value: picture_id(_converted(value, str, "a file's name"))
    values: dict[str, Any] = {}
    for field, value in fields.items():
        if field not in readers:
            alike = get_close_matches(field, readers, 1)
            advice = f"the nearest is {alike[0]}" if alike else f"it has {', '.join(readers)}"
            raise FieldError(field, f"is not something that a {kind} has; {advice}", False)
        try:
            values[field] = "" if value in ("", None) else readers[field](value)
        except DuelstationError as error:
            raise FieldError(field, f"cannot be used: {str(error).rstrip('.')}") from None
        except ValueError as error:
            raise FieldError(field, str(error)) from None
    values = {field: value for field, value in values.items() if value != ""}
    for field in _NEEDED[kind]:
        if field not in values:
            raise FieldError(field, f"is missing, and every {kind} needs one")
    decks = values.pop("decks", None)
    if decks and math.ceil(values.setdefault("cards", 52 * decks) / 52) != decks:
        raise FieldError("cards", "does not agree with decks; give only one of them")
    return Foe(**values) if kind == "foe" else PreparedCheck(**values)
