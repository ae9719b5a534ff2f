"""What a column's heading says that it holds, be it one word or a form's question."""

import re
from enum import IntEnum
from typing import NamedTuple

from duelstation.evening._cells import tidy


class Sureness(IntEnum):
    LOOSE = 1  # "What shall we call you?": a name, but perhaps not the one that is wanted
    WORDED = 2  # "What is your name?"
    KNOWN = 3  # "Player"
    EXACT = 4  # "Name"


class Meaning(NamedTuple):
    """A player's field, or "first" or "last" for a part of the name."""

    field: str
    sureness: Sureness
    of_character: bool = False


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_KNOWN_HEADINGS = {
    "name": "name names playername playernames playersname fullname charactername yourname player"
    " players character characters fighter fighters duellist duellists duelist duelists hucksters"
    " participant participants attendee attendees",
    "first": "firstname forename givenname",
    "last": "lastname surname familyname",
    "specialties": "specialties specialty specialities speciality specialtys specialisms specialism"
    " specialisations specializations specs",
    "deck": "deck decksize deckcount deckcards cards cardcount startingcards startingcount"
    " startingdeck decktype",
    "talent": "talent talents",
    "skill": "skill skills skilllevel throwing throwingskill throwskill skillatthrowing"
    " throwinglevel",
}
_KNOWN = {word: field for field, words in _KNOWN_HEADINGS.items() for word in words.split()}

_FILLER = _set(
    "a an and any are as at below choose do enter for give have here how i in is it me my of or"
    " pick please provide rate s select state tell the to type us what whats which will would"
    " write you your"
)
_FIRST = _set("first given christian forename forenames firstname")
_LAST = _set("last family second surname lastname")
_NAME = _set("name names fullname forename forenames firstname surname lastname")
_PERSON = _set(
    "player players participant participants attendee attendees guest registrant respondent"
    " entrant competitor contestant member student holder duellist duelist fighter huckster"
    " full whole complete real legal own ooc oc irl"
)
_CHARACTER = _set(
    "character characters char ic pc stage duelling dueling gunslinger persona ingame"
)
_INFORMAL = _set("preferred chosen display badge screen nick known")
_OTHER_PARTS = _set("middle prefix suffix title initial initials maiden")
_OTHERS = _set(
    "emergency contact kin buyer purchaser booker billing cardholder parent guardian carer partner"
    " spouse friend opponent referrer organiser organizer event ticket team group posse company"
    " user account card"
)
_ASIDE = _set("as not no so if for we this e eg i please it on to")  # how a hint in brackets starts
_YES_OR_NO = _set("do does did are is will would have has can may")
_ABOUT_AN_ANSWER = _set("why explain comments notes years times often pronounce pronunciation")
_SKILL = _set(
    "skill skills skilled level good well ability experience experienced proficiency confident"
    " accurate rate rating"
)
_DECK = _set(
    "deck card cards size big large many number count total start starting with kind bring"
    " bringing use using play playing be describe does there hold tonight"
)

_KEYWORD = re.compile(
    r"name|call|who|first|last|given|family|alias|known|special|talent|skill|throw|paces|deck|card"
)
_SPECIALTY = re.compile(r"special(i?t(y|ies)|isms?|i[sz](e|ations?))")
_CALLED = re.compile(
    r"\b(call you|(are you|to be|character) called|who are you$|who( is| s)? (playing|signing up)$"
    r"|^(your |what is your )?(nickname|alias)$|known as$)"
)
_QUIZ = re.compile(r"^(points|feedback|score) [-–] |\[(score|feedback)\]$")
_COUNTING = re.compile(r"\s#$|^#\s?\w+s$")  # "Attendee #" and "# Players" hold numbers
_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_SENTENCE_END = re.compile(r"[?!\n]|\.\s")
_PART_AFTER = re.compile(r"\?[ :-]+((?:first|middle|last)(?: name)?)$")
_LONGEST = 300
_SHORT_BRACKET = 4  # words


def meaning_of(heading: str) -> Meaning | None:
    text = "\n".join(tidy(line) for line in heading[:_LONGEST].casefold().splitlines()).strip()
    if _QUIZ.search(text) or _COUNTING.search(text):
        return None
    word = bare_word(text)
    field = _KNOWN.get(word)
    if not field and not _KEYWORD.search(text):
        return None
    text = re.sub(r"\bin[- ]game\b", "ingame", text)
    words, bracketed = _question(text), _bracketed(text)
    if field is None:
        return _worded(words, bracketed)
    sureness = Sureness.EXACT if word == field else Sureness.KNOWN
    if field not in ("name", "first", "last"):
        return Meaning(field, sureness)
    if bracketed & (_OTHERS | _OTHER_PARTS):
        return None
    if field == "name":
        field = _part_of_name(bracketed)
    if bracketed & _CHARACTER:
        return Meaning(field, Sureness.KNOWN, of_character=True)
    return Meaning(field, sureness, of_character="character" in word)


