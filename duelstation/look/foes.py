"""The figures of foes that have no picture, for the screen and the pages alike.

Each is 120 wide and 100 high. Only its right half is given: the body first, and then any marks.
"""

from duelstation.look.theme import DUST, EMBER, FAINT, NIGHT, PAPER, RED_INK, SAGE, Colour

Outline = list[tuple[int, int]]

_SKULL = [
    ("60,24 76,22 92,26 104,22 111,13 112,0 119,12 117,26 106,37 92,40 84,39 86,52 77,65 73,88 "
     "68,100 60,96", PAPER),
    ("66,55 81,44 79,55 72,59", RED_INK),
    ("62,78 67,88 63,92", NIGHT),
]  # fmt: skip
_HOOD = [
    ("60,0 72,8 82,26 85,50 100,66 110,100 98,91 92,100 82,90 73,100 66,92 60,99", DUST),
    ("60,17 69,24 75,42 70,60 60,68", NIGHT),
    ("62,40 72,35 70,43 64,44", EMBER),
]
_TALL_HAT = [
    ("60,36 75,36 76,56 69,73 60,77", PAPER),
    ("60,0 77,1 74,27 98,29 93,38 60,39", FAINT),
    ("60,90 72,74 82,60 85,78 108,87 113,100 60,100", FAINT),
    ("63,45 73,43 71,53 64,52", NIGHT),
    ("60,63 72,59 67,68 60,70", RED_INK),
]
_WINGS = [
    ("60,34 65,32 69,16 73,36 80,40 96,12 120,20 112,40 117,62 102,56 96,75 84,64 74,80 68,76 "
     "60,97", DUST),
    ("62,43 70,39 68,47", RED_INK),
    ("60,52 68,51 66,62 64,56 60,58", NIGHT),
]  # fmt: skip
_WOLF = [
    ("60,22 74,20 94,0 98,30 109,52 93,58 97,70 77,77 69,98 60,100", DUST),
    ("67,52 86,40 83,51 73,55", RED_INK),
    ("80,24 91,12 92,30", NIGHT),
    ("60,80 67,80 64,89 60,91", NIGHT),
]
_SPIDER = [
    ("60,26 69,30 72,44 68,52 78,64 76,86 60,97", DUST),
    ("68,36 84,4 100,20 85,11 71,41", DUST),
    ("70,42 100,26 119,50 99,32 70,47", DUST),
    ("69,48 102,48 116,84 99,54 69,53", DUST),
    ("70,56 92,66 97,100 87,70 70,61", DUST),
    ("62,34 67,34 66,40 62,39", RED_INK),
    ("60,74 67,64 60,64 60,84 67,84", RED_INK),
]
_SHAPES = _SKULL, _HOOD, _TALL_HAT, _WINGS, _WOLF, _SPIDER
_SKINS = None, SAGE, EMBER
FIGURES = len(_SHAPES) * len(_SKINS)


def figure(number: int) -> list[tuple[Outline, Colour]]:
    """Its polygons, from the back. Past the last shape, they come round again in other colours."""
    turn, place = divmod(number % FIGURES, len(_SHAPES))
    skin = _SHAPES[place][0][1]
    polygons = []
    for points, colour in _SHAPES[place]:
        half = [(int(x), int(y)) for x, y in (point.split(",") for point in points.split())]
        colour = (_SKINS[turn] or skin) if colour == skin else colour
        polygons += [(half, colour), ([(120 - x, y) for x, y in half], colour)]
    return polygons


def svg(number: int) -> str:
    """Each half has a thin rim of its own colour, which hides the seam."""
    shapes = []
    for outline, (red, green, blue) in figure(number):
        points = " ".join(f"{x},{y}" for x, y in outline)
        ink = f"rgb({red},{green},{blue})"
        shapes.append(f'<polygon points="{points}" fill="{ink}" stroke="{ink}" stroke-width=".5"/>')
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 100">{"".join(shapes)}</svg>'
