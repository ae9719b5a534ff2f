"""The sizes that a fight can have, and the names that it has until others are given."""

PACES = range(2, 6)
MAX_PLAYERS = 8
MAX_CARDS = 999
MAX_NAME = 100
MAX_TOLD = 160  # characters in a line of a GM's, which is all that the voice will say
PLAYER_NAMES = tuple(f"Player {n + 1}" for n in range(MAX_PLAYERS))
# These stand for whoever is playing, so no wound or result follows them.
STAND_IN_NAMES = frozenset({"Left", "Right", "Monster", "Boss", *PLAYER_NAMES})
