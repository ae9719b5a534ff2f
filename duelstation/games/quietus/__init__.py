"""Quietus, posted by Tsianphiel from an idea by P.eLL.e."""

from duelstation.games.quietus._script import Quietus
from duelstation.games.story import StorySpec

__all__ = ["SPEC", "new_game"]

SPEC = StorySpec("quietus", Quietus)
new_game = SPEC.new_game
