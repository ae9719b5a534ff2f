"""What has just happened in a game, in terms that anyone may see and hear."""

from enum import Enum, auto
from typing import NamedTuple

from duelstation.poker import Hand


class EventKind(Enum):
    PRESSED = auto()  # a button did something
    REFUSED = auto()  # the rules did not allow it
    UNDONE = auto()
    TAKEN_BACK = auto()  # an undo during a fight, which may move real cards
    DRAWN = auto()  # cards were read, keyed or dealt, or a die was rolled
    HAND_SHOWN = auto()
    FIGHT_BEGUN = auto()
    HIT = auto()
    DODGE = auto()
    SELF_HIT = auto()
    FLOURISH = auto()
    WON_ON_SHOW = auto()
    KNOCKOUT = auto()  # a fighter is out, and the fight goes on
    VICTORY = auto()
    VICTORY_DANCE = auto()
    CHECK_PASSED = auto()
    CHECK_FAILED = auto()
    STORY_ENDED = auto()


class Event(NamedTuple):
    """One happening. `cards_left` is None where it is hidden, or no longer matters."""

    kind: EventKind
    notice: str = ""  # for the status line
    hand: Hand | None = None
    discarded: int = 0
    cards_left: int | None = None
    winning_side: str = ""  # left, right, party or foe
