"""Every phrase that `make voice` records, by its clip's name."""

from pathlib import Path

from duelstation.devices.clips import clip_name
from duelstation.games import spoken
from duelstation.poker import Hand


def _all_phrases() -> list[str]:
    """Those in phrases.txt, and those that are made from a hand or a number."""
    lines = Path(__file__).with_name("phrases.txt").read_text("utf-8").splitlines()
    return [
        *(line for line in lines if line and not line.startswith("#")),
        *map(spoken.hand, Hand),
        *(word for n in range(100) for word in spoken.number(n)),
        *(phrase for n in range(1, spoken.MOST_DISCARDS + 1) for phrase in spoken.discard(n)),
        *(phrase for n in range(101) for phrase in spoken.cards_left(n)),
        *(spoken.show_cards(n) for n in range(1, 11)),
        *(spoken.player(n) for n in range(1, 9)),
    ]


PHRASES = {clip_name(phrase): phrase for phrase in _all_phrases()}
# What is said at nearly every throw, and so must be quick.
BRISK = {
    clip_name(phrase)
    for phrase in [
        *map(spoken.hand, Hand),
        *(word for n in range(1, 13) for word in (*spoken.number(n), *spoken.discard(n))),
        *(phrase for n in range(1, 11) for phrase in spoken.cards_left(n)),
        *(phrase for phrase in PHRASES.values() if phrase.startswith("Undo")),
        *("A hit!", "Dodge.", "to throw.", "take back"),
    ]
}
