"""Lamplit saloon colours, and the two fonts."""

from pathlib import Path

Colour = tuple[int, int, int]

NIGHT: Colour = (16, 10, 7)
WALL: Colour = (44, 27, 16)
BOSS_WALL: Colour = (84, 14, 14)
PANEL: Colour = (30, 19, 13)
LIT_PANEL: Colour = (62, 38, 19)
RIM: Colour = (96, 66, 36)
BRASS: Colour = (232, 176, 78)
CREAM: Colour = (238, 221, 186)
DUST: Colour = (172, 146, 112)
FAINT: Colour = (98, 80, 62)
EMBER: Colour = (240, 112, 78)
SAGE: Colour = (156, 196, 124)
DANGER: Colour = (255, 64, 52)
# Blue and gold, which colour-blind eyes tell apart too.
LEFT_SIDE: Colour = (84, 200, 232)
RIGHT_SIDE: Colour = (255, 196, 60)
PAPER: Colour = (222, 205, 168)
BLACK_INK: Colour = (30, 22, 18)
RED_INK: Colour = (172, 30, 26)
GREEN_INK: Colour = (24, 108, 44)
YELLOW_INK: Colour = (150, 104, 0)
BLUE_INK: Colour = (28, 66, 160)

STAR = 4  # the sign of a joker, after those of the four suits

POSTER = "Rye.woff"
PLAIN = "RobotoSlab-Bold.otf"
FONT_FOLDER = Path(__file__).parent / "fonts"


def side_colour(side: int) -> Colour:
    return RIGHT_SIDE if side else LEFT_SIDE


def shade(colour: Colour, share: float) -> Colour:
    """The colour with only this share of its light."""
    red, green, blue = (min(255, round(part * share)) for part in colour)
    return red, green, blue
