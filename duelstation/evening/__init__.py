"""The evening around the games: roster, queue, showdown, history and standings."""

from duelstation.evening._bracket import MAX_ENTRANTS, Bout, Bracket, bracket, is_bout
from duelstation.evening._cells import player_from, tidy
from duelstation.evening._entry import Entry, can_replay, spec_of
from duelstation.evening._evening import Evening
from duelstation.evening._export import KINDS, KINDS_WITH_SHOWDOWNS, export, file_name
from duelstation.evening._history import entry_of
from duelstation.evening._player import MAX_ROSTER, SKILLS, Player, name_key
from duelstation.evening._queue import MAX_CHALLENGES, Challenge
from duelstation.evening._results import ResultCache
from duelstation.evening._roster import Roster, sort_key
from duelstation.evening._showdowns import Showdown
from duelstation.evening._sign_up import (
    LIMIT_MB,
    Layout,
    LayoutError,
    Question,
    RosterFile,
    chosen_columns,
    read_roster,
    row_answers,
)
from duelstation.evening._standings import Standing, standings

__all__ = [
    "KINDS", "KINDS_WITH_SHOWDOWNS", "LIMIT_MB", "MAX_CHALLENGES", "MAX_ENTRANTS", "MAX_ROSTER",
    "SKILLS", "Bout", "Bracket", "Challenge", "Entry", "Evening", "Layout", "LayoutError", "Player",
    "ResultCache", "Roster", "RosterFile", "Showdown", "Standing", "bracket", "can_replay",
    "chosen_columns", "entry_of", "export", "file_name", "is_bout",
    "name_key", "player_from", "read_roster", "sort_key",
    "spec_of", "standings", "tidy",
    "Question", "row_answers",
]  # fmt: skip
