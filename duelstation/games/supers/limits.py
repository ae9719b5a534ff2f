"""The numbers of Card-draw supers: what a sheet may have, and what a check may need."""

MOST_OF_A_KIND = 8  # heroes, whose day cards could otherwise empty the deck, and NPCs
POINTS = 50
MOST_POWERS = 3
MAJOR_COSTS = range(15, 31)
MINOR_COSTS = range(5, 16)
ANY_COST = range(1, 51)
STATS = range(100)
XP = range(1000)

THRESHOLDS = {"easy": 8, "medium": 12, "hard": 16, "heroic": 20}
IMPOSSIBLE = range(25, 100)  # without a power
DEFENCES = range(1, 100)
BONUSES = range(-20, 21)
JOKER_VALUES = range(2, 15)
EPIC_SECONDS = 30
