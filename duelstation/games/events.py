"""What has just happened, in terms that anyone may see and hear."""

from enum import Enum, auto
from typing import NamedTuple

from duelstation.games.spoken import Speech


class EventKind(Enum):
    PRESSED = auto()  # a button did something
    REFUSED = auto()  # a press or a command was not allowed
    ASKED = auto()  # a call waits for the referee's answer
    TOLD = auto()  # only words: what stands now, or what to do next
    NARRATED = auto()  # a GM's line, which is said after all that must be acted on
    HINTED = auto()  # why the camera has not locked a hand
    UNDONE = auto()
    DRAWN = auto()  # cards were read, keyed or dealt, or a die was rolled
    FOUND = auto()  # the camera found what a set-up or a deck check was waiting for
    COMPLETED = auto()  # and that was the last of it
    SAMPLED = auto()  # a sample of the sound was asked for
    DUEL_OPENED = auto()
    BOSS_OPENED = auto()
    SEMI_FINAL_OPENED = auto()
    FINAL_OPENED = auto()
    PAIR_DRAWN = auto()  # for a showdown
    PACED = auto()
    FIGHT_BEGUN = auto()
    DRAW_CALLED = auto()  # the opening's last word
    HAND_SHOWN = auto()
    RARE_HAND = auto()
    HIT = auto()
    DODGE = auto()
    SELF_HIT = auto()
    FLOURISH = auto()
    WON_ON_SHOW = auto()
    LAST_STAND = auto()  # the next thrower will draw their last cards
    KNOCKOUT = auto()  # a fighter is out
    VICTORY = auto()
    VICTORY_DANCE = auto()
    CHAMPION = auto()
    CHECK_PASSED = auto()
    CHECK_FAILED = auto()
    STORY_ENDED = auto()
    STORY_OPENED = auto()
    CARD_TURNED = auto()  # this and the next take the place of DRAWN in a story with a look
    DIE_ROLLED = auto()
    WENT_WELL = auto()
    WENT_BADLY = auto()
    TOKENS_MOVED = auto()
    DEATH = auto()
    EPIC_MOMENT = auto()


HITS = frozenset({EventKind.HIT, EventKind.WON_ON_SHOW, EventKind.SELF_HIT})
CALLS = HITS | {EventKind.DODGE, EventKind.FLOURISH}


class Event(NamedTuple):
    """One happening, with its words for the status line and for the voice.

    The `order` is the part of the speech that must not be missed, such as who discards how many.
    A story game's events name its `look`, which has sounds of its own.
    """

    kind: EventKind
    notice: str = ""
    speech: Speech = ()
    order: Speech = ()
    look: str = ""
