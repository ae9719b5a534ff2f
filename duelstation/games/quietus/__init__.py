"""Quietus, posted by Tsianphiel from an idea by P.eLL.e."""

from duelstation.games.quietus.first_edition import FirstQuietus
from duelstation.games.quietus.second_edition import SecondQuietus
from duelstation.games.story import StorySpec

SPEC = StorySpec("quietus", FirstQuietus, SecondQuietus)
