"""Everything that the voice can say, by clip name, and the clips for a number."""

from duelstation.poker import Hand

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_MOST_DISCARDS = 24


def number_words(number: int) -> str:
    """A number from 0 to 99, in words."""
    if number < 20:
        return _ONES[number]
    return _TENS[number // 10 - 2] + (f"-{_ONES[number % 10]}" if number % 10 else "")


PHRASES = {
    **{hand.word: f"{hand.label.capitalize()}." for hand in Hand},
    # Spoken alone, one short word is misheard.
    "pair": "One pair.",
    "flush": "A flush.",
    "hit": "A hit.",
    "dodge": "Dodge.",
    "self": "It hit the thrower.",
    "flourish": "Turned aside.",
    "out": "That fighter is out.",
    "undo": "Taken back.",
    "passed": "The check is passed.",
    "failed": "The check has failed.",
    "left_wins": "The left side wins.",
    "right_wins": "The right side wins.",
    "party_wins": "The party wins.",
    "foe_wins": "The enemy wins.",
    "dance": "Time for the victory dance.",
    "discard_many": "Discard the number shown.",
    **{f"discard_{n}": f"Discard {number_words(n)}." for n in range(1, _MOST_DISCARDS + 1)},
    "left_0": "No cards left.",
    **{f"left_{n}": f"{number_words(n).capitalize()} left." for n in range(1, 100)},
    **{f"over_{n}00": f"{number_words(n).capitalize()} hundred and" for n in range(1, 10)},
    **{f"left_{n}00": f"{number_words(n).capitalize()} hundred left." for n in range(1, 10)},
}


def discard_clips(cards: int) -> list[str]:
    return [f"discard_{cards if cards <= _MOST_DISCARDS else 'many'}"] if cards else []


def left_clips(cards: int) -> list[str]:
    hundreds, rest = divmod(cards, 100)
    return [f"over_{hundreds}00", f"left_{rest}"] if hundreds and rest else [f"left_{cards}"]
