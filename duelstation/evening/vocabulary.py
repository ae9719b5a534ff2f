"""Looks words up in vocabulary.toml, which says what each kind of word is."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

UNKNOWN = frozenset({"unknown"})

_MOST_WORDS = 6  # in an entry
_LONGEST = 300  # characters that are looked at
_LONGEST_COMPOUND = 30
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W\d_]+")
_LINKS = ("", "s", "n", "en")  # between the halves of a compound: Gruppe-n-name


def answer_kinds(answer: str) -> frozenset[str]:
    """The kinds of an answer that is one entry, such as {"beginner"} for 'Anfänger'."""
    return _entries("answers").get(_key(answer), frozenset())


def kinds_in(text: str, section: str = "headings") -> list[frozenset[str]]:
    """The kinds of each word or phrase, in order. Numbers are passed over."""
    entries = _entries(section)
    words = _WORD.findall(_plain(text[:_LONGEST]))
    found = []
    while words:
        lengths = range(min(len(words), _MOST_WORDS), 0, -1)
        length = next((n for n in lengths if " ".join(words[:n]) in entries), 1)
        phrase = " ".join(words[:length])
        found.append(entries.get(phrase) or (_halves(phrase) if section == "headings" else UNKNOWN))
        del words[:length]
    return found


def mentioning(kind: str, answers: set[str]) -> set[str]:
    """Those of the answers that have a word or phrase of this kind."""
    starts = {entry.split()[0] for entry, kinds in _entries("answers").items() if kind in kinds}
    if starts.isdisjoint(_WORD.findall(_plain(" ".join(answers)))):  # as in most columns
        return set()
    return {one for one in answers if any(kind in word for word in kinds_in(one, "answers"))}


def _halves(word: str) -> frozenset[str]:
    """The kinds of a compound. If only one half is known, the other may change its meaning."""
    entries = _entries("headings")
    found = UNKNOWN
    for cut in range(3, min(len(word), _LONGEST_COMPOUND) - 3):
        heads = (word[:cut].removesuffix(link) for link in _LINKS)
        head = next((entries[head] for head in heads if len(head) > 2 and head in entries), UNKNOWN)
        tail = entries.get(word[cut:], UNKNOWN)
        if UNKNOWN not in (head, tail):
            return head | tail
        found |= (head & {"other"}) | (tail & {"name"})
    return found


@cache
def _entries(section: str) -> dict[str, frozenset[str]]:
    languages = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
    entries: dict[str, frozenset[str]] = {}
    for language in languages.values():
        for kind, listed in language.get(section, {}).items():
            for key in map(_key, listed.split(",")):
                entries[key] = entries.get(key, frozenset()) | {kind}
    return entries


def _key(text: str) -> str:
    """The text in small letters, without accents or punctuation."""
    plain = _plain(text[:_LONGEST])
    return " ".join(re.findall(r"[^\W_]+", plain)) or plain.strip()


def _plain(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold().replace("ł", "l")))
