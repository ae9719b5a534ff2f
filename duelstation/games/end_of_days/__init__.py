"""End of Days // Hidden Terrors, by Lee Simmonds."""

from duelstation.games.end_of_days._script import EndOfDays
from duelstation.games.story import StorySpec

__all__ = ["SPEC", "new_game"]

SPEC = StorySpec("end-of-days", EndOfDays)
new_game = SPEC.new_game
