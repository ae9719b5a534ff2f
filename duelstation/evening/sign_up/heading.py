"""What a column's heading says that it holds, be it one word or a form's question."""

import re
from functools import lru_cache
from typing import NamedTuple

from duelstation.evening.player_details import tidy
from duelstation.evening.vocabulary import kinds_in

PARTS = ("first", "between", "last", "second_last")
NAMING = frozenset({"name", *PARTS})
WHOSE = frozenset({"player", "person", "character"})

_FIELD_WORDS = NAMING | WHOSE | {"specialties", "deck", "talent", "skill", "throwing", "pack"}
_HARMLESS = {"filler", "aside", "paired"}
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SENTENCE_END = re.compile(r"[?!](?! ?[-:])|\n|\. ")
_QUALIFIER = re.compile(r": | [-–] ")  # "Attendee name: Given name"
_SHORT_HINT = 3  # words
_LONGEST = 300


class Heading(NamedTuple):
    field: str | None  # a player's field, or one of the PARTS of a name
    kinds: frozenset[str]  # of its words

    @property
    def is_certain(self) -> bool:
        return self.kinds.isdisjoint({"unknown", "perhaps", "title"})

    @property
    def is_strange(self) -> bool:
        """Whether none of its words says what it is about."""
        return self.kinds <= {"unknown", "perhaps", "filler", "aside"}

    @property
    def is_a_name(self) -> bool:
        """Whether it is certainly the heading of a name, or of a part of one."""
        return self.field in NAMING and self.is_certain


@lru_cache(maxsize=2048)
def heading_of(text: str) -> Heading:
    text = "\n".join(map(tidy, text[:_LONGEST].splitlines()))
    question, qualifier = _question(_BRACKETS.sub(" ", text))
    qualifier.update(*map(_hint, _BRACKETS.findall(text)))
    kinds = frozenset(question | qualifier)
    if "other" in kinds or text.endswith("#"):  # Attendee #
        return Heading(None, kinds)
    return Heading(_detail(kinds) or _name_part(kinds, qualifier), kinds)


def _question(text: str) -> tuple[set[str], set[str]]:
    """The kinds of word in the first sentence that names a field, and in its qualifier."""
    kinds: set[str] = set()
    for sentence in _SENTENCE_END.split(text):
        main, *qualifiers = map(_kinds, _QUALIFIER.split(sentence))
        if _FIELD_WORDS & main.union(*qualifiers):
            return main | (kinds & {"other"}), set().union(*qualifiers)
        kinds.update(main, *qualifiers)
    return kinds, set()


def _kinds(text: str) -> set[str]:
    kinds: set[str] = set()
    for word in kinds_in(text):
        if "aside" in word and kinds & NAMING:
            break
        kinds |= word
    return kinds


def _hint(text: str) -> set[str]:
    """What a hint in brackets adds. A long one is prose, in which strange words are no surprise."""
    words = kinds_in(text)
    if not words or "aside" in words[0]:
        return set()
    return _kinds(text) - ({"unknown"} if len(words) > _SHORT_HINT else set())


def _detail(kinds: frozenset[str]) -> str | None:
    for field in ("specialties", "talent"):
        if field in kinds:
            return field
    if "throwing" in kinds and kinds & {"level", "skill"}:
        return "skill"
    # "Riding skill" has the same answers as throwing has, so no other subject may be named.
    # Nor is "Languages spoken" a spoken name.
    if "unknown" in kinds:
        return None
    if kinds & {"throwing", "skill"}:
        return "skill"
    return next((field for field in ("deck", "pack", "spoken") if field in kinds), None)


def _name_part(kinds: frozenset[str], qualifier: set[str]) -> str | None:
    said = kinds - _HARMLESS - {"unknown", "perhaps", "title"}
    if not said or not said <= NAMING | WHOSE:
        return None
    parts = (qualifier if qualifier.intersection(PARTS) else said) & NAMING
    return min(parts) if len(parts) == 1 else "name"
