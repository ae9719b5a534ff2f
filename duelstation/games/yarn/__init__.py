"""Yarn cards, from T13 by CJ Moseley."""

from duelstation.games.story import StorySpec
from duelstation.games.yarn._script import Yarn, load_tables

__all__ = ["SPEC", "load_tables", "new_game"]

SPEC = StorySpec("yarn", Yarn)
new_game = SPEC.new_game
