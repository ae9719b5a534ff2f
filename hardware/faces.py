"""Where each button sits on the box, and the raised shape by which a thumb knows it."""

from math import cos, pi, sin
from typing import NamedTuple

from duelstation.devices.buttons import Button
from hardware.svg import GENERATED, Point

WELL_MM = 20  # the hollow in each shape, which takes the button's head


class Face(NamedTuple):
    """In millimetres, seen from above with the leads towards you; y runs away from you."""

    feel: str
    centre: Point
    height: float
    outline: list[Point]


def _round(corners: int, *radii: float) -> list[Point]:
    turns = [(2 * pi * place / corners, radii[place % len(radii)]) for place in range(corners)]
    return [(round(r * sin(turn), 2) + 0, round(r * cos(turn), 2) + 0) for turn, r in turns]


def _mirrored(top: list[Point]) -> list[Point]:
    return [*top, *((x, -y) for x, y in reversed(top) if y)]


_CROSS: list[Point] = [(-15, 3), (-3, 3), (-3, 15), (3, 15), (3, 3), (15, 3)]
FACES = {
    Button.HIT: Face("star", (-19, 46), 3, _round(16, 16, 11.6)),
    Button.DODGE: Face("ring", (19, 46), 3, _round(32, 13)),
    Button.PLUS: Face("cross", (-19, 0), 3, _mirrored(_CROSS)),
    Button.NEXT: Face("arrow", (19, 0), 3, _mirrored([(0, 12), (6, 12), (19, 0)])),
    Button.MINUS: Face("bar", (-19, -46), 3, _mirrored([(-16, 3), (16, 3)])),
    # Taller than the button, so that undo is not pressed by a palm.
    Button.BACK: Face("tall square", (19, -46), 6, _mirrored([(-12.5, 12.5), (12.5, 12.5)])),
}


def faces_scad() -> str:
    rows = [
        f'    ["{button.name}", {list(face.centre)}, {face.height}, '
        f"{[list(point) for point in face.outline]}],"
        for button, face in FACES.items()
    ]
    head = [f"// {GENERATED}", f"well = {WELL_MM};", "// label, centre, height, outline"]
    return "\n".join([*head, "faces = [", *rows, "];", ""])
