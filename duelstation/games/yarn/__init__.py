"""Yarn cards, from T13 by CJ Moseley."""

from duelstation.games.story import StorySpec
from duelstation.games.yarn.first_edition import FirstYarn
from duelstation.games.yarn.second_edition import SecondYarn

SPEC = StorySpec("yarn", FirstYarn, SecondYarn)
