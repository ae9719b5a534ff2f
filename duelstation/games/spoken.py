"""Speech, as the games and the session word it: short phrases that are said in turn.

A plain string is a phrase that the voice has a recording of. Anything else is `FreeText`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from duelstation.cards import Card, rank_name, suit_name
from duelstation.poker import Hand

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_RANK_WORDS = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace", "Wild": "Joker"}
# Up to this there is a whole phrase for each number, which sounds better than one in pieces.
MOST_DISCARDS = 12
_SHORT_ENOUGH = 8  # letters
_TITLES = "the an el la le mr mrs ms miss dr sir big little old young man".split()
_CALLERS_WORDS = """no left right hand hit dodge draw cut high full royal straight flush last
jack queen king ace joker""".split()


class FreeText(NamedTuple):
    """Words that need a synthesiser, such as a name, and the phrase to say without one.

    If they name a `player` who has a spoken name on the roster, that is said in their place.
    """

    text: str
    instead: str = ""
    player: str = ""


class Patter(NamedTuple):
    """Speech that nobody has to act on, which is left out when talk is turned down."""

    speech: tuple[str | FreeText, ...]


Speech = tuple[str | FreeText | Patter, ...]


def phrases(speech: Speech) -> list[str | FreeText]:
    said: list[str | FreeText] = []
    for part in speech:
        said += part.speech if isinstance(part, Patter) else [part]
    return said


def seconds(speech: Speech) -> float:
    """About how long it takes to say."""
    texts = [part.text if isinstance(part, FreeText) else part for part in phrases(speech)]
    return sum(0.3 + 0.055 * len(text) for text in texts)


def number_words(number: int) -> str:
    """A number from 0 to 99, in words."""
    if number < 20:
        return _ONES[number]
    return _TENS[number // 10 - 2] + (f"-{_ONES[number % 10]}" if number % 10 else "")


def number(value: int) -> tuple[str, ...]:
    """Any number from -999 to 999, a word at a time."""
    if value < 0:
        return "minus", *number(-value)
    hundreds, rest = divmod(value, 100)
    words = [_ONES[hundreds], "hundred"] if hundreds else []
    if rest or not hundreds:
        words += number_words(rest).split("-")
    return tuple(f"{word.capitalize()}." for word in words)


def short_name(name: str, others: Iterable[str]) -> str:
    """The first word that tells a name from the others and from the calls, like "Calamity"."""
    if len(name) <= _SHORT_ENOUGH:
        return name
    taken = {_bare(word) for other in others for word in other.split()}.union(
        _TITLES, _CALLERS_WORDS, _ONES
    )
    words = (word for word in name.split() if len(_bare(word)) > 1 and _bare(word) not in taken)
    return next(words, name)


def _bare(word: str) -> str:
    return "".join(filter(str.isalpha, word)).casefold()


def discard(cards: int) -> tuple[str, ...]:
    if cards > MOST_DISCARDS:
        return "Discard", *number(cards)
    return (f"Discard {number_words(cards)}." if cards else "No damage.",)


def cards_left(cards: int) -> tuple[str, ...]:
    hundreds, rest = divmod(cards, 100)
    start = number(100 * hundreds) if hundreds else ()
    if rest:
        return *start, f"{number_words(rest).capitalize()} left."
    return *start, "Left." if hundreds else "No cards left."


def show_cards(count: int) -> str:
    return "Show one card." if count == 1 else f"Show {number_words(count)} cards."


def player(place: int) -> str:
    return f"Player {number_words(place)},"


def hand(kind: Hand) -> str:
    # Spoken alone, one short word is misheard.
    longer = {Hand.PAIR: "One pair.", Hand.FLUSH: "A flush."}
    return longer.get(kind, f"{kind.label.capitalize()}.")


def rank(place: int, deck: str) -> str:
    """A rank by its place, from 0 for a two to that of a joker."""
    name = rank_name(place, deck)
    return number(int(name))[0] if name.isdigit() else f"{_RANK_WORDS.get(name, name)}."


def card(one: Card, deck: str) -> tuple[str, ...]:
    if one.is_joker:
        return (rank(one.rank, deck),)
    words = rank(one.rank, deck), f"{suit_name(one.suit, deck)}."
    return words[::-1] if deck == "uno" else words
