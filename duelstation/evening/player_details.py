"""The checks on one player's details, whether they come from a spreadsheet's row or a form."""

import re
import unicodedata
from collections.abc import Mapping

from duelstation.errors import RecordError, quoted
from duelstation.evening.player import MAX_SPECIALTIES, SKILLS, Player, name_key
from duelstation.evening.vocabulary import answer_kinds
from duelstation.games.huckster.house_rules import TALENTS
from duelstation.games.huckster.limits import MAX_NAME

MAX_DECK = 416  # eight decks
MAX_PACK_NAME = 40

_SKILL_AT_PACES = {1: "beginner"} | {paces: skill for skill, paces in SKILLS.items()}

_NUMBER = re.compile(r"([-+−]?[.,]?\d[\d.,' ]*?(?:e[-+]?\d+)?)(?:[ -]?(?:cards?|paces?))?")
# 1,000 and 1.000 are left out, since they may be a thousand.
_PLAIN_NUMBER = re.compile(r"\+?\d+(?:[.,]\d{0,2}|[.,]?\d*e[-+]?\d\d?)?")
FORMULA_ERROR = re.compile(r"#(n/a|[a-z/0]+[!?])")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Zero-width spaces, soft hyphens and direction marks, which come along with pasted text.
_INVISIBLE = re.compile("[\xad\u180e\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_JOINERS = re.compile("[\u200c\u200d]+")
_BETWEEN_SPECIALTIES = re.compile(r"[,;\n](?![^()]*\))")  # but not in "Shootin' (pistol, rifle)"
# What sets a form's choice off from its description: "Wild (one joker)", "Wild: one joker".
_BEFORE_DESCRIPTION = re.compile(r"[(\[:=]| - |(?<=[a-z])- |(?<!\d)[–—]|[–—](?!\d)|(?<=^\d)[.)] ")
_BETWEEN_PHRASES = re.compile(rf"{_BEFORE_DESCRIPTION.pattern}|[)\];]|, ")
_MAX_CHOICE = 500
_MAX_SPOKEN_NAME = 30


def player_from(cells: Mapping[str, str]) -> Player:
    """A player, from text for each of its fields. All but the name may be empty or left out."""
    name = checked_text(cells.get("name", ""), "The name")
    if not name:
        raise RecordError("The name is missing.")
    return Player(
        name,
        _specialties(cells.get("specialties", "")),
        _deck(checked_text(cells.get("deck", ""), "The deck", _MAX_CHOICE)),
        _talent(checked_text(cells.get("talent", ""), "The talent", _MAX_CHOICE)),
        _skill(checked_text(cells.get("skill", ""), "The skill", _MAX_CHOICE)),
        _pack(checked_text(cells.get("pack", ""), "The pack", MAX_PACK_NAME)),
        checked_text(cells.get("spoken", ""), "The spoken name", _MAX_SPOKEN_NAME) or None,
    )


def tidy(text: str) -> str:
    """The text as it looks: composed, singly spaced, and without characters that do not show."""
    if not text.isascii():
        text = _JOINERS.sub(_needed_joiner, _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def field_of(cell: str) -> str | None:
    """The field that a cell's own text points to, if it is a number, a talent or a skill."""
    word = tidy(cell[: MAX_NAME + 1]).casefold()
    if word in TALENTS:
        return "talent"
    if word in SKILLS:
        return "skill"
    return "deck" if _NUMBER.fullmatch(word) else None


def is_nothing(answer: str) -> bool:
    """Whether the answer is a way to leave a field blank, such as 'none' or a dash."""
    return not answer.strip(" -–—") or "nothing" in answer_kinds(answer)


def _needed_joiner(joiner: re.Match[str]) -> str:
    """The joiner, where emoji, Persian or Indic scripts need it. Beside Latin letters it goes."""
    before = joiner.string[joiner.start() - 1] if joiner.start() else " "
    after = joiner.string[joiner.end() : joiner.end() + 1] or " "
    after_virama = unicodedata.combining(before) == 9
    inside = all(side >= "\u0590" and not side.isspace() for side in (before, after))
    return joiner[0] if after_virama or inside else ""


def checked_text(cell: str, what: str, longest: int = MAX_NAME) -> str:
    """The text tidied, unless it is unfit for a name. An error calls it `what`."""
    text = tidy(cell)
    if _CONTROL.search(cell):
        raise RecordError(f"{what} {quoted(cell.strip(' '))} holds a control character.")
    if "\ufffd" in text:
        advice = "type it again, or save the file as CSV UTF-8"
        raise RecordError(f"{what} {quoted(text)} holds an unreadable letter; {advice}.")
    if len(text) > longest:
        raise RecordError(f"{what} {quoted(text)} is longer than {longest} characters.")
    return text


def _specialties(cell: str) -> tuple[str, ...]:
    if len(cell) > 2 * MAX_SPECIALTIES * MAX_NAME:
        raise RecordError(f"The specialties {quoted(cell)} are too long.")
    found: dict[str, str] = {}
    for part in _BETWEEN_SPECIALTIES.split(cell):
        specialty = checked_text(part, "The specialty")
        if not is_nothing(specialty):
            found.setdefault(name_key(specialty), specialty)
    if len(found) > MAX_SPECIALTIES:
        raise RecordError(f"There are {len(found)} specialties; the limit is {MAX_SPECIALTIES}.")
    return tuple(found.values())


def _whole_number(word: str) -> int | None:
    number = _NUMBER.fullmatch(word)
    if not number or not _PLAIN_NUMBER.fullmatch(number[1]):
        return None
    value = float(number[1].replace(",", "."))
    return int(value) if value.is_integer() else None


def _folded(text: str) -> str:
    """A choice in small plain letters, without a full stop after it."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".!")


def _label(text: str) -> str:
    """A choice without its description: 'wild' for 'Wild (one joker)'."""
    return _BEFORE_DESCRIPTION.split(_folded(text))[0].strip() or text


def _phrases(text: str) -> list[str]:
    """A choice and each part of its description, which may turn out to be a second choice."""
    return [phrase.strip() for phrase in _BETWEEN_PHRASES.split(_folded(text)) if phrase.strip()]


def _deck(text: str) -> int | str | None:
    word = text.casefold()
    if is_nothing(_label(text)):
        return None
    if not _NUMBER.fullmatch(word) and not FORMULA_ERROR.fullmatch(word):
        return _described_count(text) or checked_text(text, "The deck")
    count = _whole_number(word)
    if count is None or not 1 <= count <= MAX_DECK:
        raise RecordError(f"A deck holds 1 to {MAX_DECK} whole cards, not {quoted(text)}.")
    return count


def _described_count(text: str) -> int | None:
    """The one count in a choice such as '52 (standard deck)' or 'Standard (52 cards)'."""
    numbers = [phrase for phrase in _phrases(text) if _NUMBER.fullmatch(phrase)]
    if len(numbers) != 1 or not (numbers[0] == _label(text) or numbers[0].endswith("cards")):
        return None
    count = _whole_number(numbers[0])
    return count if count and count <= MAX_DECK else None


def _pack(text: str) -> str | None:
    return None if is_nothing(text) else text


def _talent(text: str) -> str | None:
    label = _label(text)
    if is_nothing(label) or "no" in answer_kinds(label):
        return None
    if {phrase for phrase in _phrases(text) if phrase in TALENTS} != {label}:
        raise RecordError(f"The talent is {', '.join(TALENTS)} or none, not {quoted(text)}.")
    return label


def _skill(text: str) -> str | None:
    label = _label(text)
    phrases = _phrases(text)
    if is_nothing(label):
        return None
    worded = {skill for phrase in phrases for skill in _skills_called(phrase)}
    counted = {_skill_at(phrase) for phrase in phrases if _NUMBER.fullmatch(phrase)}
    # The word counts first, since the number in "2 - Average" is only its place in a list.
    skills: set[str | None] = {*worded} or counted
    is_choice = _skills_called(label) or _skill_at(label) or text.rstrip(")]").endswith("paces")
    if not is_choice or len(skills) != 1 or None in skills:
        raise RecordError(f"The skill is {', '.join(SKILLS)} or 1 to 5, not {quoted(text)}.")
    return skills.pop()


def _skills_called(phrase: str) -> frozenset[str]:
    return answer_kinds(phrase).intersection(SKILLS)


def _skill_at(paces: str) -> str | None:
    return _SKILL_AT_PACES.get(_whole_number(paces) or 0)
