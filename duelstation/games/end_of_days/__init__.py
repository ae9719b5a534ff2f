"""End of Days // Hidden Terrors, by Lee Simmonds."""

from duelstation.games.end_of_days.first_edition import FirstEndOfDays
from duelstation.games.end_of_days.second_edition import SecondEndOfDays
from duelstation.games.story import StorySpec

SPEC = StorySpec("end-of-days", FirstEndOfDays, SecondEndOfDays)
