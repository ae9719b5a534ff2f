"""What the story games share: a script's table, its prompts, its picture, and a tracked deck."""

from duelstation.games.story.board import Board, BoardLine, Panel
from duelstation.games.story.data import by_card, cards_named, load
from duelstation.games.story.pile import DISCARDS, STOCK, Pile
from duelstation.games.story.prompts import Choice, Draw, Number, Option, Prompt, Roll, Text
from duelstation.games.story.random_play import play_at_random, random_answer
from duelstation.games.story.scene import Invitation, Note, Piece, Scene, Seat, Stage, Trait
from duelstation.games.story.second_edition import RULING, SOURCES, SecondEdition
from duelstation.games.story.spec import StoryPrompt, StorySpec, StoryView
from duelstation.games.story.staged import USUAL, StagedTable
from duelstation.games.story.state import EDITION, LONGEST_NOTE, NOTE
from duelstation.games.story.table import JOKERS, Script, Table
from duelstation.games.story.tale import card_in_words
