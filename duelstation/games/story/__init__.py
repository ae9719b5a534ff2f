"""What the story games share: a script's table, its prompts, a board, and a tracked deck."""

from duelstation.games.base import read_number, read_text
from duelstation.games.story._board import Board, Entry, Panel
from duelstation.games.story._data import by_card, load
from duelstation.games.story._pile import DISCARDS, STOCK, Pile
from duelstation.games.story._prompts import Choice, Draw, Number, Option, Prompt, Roll, Text
from duelstation.games.story._random_play import play_at_random, random_answer
from duelstation.games.story._spec import StoryPrompt, StorySpec, StoryView
from duelstation.games.story._state import Story
from duelstation.games.story._table import JOKERS, Script, Table

__all__ = [
    "DISCARDS", "JOKERS", "STOCK", "Board", "Choice", "Draw", "Entry", "Number", "Option", "Panel",
    "Pile", "Prompt", "Roll", "Script", "Story", "StoryPrompt", "StorySpec", "StoryView", "Table",
    "Text", "by_card", "load", "play_at_random", "random_answer", "read_number", "read_text",
]  # fmt: skip
