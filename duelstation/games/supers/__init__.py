"""Card-draw supers: our label for a text that names neither its title nor its author."""

from duelstation.games.story import StorySpec
from duelstation.games.supers._script import Supers

__all__ = ["SPEC", "new_game"]

SPEC = StorySpec("supers", Supers, is_campaign=True)
new_game = SPEC.new_game
