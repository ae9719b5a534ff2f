"""Every phrase that the voice has a recording of, by clip name."""

import re
from pathlib import Path

from duelstation.games import spoken
from duelstation.games.spoken import number_words as number_words
from duelstation.poker import Hand


def _plain(text: str) -> str:
    """The words alone, like `back_to_back`."""
    return "_".join(re.findall(r"\w+", text.lower()))


def _listed_phrases() -> list[str]:
    lines = Path(__file__).with_name("phrases.txt").read_text("utf-8").splitlines()
    return [
        *(line for line in lines if line and not line.startswith("#")),
        *(word for n in [*range(20), *range(20, 100, 10)] for word in spoken.number(n)),
        *(phrase for n in range(1, spoken.MOST_DAMAGE + 1) for phrase in spoken.damage(n)),
        *(spoken.show_cards(n) for n in range(1, 11)),
        *(spoken.player(n) for n in range(1, 9)),
    ]


PHRASES = {
    **{hand.word: spoken.hand(hand) for hand in Hand},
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
    **{f"discard_{n}": spoken.discard(n)[0] for n in range(1, spoken.MOST_DISCARDS + 1)},
    "left_0": "No cards left.",
    **{f"left_{n}": f"{number_words(n).capitalize()} left." for n in range(1, 100)},
    **{f"over_{n}00": f"{number_words(n).capitalize()} hundred and" for n in range(1, 10)},
    **{f"left_{n}00": f"{number_words(n).capitalize()} hundred left." for n in range(1, 10)},
    **{f"say_{_plain(phrase)}": phrase for phrase in _listed_phrases()},
}
_CLIPS = {_plain(phrase): clip for clip, phrase in PHRASES.items()}


def clip_for(text: str) -> str | None:
    """The clip that has these words, whatever their case and punctuation."""
    return _CLIPS.get(_plain(text))


# These two are released names, for other programs to use with `Sound.say`.
def discard_clips(cards: int) -> list[str]:
    return [f"discard_{cards if cards <= spoken.MOST_DISCARDS else 'many'}"] if cards else []


def left_clips(cards: int) -> list[str]:
    hundreds, rest = divmod(cards, 100)
    return [f"over_{hundreds}00", f"left_{rest}"] if hundreds and rest else [f"left_{cards}"]
