"""Where things go on a fight's stage, whose two halves mirror each other."""

from duelstation.games.huckster import FightView, Place
from duelstation.screen.canvas import Box, Canvas
from duelstation.screen.huckster.scenery import GROUND

STAGE_BOTTOM = 424  # the status line and the buttons' small labels lie below
_MARGIN = 14
_ARENA_TOP = 72
_FIGURE_HEIGHT = 142
_TALLEST_ROW = 76


class Stage:
    """Above the ground are the fighters, and below it their hands and a caption."""

    def __init__(self, canvas: Canvas, fight: FightView) -> None:
        self._width = width = canvas.area.w
        self._half = Box(_MARGIN, 0, width / 2 - 2 * _MARGIN, GROUND)
        self._party = len(fight.sides[0])
        self._has_foe = fight.has_boss
        self.has_party = self._party > 1
        self.floor = Box(_MARGIN, GROUND + 4, width - 2 * _MARGIN, STAGE_BOTTOM - GROUND - 4)
        self.caption = self.floor.strip(self.floor.h - 42, 42)
        left = self._half.right + 6 if self.has_party else self.figure(Place(0, 0)).right
        right = self.figure(Place(1, 0)).x
        self.centre = Box(left, _ARENA_TOP, right - left, GROUND - _ARENA_TOP - 4)

    def _on(self, side: int, box: Box) -> Box:
        return box.mirrored(self._width) if side else box

    def name(self, side: int) -> Box:
        return self._on(side, self._half.strip(1, 39))

    def bar(self, side: int) -> Box:
        return self._on(side, self._half.strip(42, 24))

    def count(self, side: int) -> Box:
        width = 130 if side and self._has_foe else 196
        return self._on(side, Box(_MARGIN - 4, _ARENA_TOP + 4, width, 130))

    def tag(self, side: int) -> Box:
        return self.count(side).strip(132, 26)

    def figure(self, place: Place) -> Box:
        """A duellist's or a foe's figure, or the row of one of a party."""
        if self.has_party and not place.side:
            height = min(_TALLEST_ROW, (GROUND - 6) / self._party)
            return self._half.strip(4 + place.row * height, height - 1)
        width = 140 if place.side and self._has_foe else 90
        x = _MARGIN + self.count(place.side).w - 4
        return self._on(place.side, Box(x, GROUND - _FIGURE_HEIGHT, width, _FIGURE_HEIGHT))

    def hand(self, side: int) -> Box:
        return self._on(side, self.floor._replace(w=self._half.w, h=self.floor.h - 44))
