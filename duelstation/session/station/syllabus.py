"""The cards that a stand asks for while a pack is taught, in order, and what it calls them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from duelstation.cards import BLACK_JOKER, JOKER, Card, card_name, rank_name, suit_name
from duelstation.errors import in_a_row
from duelstation.evening import KnownPack
from duelstation.games import spoken
from duelstation.games.spoken import FreeText, Speech

_SUITS = range(4)
_TRUMPS = range(22)
_ACE = 12


class Subject(NamedTuple):
    """A card to be taught. Its `name` is the one that is stored."""

    name: str
    label: str
    speech: Speech


class Course(NamedTuple):
    label: str
    note: str
    subjects: Sequence[Subject]


@cache
def courses(deck: str) -> list[Course]:
    """For a pack whose cards have that `deck`'s names."""
    ranks = list(range(13)) if deck == "uno" else [_ACE, *range(_ACE)]
    cards = [_in_play(Card.of(rank, suit), deck) for suit in _SUITS for rank in ranks]
    suits = in_a_row(suit_name(suit, deck) for suit in _SUITS)
    ends = (rank_name(rank, deck) for rank in (ranks[0], ranks[-1]))
    order = f"First sort them: {suits}, each from {' to '.join(ends)}. Skip any that it lacks."
    joker = _in_play(JOKER, deck)
    second = f"Second {rank_name(JOKER.rank, deck).lower()}"
    jokers = [joker, Subject(str(BLACK_JOKER), second, (*joker.speech, *spoken.number(2)))]
    found = [
        Course("Teach the 52 cards", order, cards),
        Course("Teach the jokers", "Only if the pack has any.", jokers),
    ]
    if deck == "tarot":
        note = "They are not in play. Once taught, one that strays into a hand is named as such."
        found.insert(1, Course("Teach knights and trumps", note, _knights_and_trumps()))
    return found


def subjects_of(pack: KnownPack) -> dict[str, Subject]:
    """By name: all that its courses ask for, and any others that it was taught from pictures."""
    subjects = {one.name: one for course in courses(pack.deck) for one in course.subjects}
    others = (name for name in pack.faces if name not in subjects)
    return subjects | {name: Subject(name, name, (FreeText(name),)) for name in others}


def _in_play(card: Card, deck: str) -> Subject:
    return Subject(str(card), card_name(card, deck), spoken.card(card, deck))


def _knights_and_trumps() -> list[Subject]:
    suits = [suit_name(suit, "tarot") for suit in _SUITS]
    knights = [
        Subject(f"knight-{suit.lower()}", f"Knight of {suit}", ("Knight.", f"{suit}."))
        for suit in suits
    ]
    trumps = [Subject(f"trump-{n}", f"Trump {n}", ("Trump.", *spoken.number(n))) for n in _TRUMPS]
    trumps[0] = trumps[0]._replace(label="Trump 0, the Fool")
    return knights + trumps