def bare_word(heading: str) -> str:
    """A heading's letters: 'skill' for 'Skill (at throwing):', 'specialty' for 'Specialty 2'."""
    word = re.sub(r"\(.*\)|\[.*\]|[\W_]", "", tidy(heading[:_LONGEST]).casefold())
    return word.rstrip("0123456789") if word.startswith("special") else word


def is_own_email(heading: str) -> bool:
    """Whether the column is for the player's e-mail address. Google Forms may call it Username."""
    words = set(_words(heading[:_LONGEST].casefold()))
    is_address = not words.isdisjoint(("email", "mail", "emailaddress", "username"))
    return is_address and words.isdisjoint(_OTHERS - {"contact", "user", "account"})


def _words(text: str) -> list[str]:
    # Digits are left out: forms number their questions, and headings that repeat.
    return re.findall(r"[^\W\d_]+", text)


def _question(text: str) -> list[str]:
    """The words of the first sentence that matters, without a greeting before or a hint after."""
    words: list[str] = []
    for sentence in _SENTENCE_END.split(_BRACKETS.sub(" ", text)):
        if _KEYWORD.search(sentence):
            words += _words(sentence)
            break
        words += [word for word in _words(sentence) if word in _OTHERS | _CHARACTER]
    # Jotform puts the part after the question: "What is your name? - First Name".
    part = _PART_AFTER.search(text)
    return words + _words(part[1]) if part else words


def _bracketed(text: str) -> set[str]:
    """The words in brackets that narrow a heading down, as in 'Name (Last)'."""
    found: set[str] = set()
    for match in _BRACKETS.finditer(text):
        words = _words(match[1] or match[2] or "")
        if words and len(words) <= _SHORT_BRACKET and words[0] not in _ASIDE:
            found.update(words[: words.index("not")] if "not" in words else words)
    return found


def _worded(words: list[str], bracketed: set[str]) -> Meaning | None:
    said = set(words)
    if not words or said & _ABOUT_AN_ANSWER:
        return None
    if said & _NAME or (said & _PERSON and "name" in bracketed):
        return _worded_name(words, bracketed)
    part = _part_of_name(said | bracketed)
    if part != "name" and said <= _FIRST | _LAST | _PERSON:  # "First", or "Player (Last)"
        return Meaning(part, Sureness.LOOSE)
    if _CALLED.search(" ".join(words)) and not said & _OTHERS:
        if said & _CHARACTER:
            return Meaning("name", Sureness.WORDED, of_character=True)
        return Meaning("name", Sureness.LOOSE)
    field = _worded_detail(words, bracketed)
    return Meaning(field, Sureness.WORDED) if field else None


def _worded_name(words: list[str], bracketed: set[str]) -> Meaning | None:
    """Only known words may say whose name it is, since the others' are endless: a horse's, say."""
    at = next((at for at, word in enumerate(words) if word in _NAME), len(words))
    before, after = set(words[:at]), words[at + 1 :]
    known = _FILLER | _NAME | _FIRST | _LAST | _PERSON | _CHARACTER | _INFORMAL | {"out", "q"}
    if "holder" in before:
        before.discard("ticket")
    if before - known or bracketed & (_OTHERS | _OTHER_PARTS) or _OTHER_PARTS & set(after):
        return None
    if words[0] in _YES_OR_NO:  # "Is your name on the list?"
        return None
    said = before | bracketed | set(words[at : at + 1])
    if set(after) <= known:
        said.update(after)
        is_loose = bool(said & _INFORMAL)
    elif words[0] in ("what", "which") and after[0] != "of" and not _OTHERS & set(after):
        is_loose = True  # "What name shall we announce?"
    elif after[0] in ("as", "you", "to", "on") or after[:2] == ["for", "the"]:
        if _OTHERS & set(after) and after[0] != "as":
            return None
        is_loose = True  # "Name as it is on your ticket"
    else:
        return None
    of_character = bool(said & _CHARACTER) and "out" not in said
    sureness = Sureness.LOOSE if is_loose else Sureness.WORDED
    part = "name" if "and" in after else _part_of_name(said)  # "Name and surname"
    return Meaning(part, sureness, of_character)


def _part_of_name(words: set[str]) -> str:
    is_first, is_last = bool(words & _FIRST), bool(words & _LAST)
    if is_first == is_last:  # "First and last name" asks for all of it
        return "name"
    return "first" if is_first else "last"


def _worded_detail(words: list[str], bracketed: set[str]) -> str | None:
    said = set(words)
    if said & (_OTHERS - {"card", "event"}):
        return None
    if any(map(_SPECIALTY.fullmatch, words)):
        return None if "many" in said else "specialties"
    if said & {"talent", "talents"}:
        return "talent"
    throws = any(word.startswith("throw") for word in said | bracketed)
    if throws and said & (_SKILL | {"paces", "far"}):
        return "skill"
    # "How good are you at poker?" has the same answers, so no other subject may be named.
    if said & {"skill", "skilled", "paces"} and said <= _FILLER | _SKILL | {"many", "paces"}:
        return "skill"
    is_deck = "deck" in said or ("cards" in said and bool(said & {"start", "starting"}))
    if is_deck and said <= _FILLER | _DECK | _CHARACTER and words[0] not in _YES_OR_NO:
        return "deck"
    return None
